package analysis

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"settings-ls/analysis/conformance"
	"settings-ls/analysis/lint"
)

// A trap is a mistake that must get a finding on its line, or a valid file that must get no warning.
type trap struct {
	conformance.Case
	Expect *struct{ Layer, File, Text string }
	Why    string
}

func TestTraps(t *testing.T) {
	for _, c := range slices.Concat(conformance.Read[trap](t, "traps.jsonl"), conformance.Read[trap](t, "traps-more.jsonl")) {
		t.Run(c.Name, func(t *testing.T) {
			w := &Workspace{Env: c.Env()}
			if c.Expect == nil {
				for _, view := range w.Views() {
					for _, d := range view.Diagnostics().Diagnostics {
						if d.Severity >= lint.Warning {
							t.Errorf("false alarm: %s", describeFinding(d))
						}
					}
				}
				return
			}
			view := w.Open(cmp.Or(c.Expect.File, shortNames[c.Expect.Layer]))
			if view == nil {
				view = w.OpenStray(c.Expect.File)
			}
			line := view.File().Position(strings.Index(view.File().Text, c.Expect.Text)).Line
			if !slices.ContainsFunc(view.Diagnostics().Diagnostics, func(d lint.Diagnostic) bool {
				return c.Expect.File != "" || d.Span.Line() <= line && line <= view.File().Position(d.Span.End).Line
			}) {
				t.Errorf("nothing on line %d. %s", line, c.Why)
			}
			checkFixes(t, w, view)
		})
	}
}
