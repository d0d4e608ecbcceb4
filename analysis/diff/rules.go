package diff

import (
	"slices"
	"strings"

	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
)

// rules lists the added and removed rules that matter. An added rule is harmless
// if the old rules leave it nothing to do, and a removed one if the new rules do:
// then both sets decide as their union does.
func (c *comparison) rules() {
	before, after := c.before.Policy(), c.after.Policy()
	// Each side's own mode comes first; a session can still be switched to the default one.
	modes := []string{permission.ModeDefault}
	if before.Mode == after.Mode && after.Mode != permission.ModeDefault {
		modes = slices.Insert(modes, 0, after.Mode)
	}
	var trials []trial
	for _, mode := range modes {
		trials = append(trials, trial{before.With(before.Rules, mode), after.With(after.Rules, mode), mode != modes[0] || before.Mode != after.Mode})
	}
	report := func(own, other *permission.Policy, removed bool) {
		changed := onlyIn(own, other)
		harmless := idle(changed, other)
		for _, rule := range changed {
			if !harmless[rule] && !isShadowed(rule, own) {
				c.rule(rule, removed, trials)
			}
		}
	}
	report(after, before, false)
	report(before, after, true)
}

// A trial is the two policies in one mode.
type trial struct {
	before, after *permission.Policy
	// otherMode is set if the files do not both start in that mode.
	otherMode bool
}

// An identity is equal for rules that match the same calls.
type identity struct {
	list                     permission.List
	text, anchor, exceptions string
}

func identify(p *permission.Policy, rule *permission.Rule) identity {
	id := identity{list: rule.List, text: rule.Text}
	if rule.Kind == permission.Path {
		var exceptions []string
		for _, exception := range p.Exceptions(rule) {
			exceptions = append(exceptions, exception.Text)
		}
		slices.Sort(exceptions)
		id.anchor, id.exceptions = rule.Anchor, strings.Join(slices.Compact(exceptions), "\x00")
	}
	return id
}

// onlyIn returns the live rules of p that other lacks, each once.
func onlyIn(p, other *permission.Policy) []*permission.Rule {
	known := make(map[identity]bool, len(other.Rules))
	for _, rule := range other.Rules {
		known[identify(other, rule)] = true
	}
	var rules []*permission.Rule
	for _, rule := range p.Rules {
		if id := identify(p, rule); !known[id] && !rule.Dead() && !rule.Exception {
			known[id] = true
			rules = append(rules, rule)
		}
	}
	return rules
}

// idle returns those of the rules that would change no decision of p.
func idle(rules []*permission.Rule, p *permission.Policy) map[*permission.Rule]bool {
	union := p.With(slices.Concat(p.Rules, rules), p.Mode)
	isIdle := make(map[*permission.Rule]bool, len(rules))
	for _, rule := range rules {
		isIdle[rule] = false
	}
	for _, rule := range rules {
		for broad, coverage := range union.Coverers(rule) {
			if _, changed := isIdle[broad]; !changed && coverage.Answer == permission.Yes {
				isIdle[rule] = rule.List != permission.Ask || union.Undercut(rule) == nil
				break
			}
		}
	}
	return isIdle
}

// isShadowed reports whether an allow rule does nothing even on its own side.
func isShadowed(rule *permission.Rule, own *permission.Policy) bool {
	if rule.List != permission.Allow {
		return false
	}
	for broad, coverage := range own.Coverers(rule) {
		if broad.List != permission.Allow && coverage.Answer == permission.Yes {
			return true
		}
	}
	return false
}

// rule reports a rule that is not shown harmless, with a call that it decides differently if one is found.
func (c *comparison) rule(rule *permission.Rule, removed bool, trials []trial) {
	own, other, verb := c.after.Policy(), c.before.Policy(), "added"
	if removed {
		own, other, verb = other, own, "removed"
	}
	calls := own.Examples(rule)
	// The rule may be there on both sides, in a file that loads on only one.
	if removed && isDropped(c.after, rule) {
		verb = "lost"
	} else if !removed && isDropped(c.before, rule) {
		verb = "now loads"
	}
	if twin := twinOf(rule, other); twin != nil {
		verb = "changed reach of the"
		for _, exception := range slices.Concat(own.Exceptions(rule), other.Exceptions(twin)) {
			calls = append(calls, own.Examples(exception)...)
		}
	}
	change := Change{Kind: "call", Span: rule.Span, Removed: removed}
	cause := verb + " " + rule.List.String() + " rule %s"
	for _, t := range trials {
		for _, call := range calls {
			before, after := t.before.Decide(call).Decision, t.after.Decide(call).Decision
			if before == after || before == permission.Undecided || after == permission.Undecided {
				continue
			}
			// Two rules that trade places, as from deny to allow, are one change.
			if text := call.String(); !c.shown[text] {
				c.shown[text] = true
				change.Call, change.Before, change.After = c.maskFrom(rule.Text, text), string(before), string(after)
				var outcome string
				outcome, change.Direction = outcomeOf(before, after)
				if removed && rule.List == permission.Ask && after == permission.Allowed {
					outcome = "no longer asked"
				}
				if t.otherMode {
					outcome += " in default mode"
				}
				c.add(change, "%s is "+outcome+" ("+change.Before+" → "+change.After+"): "+cause, change.Call, c.mask(rule.Text))
			}
			return
		}
	}
	change.Kind = "rule"
	if removed == (rule.List == permission.Allow) {
		change.Direction = Tighter
	}
	c.add(change, cause+": not shown to be harmless, although no call was found that it decides differently", c.mask(rule.Text))
}

func isDropped(s *settings.Snapshot, rule *permission.Rule) bool {
	d := s.Document(rule.Span.File.Path)
	return d != nil && d.State == settings.Dropped
}

// twinOf returns the same path rule in the other policy, where its exceptions differ, or nil.
func twinOf(rule *permission.Rule, other *permission.Policy) *permission.Rule {
	if rule.Kind != permission.Path {
		return nil
	}
	if i := slices.IndexFunc(other.Rules, func(r *permission.Rule) bool { return r.List == rule.List && r.Text == rule.Text }); i >= 0 {
		return other.Rules[i]
	}
	return nil
}

func outcomeOf(before, after permission.Decision) (string, Direction) {
	switch {
	case before == permission.Denied:
		return "no longer denied", Looser
	case after == permission.Allowed:
		return "newly allowed", Looser
	case after == permission.Denied:
		return "newly denied", Tighter
	}
	return "newly asked", Tighter
}
