package analysis

import (
	"slices"

	"settings-ls/analysis/diff"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/source"
)

// A Fixing says which fixes to apply.
type Fixing struct {
	bar diff.Bar
	// only, if set, selects among those that claim to clear the bar.
	only func(*lint.Diagnostic, lint.Fix) bool
	// since, if set, leaves alone the findings that were there before.
	since *Baseline
}

// The fixings of --fix, and of --fix --unsafe-fixes.
var (
	SafeFixes = Fixing{bar: diff.Safe}
	AllFixes  = Fixing{bar: diff.KeepsProtections}
)

// Only narrows a fixing to the fixes that selects accepts.
func (f Fixing) Only(selects func(*lint.Diagnostic, lint.Fix) bool) Fixing {
	f.only = selects
	return f
}

// Since narrows a fixing to the findings that a change brought. Nil narrows nothing.
func (f Fixing) Since(baseline *Baseline) Fixing {
	f.since = baseline
	return f
}

// Wants reports whether to apply a fix. It leaves hints alone: they are advice, to be taken one at a time.
func (f Fixing) Wants(d *lint.Diagnostic, fix lint.Fix) bool {
	return d.Severity > lint.Hint && (fix.Safe || f.bar < diff.Safe) && (f.only == nil || f.only(d, fix))
}

// maxPasses bounds the work on one file. Brackets that close at one place take a pass each.
const maxPasses = 2 * jsonc.MaxDepth

// Fix applies the wanted fixes of a file in memory, again and again until none
// is left. It returns the view of the result, and how many it applied. Fixes
// that edit another file are left out.
func (w *Workspace) Fix(view *View, wanted Fixing) (fixed *View, applied int) {
	past := fixHistory{}
	for range maxPasses {
		next, count := w.fixOnce(view, wanted, past)
		if count == 0 {
			break
		}
		// One fix may repair more faults than are listed.
		view, applied = next, applied+max(count, syntaxFaults(view)-syntaxFaults(next))
	}
	return view, applied
}

// fixOnce applies as many fixes as clear the bar together and do not repeat the past.
func (w *Workspace) fixOnce(view *View, wanted Fixing, past fixHistory) (*View, int) {
	past.noteText(view)
	// What does nothing goes last: it may be needed again once the rule that covers it is mended or gone.
	var mends, removals []offer
	for _, o := range firstOffers(view, wanted) {
		switch {
		case past.hasAdded(view, o):
		case o.finding.Unnecessary:
			removals = append(removals, o)
		default:
			mends = append(mends, o)
		}
	}
	for _, offers := range [][]offer{mends, removals} {
		for len(offers) > 0 {
			var batch []offer
			batch, offers = compatible(offers)
			for passed := range w.sift(view, batch, wanted.bar) {
				if !past.hasSeen(passed.view) {
					past.noteAdditions(view, passed.batch)
					return passed.view, passed.findings()
				}
			}
		}
	}
	return view, 0
}

// An offer is a fix, with its edits made.
type offer struct {
	finding *lint.Diagnostic
	fix     *lint.Fix
	edits   []source.Edit
	// sharing are the other findings' fixes that are the very same edits.
	sharing []*lint.Fix
}

// firstOffers returns each finding's first wanted fix.
func firstOffers(view *View, wanted Fixing) (offers []offer) {
	found := view.Diagnostics().Diagnostics
	if wanted.since != nil {
		found = wanted.since.Brought(view, found)
	}
	broken := view.Document != nil && len(view.Tree().Faults) > 0
	for i := range found {
		d := &found[i]
		// Other checks judged a repaired tree, which may not be what the author meant.
		if broken && !d.IsSyntax() {
			continue
		}
		for j, fix := range d.Fixes {
			if !wanted.Wants(d, fix) {
				continue
			}
			if edits := fix.Edits(); len(edits) > 0 && !slices.ContainsFunc(edits, func(edit source.Edit) bool { return edit.Span.File != d.Span.File }) {
				offers = append(offers, offer{finding: d, fix: &d.Fixes[j], edits: edits})
				break
			}
		}
	}
	return offers
}

// compatible splits offers into those that can be made together, and those that touch one of them.
func compatible(offers []offer) (batch, rest []offer) {
	taken := map[*source.File][]bool{}
	claim := func(edit source.Edit) []bool {
		file := edit.Span.File
		if taken[file] == nil {
			taken[file] = make([]bool, len(file.Text)+1)
		}
		return taken[file][edit.Span.Start:max(edit.Span.End, edit.Span.Start+1)]
	}
	// Entries that are appended at one place do not touch each other.
	appended := map[source.Span]bool{}
	collides := func(edit source.Edit) bool {
		return slices.Contains(claim(edit), true) && (!isAppend(edit) || !appended[edit.Span])
	}
	place := map[*source.Edit]int{}
	for _, o := range offers {
		if i, shared := place[&o.edits[0]]; shared && batch[i].fix.Safe == o.fix.Safe {
			batch[i].sharing = append(append(batch[i].sharing, o.fix), o.sharing...)
			continue
		}
		if slices.ContainsFunc(o.edits, collides) {
			rest = append(rest, o)
			continue
		}
		for _, edit := range o.edits {
			appended[edit.Span] = isAppend(edit)
			for i, bytes := 0, claim(edit); i < len(bytes); i++ {
				bytes[i] = true
			}
		}
		place[&o.edits[0]], batch = len(batch), append(batch, o)
	}
	return batch, rest
}

func isAppend(edit source.Edit) bool {
	return edit.Span.Start == edit.Span.End && len(edit.Text) > 1 && edit.Text[0] == ','
}
