package diff

import (
	"cmp"
	"slices"
	"strings"

	"settings-ls/analysis/parallel"
	"settings-ls/analysis/permission"
)

// rules proves that no call gets a looser decision, or says which rule is in the way.
// The proof holds in every mode and whatever rules other files add: each old ask and
// deny rule has a replacement, each new allow rule adds nothing, and no call falls
// into one of the corners where a stricter rule gives a looser decision.
func (c *comparison) rules() {
	before, after := c.before.Policy(), c.after.Policy()
	removed, added := unshared(before, after)
	c.removed, c.added = removed, added
	if len(removed)+len(added) == 0 {
		return
	}
	r := &ruleComparison{comparison: c, trials: trialsOf(before, after), paths: map[*permission.Policy]map[identity]*permission.Rule{}}
	old, now := newSide(before, added, after), newSide(after, removed, before)
	r.threads = parallel.ForRules(len(removed) + len(added))
	policies := []*permission.Policy{old.Policy, now.Policy}
	if r.wantsExamples {
		policies = append(policies, r.trials[0].before, r.trials[0].after)
	}
	parallel.ForEach(len(policies), r.threads, func(i int) { policies[i].Prepare() })
	c.changes = slices.Grow(c.changes, len(added)+len(removed))
	r.weigh(added, false, old, now)
	r.weigh(removed, true, now, old)
	r.corners(added, old)
}

type ruleComparison struct {
	*comparison
	trials  []trial
	threads int
	// paths holds a policy's path rules by their list and text, once they are asked for.
	paths map[*permission.Policy]map[identity]*permission.Rule
	// sought counts, for each direction, the rules for which examples were looked for.
	sought [Tighter + 1]int
}

// An identity is equal for rules that match the same calls.
type identity struct {
	list                     permission.List
	text, anchor, exceptions string
}

func identify(p *permission.Policy, rule *permission.Rule) identity {
	id := identity{list: rule.List, text: rule.Text}
	if rule.Kind != permission.Path {
		return id
	}
	if rule.Root == permission.AnchorRoot {
		id.anchor = rule.Anchor
	}
	var exceptions []string
	for _, exception := range p.Exceptions(rule) {
		exceptions = append(exceptions, exception.Text)
	}
	slices.Sort(exceptions)
	id.exceptions = strings.Join(slices.Compact(exceptions), "\x00")
	return id
}

// unshared returns the rules that only one of two policies has, each once, without those that work on no system.
func unshared(before, after *permission.Policy) (removed, added []*permission.Rule) {
	policies := [2]*permission.Policy{before, after}
	threads := parallel.ForRules(len(before.Rules) + len(after.Rules))
	var ids [2][]identity
	var first [2]map[identity]*permission.Rule // nil where all the rules of an identity are left out
	parallel.ForEach(2, threads, func(side int) {
		p := policies[side]
		ids[side], first[side] = make([]identity, len(p.Rules)), make(map[identity]*permission.Rule, len(p.Rules))
		for i, rule := range slices.Backward(p.Rules) {
			ids[side][i] = identify(p, rule)
			if rule.Exception || rule.Dead() && rule.Elsewhere() == nil {
				rule = first[side][ids[side][i]]
			}
			first[side][ids[side][i]] = rule
		}
	})
	var only [2][]*permission.Rule
	parallel.ForEach(2, threads, func(side int) {
		for i, rule := range policies[side].Rules {
			if _, shared := first[1-side][ids[side][i]]; !shared && first[side][ids[side][i]] == rule {
				only[side] = append(only[side], rule)
			}
		}
	})
	return only[0], only[1]
}

// A side is the rules of one snapshot, ready to be compared with those that only the other has.
type side struct {
	*permission.Policy
	guests map[*permission.Rule]bool
}

func newSide(own *permission.Policy, guests []*permission.Rule, other *permission.Policy) side {
	s := side{guests: make(map[*permission.Rule]bool, len(guests))}
	for _, rule := range guests {
		s.guests[rule] = true
	}
	ownExceptions := slices.DeleteFunc(slices.Clone(own.Rules), func(rule *permission.Rule) bool { return !rule.Exception })
	// Exceptions come along in their order, unless they could be taken for those of our own managed rules.
	visitors := slices.DeleteFunc(slices.Clone(other.Rules), func(rule *permission.Rule) bool {
		return !s.guests[rule] && (!rule.Exception || rule.Managed || slices.Contains(ownExceptions, rule))
	})
	s.Policy = own.With(slices.Concat(own.Rules, visitors), permission.ModeDefault)
	return s
}

// replacement looks for a rule of this side, in the given list or a stronger one, that leaves rule nothing to do.
func (s side) replacement(rule *permission.Rule, from permission.List) (*permission.Rule, permission.Gap) {
	rule = cmp.Or(rule.Elsewhere(), rule)
	return s.Replacement(rule, func(broad *permission.Rule) bool { return broad.List >= from && !s.guests[broad] })
}

// A shortfall is how the side that lacks a rule differs for it.
type shortfall struct {
	harmless bool
	// near is the rule that would make up for it but for the gap, if there is one.
	near *permission.Rule
	gap  permission.Gap
}

func shortfallOf(rule *permission.Rule, lacking, having side) shortfall {
	near, gap := lacking.replacement(rule, rule.List)
	harmless := near != nil && gap == permission.NoGap
	if !harmless && rule.List == permission.Allow {
		// An allow rule that its own side overrides does something once that restriction goes, which is reported itself.
		by, gap := having.replacement(rule, permission.Ask)
		harmless = by != nil && gap == permission.NoGap
	}
	return shortfall{harmless, near, gap}
}

// weigh reports the rules that one side lacks, unless that makes no difference.
func (r *ruleComparison) weigh(rules []*permission.Rule, removed bool, lacking, having side) {
	shortfalls := parallel.Map(rules, r.threads, func(rule *permission.Rule) shortfall { return shortfallOf(rule, lacking, having) })
	for i, rule := range rules {
		change := Change{Kind: "rule", Direction: Tighter, Span: rule.Span, Removed: removed}
		switch allows := rule.List == permission.Allow; {
		case shortfalls[i].harmless:
			continue
		case removed && allows:
			change.Loss = LostGrant
		case removed && lacking.leavesDenial(rule):
		case removed:
			change.Direction, change.Loss = Looser, LostProtection
		case allows:
			change.Direction = Looser
		}
		r.report(change, rule, shortfalls[i])
	}
}

// leavesDenial reports whether this side denies all that an ask rule of the other matched.
func (s side) leavesDenial(ask *permission.Rule) bool {
	deny := s.Undercut(ask)
	return deny != nil && !s.guests[deny] && (ask.Form == permission.Exact || s.Covers(deny, ask).Answer >= permission.Partly)
}

// maxContests bounds the work on files with thousands of both kinds of rule.
const maxContests = 20_000

// corners tries the calls that a new ask rule, or any change beside an allow rule for several commands, can loosen.
func (r *ruleComparison) corners(added []*permission.Rule, old side) {
	contestsOf, tried := r.before.Policy().Contests(), 0
	for _, ask := range added {
		if ask.List != permission.Ask {
			continue
		}
		change := Change{Kind: "rule", Span: ask.Span, Loss: LostProtection}
		earlier, gap := old.replacement(ask, permission.Ask)
		if earlier != nil && gap == permission.NoGap && earlier.Kind == permission.Command && earlier.List == permission.Ask && (!ask.SpellsOut() || earlier.Specifier == ask.Specifier) {
			continue // it asks where, and as firmly as, the old rule did
		}
		for _, contest := range contestsOf(ask) {
			if tried++; tried <= maxContests && r.exemplify(change, ask, contest.Calls, "added ask rule %s comes before the deny rule %s", contest.Deny) {
				break
			} else if contest.Open && (earlier == nil || earlier.Kind != permission.Command || !contest.Deny.Compound()) || tried > maxContests {
				change.Unproven = true
				r.add(change, "added ask rule %s may come before the deny rule %s, and turn a denial into a prompt", r.mask(ask.Text), r.mask(contest.Deny.Text))
				break
			}
		}
	}
	for _, rule := range r.after.Policy().Rules {
		if call, ok := rule.Outvotes(); ok && !slices.Contains(added, rule) {
			change := Change{Kind: "rule", Span: rule.Span, Loss: LostProtection}
			r.exemplify(change, rule, []permission.Call{call}, "the allow rule %s now beats an ask rule on one of its parts")
		}
	}
}
