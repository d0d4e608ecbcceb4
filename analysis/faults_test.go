package analysis

import (
	"encoding/json"
	"slices"
	"testing"

	"settings-ls/analysis/conformance"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
)

// TestRecordedFaultsAreReported runs the checks and the report over every
// recorded loading case: a file that is dropped, or stops Claude Code, gets an error.
func TestRecordedFaultsAreReported(t *testing.T) {
	for _, c := range conformance.Read[conformance.Case](t, "loading*.jsonl") {
		t.Run(c.Name, func(t *testing.T) {
			w := &Workspace{Env: c.Env()}
			for _, view := range w.Views() {
				found := view.Diagnostics().Diagnostics
				isLost := view.Document.State == settings.Dropped || view.Snapshot.StopsStart(view.Document)
				if isLost && !slices.ContainsFunc(found, func(d lint.Diagnostic) bool { return d.Severity == lint.Error }) {
					t.Errorf("%s gets no error", view.Path())
				}
				// Trying each fix alone is quadratic, and the sweeps are long.
				if len(found) < 10 {
					checkFixes(t, w, view)
				}
			}
			report, err := NewEffective(w.Snapshot(), EffectiveOptions{})
			if err == nil {
				_, err = json.Marshal(report)
			}
			if err != nil || report.Text() == "" {
				t.Errorf("no report: %v", err)
			}
		})
	}
}
