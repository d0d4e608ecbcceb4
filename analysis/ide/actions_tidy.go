package ide

import (
	"settings-ls/analysis"
	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/source"
	"settings-ls/analysis/tidy"
)

// tidyAction offers what tidy --write does, unless that is nothing.
func tidyAction(w *analysis.Workspace, view *analysis.View, found []lint.Diagnostic) []Action {
	if !tidy.Applies(view) || !tidy.HasRemovals(view, found) {
		return nil
	}
	return []Action{{Title: "Tidy the allow rules", Kind: Tidy, Edits: func() []source.Edit {
		plan, err := tidy.PlanFor(view, found)
		if err != nil {
			return nil
		}
		return plannedEdits(w, plan)
	}}}
}

// mergeAction offers one rule in the place of the one at an offset and its like.
func mergeAction(w *analysis.Workspace, view *analysis.View, offset int) []Action {
	if !tidy.Applies(view) {
		return nil
	}
	merge := tidy.MergeAt(view, offset)
	if merge == nil {
		return nil
	}
	merge.Taken = true
	title := "Replace " + display.Count(len(merge.Replaced), "rule") + " with " + display.Code(merge.Rule) + " (allows any arguments)"
	return []Action{{Title: title, Kind: MergeRules, Edits: func() []source.Edit {
		return plannedEdits(w, &tidy.Plan{View: view, Merges: []*tidy.Merge{merge}})
	}}}
}

func plannedEdits(w *analysis.Workspace, plan *tidy.Plan) []source.Edit {
	edits, _ := plan.Edits(w) // what does not pass the gate has none
	return edits
}
