// Package tidy finds the allow rules that "don't ask again" piles up, and takes them out.
package tidy

import (
	"errors"
	"slices"
	"sync"

	"settings-ls/analysis"
	"settings-ls/analysis/git"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

// oneOffCheck is the check whose configuration also decides which one-offs stay.
const oneOffCheck = "one-off-approval"

// A Removal is an allow rule that can go.
type Removal struct {
	Rule *settings.Rule
	// Check is the ID under which settings-ls.jsonc keeps the rule. Reason is masked.
	Check, Reason string
	// Repair says what to write instead, if a dead rule shows what it meant.
	Repair string
	// OneOff is set if the rule works, so that its call will prompt again.
	OneOff bool
}

// A Plan is the clean-up of one file.
type Plan struct {
	View *analysis.View
	// Removals are in the order of the text.
	Removals []Removal
	// Merges are choices: only those that are Taken are applied.
	Merges []*Merge
}

// Why a file is left alone.
var (
	ErrBroken  = errors.New("it does not load; check says why")
	ErrLoosens = errors.New("the merge could weaken a deny or ask rule")
)

// Applies reports whether a file is tidied: a policy export or the registry is not.
func Applies(view *analysis.View) bool {
	return view.Document != nil && view.Document.IsJSONFile()
}

// IsBroken reports whether what a settings file means is in doubt.
func IsBroken(view *analysis.View) bool {
	return view.Document.State == settings.Dropped || len(view.Tree().Faults) > 0
}

// PlanFor plans the clean-up of a settings file, given its findings.
func PlanFor(view *analysis.View, found []lint.Diagnostic) (*Plan, error) {
	if IsBroken(view) {
		return nil, ErrBroken
	}
	plan, idle := &Plan{View: view}, idleRules(view, found)
	var kept []*settings.Rule
	for _, rule := range allowRules(view) {
		if removal, ok := removalOf(view, rule, idle[rule.Span]); ok {
			plan.Removals = append(plan.Removals, removal)
		} else {
			kept = append(kept, rule)
		}
	}
	plan.Merges = mergesAmong(view, kept)
	return plan, nil
}

// HasRemovals is the quick way to tell whether a plan would have any.
func HasRemovals(view *analysis.View, found []lint.Diagnostic) bool {
	idle := idleRules(view, found)
	return !IsBroken(view) && slices.ContainsFunc(allowRules(view), func(rule *settings.Rule) bool {
		_, ok := removalOf(view, rule, idle[rule.Span])
		return ok
	})
}

// allowRules leaves out the "!" rules, which restrict.
func allowRules(view *analysis.View) []*settings.Rule {
	return slices.DeleteFunc(slices.Clone(view.Document.Rules), func(rule *settings.Rule) bool { return rule.List != permission.Allow || rule.Exception })
}

// idleRules returns the findings which show that a rule does nothing wherever its file is used.
func idleRules(view *analysis.View, found []lint.Diagnostic) map[source.Span]*lint.Diagnostic {
	idle := map[source.Span]*lint.Diagnostic{}
	shared := sync.OnceValue(func() bool { return view.GitState(view.Path()) == git.Tracked })
	// Only a local file is always read beside the same others, and only beside the project's if it is committed.
	holds := func(cause *settings.Document) bool {
		return cause == nil || view.Document.Layer == settings.Local && (cause.Layer == settings.Project || !shared())
	}
	for i, d := range found {
		if d.Unnecessary && slices.ContainsFunc(d.Fixes, lint.Fix.IsRemoval) && holds(d.Cause) {
			idle[d.Span] = &found[i]
		}
	}
	return idle
}

// removalOf says why a rule can go. Idle is the finding that it does nothing, or nil.
func removalOf(view *analysis.View, rule *settings.Rule, idle *lint.Diagnostic) (Removal, bool) {
	if idle != nil && rule.Elsewhere() == nil {
		removal := Removal{Rule: rule, Check: idle.Check.ID, Reason: idle.Consequence}
		if !idle.Fixes[0].IsRemoval() && idle.Related == nil { // or a working rule makes up for it
			removal.Repair = idle.Remedy
		}
		return removal, true
	}
	sign := oneOffSign(rule.Pattern)
	if sign == "" || lint.Silenced(view.Config.Governing(view.Document), oneOffCheck, rule.Node) {
		return Removal{}, false
	}
	return Removal{Rule: rule, Check: oneOffCheck, Reason: "this call is unlikely to come again: " + sign, OneOff: true}, true
}

// Changes reports whether applying the plan would change the file.
func (p *Plan) Changes() bool {
	return len(p.Removals) > 0 || slices.ContainsFunc(p.Merges, func(m *Merge) bool { return m.Taken })
}

// Edits puts the plan through the gate, and returns the edits that carry it out. It takes out of the plan
// any removal that would loosen: beside an allow rule for several commands, one can (see Rule.Outvotes).
func (p *Plan) Edits(w *analysis.Workspace) ([]source.Edit, error) {
	var passed []Removal
	for pending := [][]Removal{p.Removals}; len(pending) > 0 && len(pending[0]) > 0; {
		part := pending[0]
		pending = pending[1:]
		if loosens, ok := w.KeepsProtections(p.View, editsOf(slices.Concat(passed, part), nil)); ok && !loosens {
			passed = append(passed, part...)
		} else if len(part) > 1 {
			pending = slices.Insert(pending, 0, part[:len(part)/2], part[len(part)/2:])
		}
	}
	p.Removals = passed
	taken := slices.DeleteFunc(slices.Clone(p.Merges), func(m *Merge) bool { return !m.Taken })
	edits := editsOf(passed, taken)
	if len(taken) > 0 {
		if _, ok := w.KeepsProtections(p.View, edits); !ok {
			return nil, ErrLoosens
		}
	}
	return edits, nil
}

func editsOf(removals []Removal, merges []*Merge) (edits []source.Edit) {
	var gone []*jsonc.Node
	for _, removal := range removals {
		gone = append(gone, removal.Rule.Node)
	}
	for _, merge := range merges {
		edits = append(edits, jsonc.Replace(merge.Replaced[0].Node, jsonc.Quote(merge.Rule))...)
		for _, rule := range merge.Replaced[1:] {
			gone = append(gone, rule.Node)
		}
	}
	return append(edits, jsonc.RemoveElements(gone)...)
}
