package analysis

import (
	"slices"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

// A FixFilter says whether to apply one fix of a finding.
type FixFilter func(lint.Diagnostic, lint.Fix) bool

// SafeFixes is the filter of --fix.
func SafeFixes(_ lint.Diagnostic, fix lint.Fix) bool { return fix.Safe }

// AllFixes is the filter of --fix --unsafe-fixes.
func AllFixes(lint.Diagnostic, lint.Fix) bool { return true }

// maxPasses is a guard against fixes that undo each other. Brackets that close at one place take a pass each.
const maxPasses = 2 * jsonc.MaxDepth

// Fix applies the wanted fixes of a file in memory, again and again until none
// is left. It returns the view of the result, and how many it applied. Fixes
// that edit another file are left out.
func (w *Workspace) Fix(view *View, wanted FixFilter) (fixed *View, applied int) {
	for range maxPasses {
		next, count := w.fixOnce(view, wanted)
		if count == 0 {
			break
		}
		view, applied = next, applied+count
	}
	return view, applied
}

// fixOnce applies as many fixes together as do no harm. Two that are fine
// alone may not be together: each may add the same missing object.
func (w *Workspace) fixOnce(view *View, wanted FixFilter) (*View, int) {
	fixes := compatibleFixes(view, wanted)
	for size := len(fixes); len(fixes) > 0; {
		batch := fixes[:min(size, len(fixes))]
		next := w.Edited(view, source.Apply(view.File().Text, slices.Concat(batch...)))
		switch {
		case next != nil && next.File().Text != view.File().Text && !isWorse(next, view):
			return next, len(batch)
		case size > 1:
			size /= 2
		default:
			fixes = fixes[1:]
		}
	}
	return view, 0
}

// Edited returns the view that there would be if the file held text.
func (w *Workspace) Edited(view *View, text string) *View {
	env := view.Snapshot.Env
	overlay := vfs.Overlay(w.Env.FS)
	env.FS = overlay
	if view.ConfigFile != nil {
		overlay.WriteFile(view.Path(), []byte(text), 0o644)
		return w.With(overlay).Open(view.Path())
	}
	overlay.WriteFile(view.Path(), view.Document.Encoding.Encode(text), 0o644)
	return w.view(env, view.Config, view.Path())
}

// compatibleFixes returns the edits of each finding's first wanted fix, without those that touch an earlier one.
func compatibleFixes(view *View, wanted FixFilter) [][]source.Edit {
	var fixes [][]source.Edit
	taken := make([]bool, len(view.File().Text)+1)
	claim := func(edit source.Edit) []bool { return taken[edit.Span.Start:max(edit.Span.End, edit.Span.Start+1)] }
	broken := view.Document != nil && len(view.Tree().Faults) > 0
	for _, d := range view.Diagnostics().Diagnostics {
		// Other checks judged a repaired tree, which may not be what the author meant.
		if broken && !d.IsSyntax() {
			continue
		}
		edits := firstFix(d, wanted)
		if len(edits) == 0 || slices.ContainsFunc(edits, func(edit source.Edit) bool { return slices.Contains(claim(edit), true) }) {
			continue
		}
		for _, edit := range edits {
			for i, bytes := 0, claim(edit); i < len(bytes); i++ {
				bytes[i] = true
			}
		}
		fixes = append(fixes, edits)
	}
	return fixes
}

func firstFix(d lint.Diagnostic, wanted FixFilter) []source.Edit {
	for _, fix := range d.Fixes {
		if !wanted(d, fix) {
			continue
		}
		edits := fix.Edits()
		if len(edits) > 0 && !slices.ContainsFunc(edits, func(edit source.Edit) bool { return edit.Span.File != d.Span.File }) {
			return edits
		}
	}
	return nil
}

func isWorse(after, before *View) bool {
	if faults := syntaxFaults(before); faults > 0 {
		return syntaxFaults(after) >= faults
	}
	return syntaxFaults(after) > 0 || duplicates(after.Tree().Root) > duplicates(before.Tree().Root) ||
		before.Document != nil && before.Document.State == settings.Loaded && after.Document.State == settings.Dropped
}

func syntaxFaults(view *View) int {
	if view.ConfigFile != nil {
		return len(view.ConfigFile.Faults())
	}
	return len(view.Tree().Faults)
}

func duplicates(root *jsonc.Node) int {
	count := 0
	for n := range root.Walk() {
		if n.Kind == jsonc.Object {
			count += len(n.Children) - len(n.Members())
		}
	}
	return count
}
