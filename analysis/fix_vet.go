package analysis

import (
	"slices"

	"settings-ls/analysis/diff"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/source"
)

// maxRounds bounds the batches that Vet tries; only fixes that are in each other's way need another.
const maxRounds = 8

// Vet returns the findings with the fixes that clear the gate, safe only if they are shown to be.
// A check only claims that. It judges the fixes in batches, as the fixer does.
func (w *Workspace) Vet(view *View, found []lint.Diagnostic) []lint.Diagnostic {
	found = slices.Clone(found)
	offers := map[bool][]offer{}
	for i := range found {
		d := &found[i]
		d.Fixes = slices.Clone(d.Fixes)
		for j, fix := range d.Fixes {
			if edits := fix.Edits(); len(edits) > 0 {
				offers[fix.Safe] = append(offers[fix.Safe], offer{finding: d, fix: &d.Fixes[j], edits: edits})
			}
		}
	}
	cleared := map[*lint.Fix]bool{}
	unsafe := offers[false]
	for _, o := range w.clear(view, offers[true], diff.Safe, cleared) {
		o.fix.Safe, unsafe = false, append(unsafe, o)
	}
	w.clear(view, unsafe, diff.KeepsProtections, cleared)
	for i := range found {
		var kept []lint.Fix
		for j, fix := range found[i].Fixes {
			if cleared[&found[i].Fixes[j]] {
				kept = append(kept, fix)
			}
		}
		found[i].Fixes = kept
	}
	return found
}

// clear marks the offers that clear the bar in some batch, and returns the others.
func (w *Workspace) clear(view *View, offers []offer, bar diff.Bar, cleared map[*lint.Fix]bool) []offer {
	isCleared := func(o offer) bool { return cleared[o.fix] }
	pending := slices.Clone(offers)
	for round := 0; round < maxRounds && len(pending) > 0; round++ {
		batch, rest := compatible(pending)
		for passed := range w.sift(view, batch, bar) {
			for _, o := range passed.batch {
				for _, fix := range append(o.sharing, o.fix) {
					cleared[fix] = true
				}
			}
		}
		// One fix can get another blamed, so those that failed beside others get another try.
		if pending = rest; slices.ContainsFunc(batch, isCleared) {
			pending = append(slices.DeleteFunc(batch, isCleared), rest...)
		}
	}
	return slices.DeleteFunc(offers, isCleared)
}

// A Judgement is what the gate finds of one fix by itself.
type Judgement struct {
	Edits         []source.Edit
	Safe, Loosens bool
}

// Judge puts one fix of a finding through the gate, and reports whether it passes.
func (w *Workspace) Judge(view *View, d *lint.Diagnostic, fix *lint.Fix) (Judgement, bool) {
	edits := fix.Edits()
	for _, bar := range []diff.Bar{diff.Safe, diff.KeepsProtections} {
		if len(edits) == 0 || bar == diff.Safe && !fix.Safe {
			continue
		}
		if result, _, ok := w.try(view, []offer{{finding: d, fix: fix, edits: edits}}, bar); ok {
			return Judgement{edits, bar == diff.Safe, result.loosens}, true
		}
	}
	return Judgement{}, false
}
