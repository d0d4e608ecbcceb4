package report

import (
	"strconv"
	"strings"

	"settings-ls/analysis/diff"
	"settings-ls/analysis/display"
	"settings-ls/analysis/parallel"
)

// Changes writes the changes in effect since a revision, as text or Markdown. checkout is the top of the repository.
func (p Printer) Changes(checkout, revision string, changes []diff.Change, markdown bool) {
	quote := inBackticks
	if markdown {
		quote = display.MarkdownVerbatim
	}
	revision = display.Printable(revision)
	if len(changes) == 0 {
		p.printf("Claude Code settings: no change in effect since %s.\n", quote(revision))
		return
	}
	if markdown {
		p.printf("### Claude Code settings: changes in effect since %s\n\n", quote(revision))
	}
	lines := parallel.Map(changes, parallel.ForRules(len(changes)), func(change diff.Change) string {
		place := display.Printable(p.fromCheckout(checkout, change.Span.File.Path)) + ":" + strconv.Itoa(change.Span.Line())
		if change.Removed {
			place = revision + ":" + place
		}
		if markdown {
			return "- " + describe(change, quote) + " (" + quote(place) + ")\n"
		}
		return "  " + describe(change, quote) + "  " + p.paint(faint, place) + "\n"
	})
	for i, change := range changes {
		if i == 0 || change.Direction != changes[i-1].Direction {
			title := display.Capitalize(change.Direction.String())
			if i > 0 {
				p.printf("\n")
			}
			if markdown {
				p.printf("**%s**\n\n", title)
			} else {
				p.printf("%s\n", p.paint([...]style{red, yellow, green}[change.Direction], title))
			}
		}
		p.printf("%s", lines[i])
	}
}

func describe(change diff.Change, quote func(string) string) string {
	if change.Unproven {
		return change.Describe(quote) + " [cannot be shown harmless]"
	}
	return change.Describe(quote)
}

// ChangesJSON writes the changes in effect since a revision, and the verdict on them.
func (p Printer) ChangesJSON(revision string, changes []diff.Change) error {
	type jsonChange struct {
		Direction string `json:"direction"`
		Unproven  bool   `json:"unproven"`
		Kind      string `json:"kind"`
		Message   string `json:"message"`
		Call      string `json:"call,omitempty"`
		Before    string `json:"before,omitempty"`
		After     string `json:"after,omitempty"`
		File      string `json:"file"`
		Line      int    `json:"line"`
		Removed   bool   `json:"removed"`
	}
	list := []jsonChange{}
	for _, c := range changes {
		list = append(list, jsonChange{c.Direction.String(), c.Unproven, c.Kind, c.Describe(strings.Clone), c.Call, c.Before, c.After, c.Span.File.Path, c.Span.Line(), c.Removed})
	}
	verdict := diff.VerdictOf(changes)
	return p.JSON(object{"revision": revision, "looser": verdict != diff.NoLooser, "verdict": verdict, "changes": list})
}
