package analysis

import (
	"slices"

	"settings-ls/analysis/source"
)

// A fixHistory keeps the passes over one file from going on for ever: they
// return to no earlier text, and add nothing twice for a finding that stays.
type fixHistory map[fixStep]bool

// A fixStep is either a whole text, or the title of a fix with the place and text of its finding.
type fixStep struct{ text, place, title string }

func (h fixHistory) noteText(view *View) { h[fixStep{text: view.File().Text}] = true }

func (h fixHistory) hasSeen(view *View) bool { return h[fixStep{text: view.File().Text}] }

func (h fixHistory) noteAdditions(view *View, batch []offer) {
	for _, o := range batch {
		if isAddition(o) {
			h[stepOf(view, o)] = true
		}
	}
}

func (h fixHistory) hasAdded(view *View, o offer) bool { return isAddition(o) && h[stepOf(view, o)] }

// isAddition reports whether a fix only inserts text, away from its finding. The gate shows that a repair makes progress.
func isAddition(o offer) bool {
	return !o.finding.IsSyntax() && !slices.ContainsFunc(o.edits, func(edit source.Edit) bool {
		return edit.Span.Start < edit.Span.End || o.finding.Span.Start < edit.Span.Start && edit.Span.Start < o.finding.Span.End
	})
}

func stepOf(view *View, o offer) fixStep {
	return fixStep{o.finding.Span.Text(), o.finding.Subject(view.Tree().Root).DottedPath(), o.fix.Title}
}
