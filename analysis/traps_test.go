package analysis

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"settings-ls/analysis/conformance"
	"settings-ls/analysis/lint"
)

// A trap is a mistake that one check must report on its line, or a valid file that must get no warning.
type trap struct {
	conformance.Case
	Expect *struct{ Layer, File, Text, Check string }
	Why    string
}

func TestTraps(t *testing.T) {
	conformance.Run(t, "traps", conformance.Read[trap](t, "traps"), func(t *testing.T, c trap, m *conformance.Mismatches) {
		w := &Workspace{Env: c.Env()}
		if c.Expect == nil {
			for _, view := range w.Views() {
				for _, d := range view.Diagnostics().Diagnostics {
					if d.Severity >= lint.Warning {
						m.Addf("false alarm: %s", describeFinding(d))
					}
				}
			}
			return
		}
		view := w.Open(cmp.Or(conformance.OnDisk(c.Expect.File), conformance.ShortNames[c.Expect.Layer]))
		if view == nil {
			view = w.OpenStray(conformance.OnDisk(c.Expect.File))
		}
		offset := strings.Index(view.File().Text, c.Expect.Text)
		if offset < 0 {
			t.Fatalf("the file lacks %q", c.Expect.Text)
		}
		line := view.File().Position(offset).Line
		var found []string
		for _, d := range view.Diagnostics().Diagnostics {
			if d.Span.Line() <= line && line <= view.File().Position(d.Span.End).Line {
				found = append(found, d.Check.ID)
			}
		}
		if !slices.Contains(found, c.Expect.Check) {
			m.Addf("line %d: got %v, want %s. %s", line, found, c.Expect.Check, c.Why)
		}
		checkFixes(t, w, view)
	})
}
