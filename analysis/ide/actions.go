package ide

import (
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"settings-ls/analysis"
	"settings-ls/analysis/config"
	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/target"
)

// maxFindingsWithActions keeps the menu usable when much of a file is selected.
const maxFindingsWithActions = 50

// An Action is a change that an editor can offer.
type Action struct {
	Title string
	Kind  ActionKind
	// Finding is the one at the selection that the action resolves, if any. Preferred marks its first fix, if that is safe.
	Finding   *lint.Diagnostic
	Preferred bool
	// Edits may reach into other files, and into files that do not exist yet.
	// No edits means that the change turned out impossible.
	Edits func() []source.Edit
}

// An ActionKind groups actions.
type ActionKind uint8

// The kinds of action.
const (
	QuickFix ActionKind = iota
	Move
	FixAll
	RemoveDeadRules
	Tidy
	MergeRules
)

// OnWholeFile reports whether there is at most one such action, wherever the cursor is.
func (k ActionKind) OnWholeFile() bool { return k == FixAll || k == RemoveDeadRules || k == Tidy }

// Actions returns the changes on offer for a selection: those of the given kinds, or of all. Found are the view's diagnostics.
func Actions(w *analysis.Workspace, view *analysis.View, found []lint.Diagnostic, selection source.Span, kinds ...ActionKind) []Action {
	var actions []Action
	for kind, offer := range [...]func() []Action{
		QuickFix: func() []Action { return quickFixes(w, view, found, selection) },
		Move:     func() []Action { return moveActions(w, view, selection.Start) },
		FixAll: func() []Action {
			return fixingAction(w, view, found, Action{Title: "Apply all safe fixes", Kind: FixAll}, analysis.SafeFixes)
		},
		RemoveDeadRules: func() []Action {
			action, wanted := Action{Title: "Remove all dead rules", Kind: RemoveDeadRules}, deadRuleRemovals(view)
			if i := slices.IndexFunc(found, func(d lint.Diagnostic) bool { return touches(d.Span, selection) && hasFix(d, wanted) }); i >= 0 {
				action.Finding = &found[i]
			}
			return fixingAction(w, view, found, action, wanted)
		},
		Tidy:       func() []Action { return tidyAction(w, view, found) },
		MergeRules: func() []Action { return mergeAction(w, view, selection.Start) },
	} {
		if len(kinds) == 0 || slices.Contains(kinds, ActionKind(kind)) {
			actions = append(actions, offer()...)
		}
	}
	return actions
}

func quickFixes(w *analysis.Workspace, view *analysis.View, found []lint.Diagnostic, selection source.Span) []Action {
	var fixes, ignores []Action
	touched := 0
	for i := range found {
		d := &found[i]
		if !touches(d.Span, selection) {
			continue
		}
		if touched++; touched > maxFindingsWithActions {
			break
		}
		for rank := range d.Fixes {
			fixes = append(fixes, quickFix(w, view, d, rank)...)
		}
		if view.Document != nil && !w.NoConfig && !d.IsSyntax() {
			ignores = append(ignores, ignoreAction(view, d))
		}
	}
	return append(fixes, ignores...)
}

func touches(a, b source.Span) bool { return a.Start <= b.End && b.Start <= a.End }

func hasFix(d lint.Diagnostic, wanted analysis.Fixing) bool {
	return slices.ContainsFunc(d.Fixes, func(fix lint.Fix) bool { return wanted.Wants(&d, fix) })
}

// quickFix offers one fix by itself, if it clears the gate.
func quickFix(w *analysis.Workspace, view *analysis.View, d *lint.Diagnostic, rank int) []Action {
	judged, ok := w.Judge(view, d, &d.Fixes[rank])
	if !ok {
		return nil
	}
	action := Action{Title: d.Fixes[rank].Title, Finding: d, Preferred: rank == 0 && judged.Safe, Edits: func() []source.Edit { return judged.Edits }}
	if judged.Loosens {
		action.Title += " (may allow or run more)"
	}
	return []Action{action}
}

// ignoreAction records an exception beside the file: a project's configuration has no say over other files.
func ignoreAction(v *analysis.View, d *lint.Diagnostic) Action {
	path, existing := target.Disk.Join(v.Snapshot.UserDir(), config.Name), v.Config.User
	if project := v.Config.Project; project != nil && target.Disk.Within(v.Path(), project.Root) {
		path, existing = project.Path(), project
	} else if v.Document.Layer.InRepository() {
		path, existing = target.Disk.Join(v.Snapshot.Dir, settings.FolderName, config.Name), nil
	}
	title := "Ignore this " + d.Check.ID + " finding in " + display.Quotable(display.ShortPath(v.Snapshot.Dir, v.Snapshot.Home, path))
	return Action{Title: title, Finding: d, Edits: func() []source.Edit {
		switch _, err := v.Snapshot.FS.ReadFile(path); {
		case existing != nil && err == nil:
			return config.IgnoreEdits(existing.Tree, d.Check.ID, d.Subject(v.Document.Root()))
		case existing != nil, v.Snapshot.Isolated && !v.Document.Layer.InRepository():
			return nil // the file cannot be read, or is not
		}
		return config.IgnoreEdits(jsonc.Parse(source.NewFile(path, "")), d.Check.ID, d.Subject(v.Document.Root()))
	}}
}

// fixingAction completes an action that applies every wanted fix, unless there is none.
func fixingAction(w *analysis.Workspace, view *analysis.View, found []lint.Diagnostic, action Action, wanted analysis.Fixing) []Action {
	if !slices.ContainsFunc(found, func(d lint.Diagnostic) bool { return hasFix(d, wanted) }) {
		return nil
	}
	action.Edits = func() []source.Edit {
		fixed, _ := w.Fix(view, wanted)
		var edits []source.Edit
		for _, edit := range udiff.Lines(view.File().Text, fixed.File().Text) {
			edits = append(edits, source.Edit{Span: view.File().Span(edit.Start, edit.End), Text: edit.New})
		}
		return edits
	}
	return []Action{action}
}

// deadRuleRemovals selects the fixes that only delete one of the file's rules,
// which does nothing. A protection that does not hold is an error: it wants repair.
func deadRuleRemovals(v *analysis.View) analysis.Fixing {
	parses := v.Document != nil && len(v.Tree().Faults) == 0
	return analysis.AllFixes.Only(func(d *lint.Diagnostic, fix lint.Fix) bool {
		return parses && fix.IsRemoval() && d.Unnecessary && d.Severity != lint.Error
	})
}
