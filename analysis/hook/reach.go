package hook

import (
	"slices"

	"settings-ls/schema"
)

// A Reach is what a set of handlers fires for, however their matchers are spelt.
// The zero value fires for nothing.
type Reach struct {
	all      bool
	branches map[branchKey]bool
	// patterns are the matchers with a branch that is more than one name.
	patterns []*Matcher
}

type branchKey struct {
	text  string
	start bool
	end   bool
	name  bool
}

// ReachOf returns what a handler with this matcher and "if" fires for. Flawed parts add nothing.
func ReachOf(event *schema.Event, matcher, condition string) *Reach {
	m, r := ParseMatcher(matcher, event), &Reach{branches: map[branchKey]bool{}}
	if condition != "" {
		c := ParseCondition(condition)
		if fires, decided := m.Matches(c.Tool); event.AboutTool() && c.Flaw == NoFlaw && (fires || !decided) {
			r.branches[branchKey{c.Tool, true, true, true}] = true
			if !fires {
				r.branches[branchKey{text: matcher}] = true
			}
		}
		return r
	}
	r.all = m.All
	for _, b := range m.Branches {
		key := branchKey{b.Text, b.fromStart, b.toEnd, b.literal && b.fromStart && b.toEnd}
		if flaw, _ := m.Flaw(b); flaw != NoFlaw {
			continue
		}
		if tool := schema.LookupTool(b.Text); key.name && tool != nil && event.AboutTool() {
			key.text = tool.Name
		}
		if r.branches[key] = true; !key.name {
			r.patterns = []*Matcher{m}
		}
	}
	return r
}

// Empty reports whether it never fires.
func (r *Reach) Empty() bool { return !r.all && len(r.branches) == 0 }

// Add widens r by other.
func (r *Reach) Add(other *Reach) {
	if r.branches == nil {
		r.branches = map[branchKey]bool{}
	}
	known := len(r.branches)
	for key := range other.branches {
		r.branches[key] = true
	}
	if r.all = r.all || other.all; len(r.branches) > known {
		r.patterns = append(r.patterns, other.patterns...)
	}
}

// Covers reports whether r can be shown to fire whenever other does.
func (r *Reach) Covers(other *Reach) bool {
	if r.all || other.all {
		return r.all
	}
	for key := range other.branches {
		matches := func(m *Matcher) bool { fires, _ := m.Matches(key.text); return fires }
		if !r.branches[key] && (!key.name || !slices.ContainsFunc(r.patterns, matches)) {
			return false
		}
	}
	return true
}
