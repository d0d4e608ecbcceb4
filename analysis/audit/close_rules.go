package audit

import (
	"slices"
	"strings"

	"settings-ls/analysis/permission"
	"settings-ls/analysis/project"
	"settings-ls/analysis/target"
)

// A closer is one of a capability's Rules, for a list, with the exceptions that go with it.
type closer struct {
	text       string
	list       permission.List
	exceptions []string
}

// ownGrants returns the allow rules that grant a spelling, and nothing but the capability.
func (c *Capability) ownGrants(session project.Session) (grants []*permission.Rule) {
	policy := session.Policy
	closers := c.rulesIn(policy)
	for _, s := range newSpeller(session.Snapshot).spellings(c) {
		if c.AnyCode && s.grant != nil {
			grants = append(grants, s.grant)
		}
		for _, rule := range policy.Matching(s.Call) {
			if rule.List == permission.Allow && overrides(closers, rule) {
				grants = append(grants, rule)
			}
		}
	}
	return grants
}

// rulesIn returns the capability's Rules alone, in the folders of a policy.
func (c *Capability) rulesIn(policy *permission.Policy) *permission.Policy {
	var rules []*permission.Rule
	for _, rule := range c.withTwins().Rules {
		rules = append(rules, &permission.Rule{Pattern: rule.Pattern, List: rule.List, Anchor: policy.Dir})
	}
	alone := policy.With(rules, permission.ModeDefault)
	alone.HasTool = nil
	return alone
}

// overrides reports whether one of the restrictions leaves an allow rule nothing.
func overrides(restrictions *permission.Policy, grant *permission.Rule) bool {
	for _, coverage := range restrictions.Coverers(grant) {
		if coverage.Answer == permission.Yes {
			return true
		}
	}
	return false
}

// missingRules returns those that would stop the spellings which no rule stops yet.
// A rule for a shell comes with its twins for those systems.
func (c *Capability) missingRules(session project.Session, mayAsk bool, twinsOn []target.OS) (missing []closer) {
	if c.Asks && !mayAsk {
		return nil // to deny these would stop ordinary work
	}
	policy := session.Policy
	closers := c.rulesIn(policy)
	chosen := map[*permission.Rule]bool{}
	for _, s := range newSpeller(session.Snapshot).spellings(c) {
		e := Example{s.Call, policy.Decide(s.Call)}
		switch matching := closers.Matching(s.Call); {
		case !c.needsRule(s, &e), slices.ContainsFunc(matching, func(rule *permission.Rule) bool { return chosen[rule] }):
		case len(matching) > 0:
			// A grant for other work gives way only to what would still run unasked.
			chosen[matching[0]] = e.Decision == permission.Allowed || !costsGrant(policy, closers, matching[0])
		case s.grant != nil && e.Decision == permission.Allowed: // it is in a file that is not ours to change
			mirror := &permission.Rule{Pattern: permission.Parse(strings.Replace(s.grant.Text, ":*)", " *)", 1), permission.Deny), List: permission.Deny}
			closers, chosen[mirror] = closers.With(append(closers.Rules, mirror), permission.ModeDefault), true
		}
	}
	add := func(next closer) {
		isOld := slices.ContainsFunc(policy.Rules, func(old *permission.Rule) bool { return old.Text == next.text && old.List == next.list })
		if !isOld && !slices.ContainsFunc(missing, func(other closer) bool { return other.text == next.text }) {
			missing = append(missing, next)
		}
	}
	stopped := func(call permission.Call) bool {
		rule := policy.Decide(call).Rule
		return rule != nil && rule.List == permission.Deny
	}
	for _, rule := range closers.Rules {
		if !chosen[rule] {
			continue
		}
		next := closer{text: rule.Text, list: permission.Deny}
		if c.Asks || mayAsk && yieldsToAskRule(policy, rule) {
			next.list = permission.Ask
		}
		for _, exception := range exceptionsAfter(closers, rule) {
			next.exceptions = append(next.exceptions, exception.Text)
		}
		add(next)
		for _, os := range twinsOn {
			for _, twin := range rule.Twins(os) {
				if rule.Tool == "Bash" && !slices.ContainsFunc(twin.Calls, stopped) {
					add(closer{text: twin.Rule, list: next.list})
				}
			}
		}
	}
	return missing
}

func (c *Capability) needsRule(s spelling, e *Example) bool {
	switch {
	case s.tier == rare:
		return e.isNamedByGrant()
	case e.stoppedByRule() || e.Reason.Code == permission.MissingTool:
		return false
	case c.Asks:
		return e.Decision == permission.Allowed || e.Decision == permission.Undecided && s.tier == usual
	}
	return true
}

// exceptionsAfter returns the "!" rules that directly follow a rule.
func exceptionsAfter(closers *permission.Policy, rule *permission.Rule) []*permission.Rule {
	rest := closers.Rules[slices.Index(closers.Rules, rule)+1:]
	if end := slices.IndexFunc(rest, func(next *permission.Rule) bool { return !next.Exception }); end >= 0 {
		return rest[:end]
	}
	return rest
}

func costsGrant(policy, closers *permission.Policy, rule *permission.Rule) bool {
	alone := closers.With(append([]*permission.Rule{rule}, exceptionsAfter(closers, rule)...), permission.ModeDefault)
	return slices.ContainsFunc(policy.Rules, func(grant *permission.Rule) bool { return grant.List == permission.Allow && overrides(alone, grant) })
}

// yieldsToAskRule reports whether an ask rule that spells out a command would beat a deny rule. Its author wants to be asked.
func yieldsToAskRule(policy *permission.Policy, deny *permission.Rule) bool {
	alone := policy.With([]*permission.Rule{deny}, permission.ModeDefault)
	return slices.ContainsFunc(policy.Rules, func(ask *permission.Rule) bool { return alone.Undercut(ask) != nil })
}
