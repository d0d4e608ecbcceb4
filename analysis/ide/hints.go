package ide

import (
	"settings-ls/analysis"
	"settings-ls/analysis/display"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

// longestHintValue keeps a hint from pushing its line out of view.
const longestHintValue = 32

// A Hint is a note to show at an offset, with the Markdown of its tooltip.
type Hint struct {
	Offset          int
	Label, Markdown string
}

// Hints marks the values within a span that another value takes out of force.
// It assumes that the file loads, so that hints stay while a line is half typed.
func Hints(v *analysis.View, within source.Span) []Hint {
	if v.Document == nil {
		return nil
	}
	var hints []Hint
	for _, status := range v.Snapshot.Assuming(v.Document).Ignored(v.Document) {
		n := status.Node
		offset := n.Span.End
		if isContainer(n) && len(n.Children) > 0 && n.Children[0].Entry().Line() > n.Span.Line() {
			offset = n.Span.Start + 1
		}
		if status.By == nil || !within.Contains(offset) {
			continue
		}
		label := status.String()
		if status.Reason == settings.Overridden || status.Reason == settings.Stricter {
			label += ": " + display.Shorten(display.Quotable(summaryOfNode(status.By)), longestHintValue)
		}
		hints = append(hints, Hint{offset, label, "See " + linkTo(v, status.By) + "."})
	}
	return hints
}
