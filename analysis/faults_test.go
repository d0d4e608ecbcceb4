package analysis

import (
	"slices"
	"testing"

	"settings-ls/analysis/conformance"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
)

// TestRecordedFaultsAreReported runs the checks over every
// recorded loading case: a file that is dropped, or stops Claude Code, gets an error.
func TestRecordedFaultsAreReported(t *testing.T) {
	type recording struct {
		conformance.Case
		Observed struct {
			RefusesToStart bool
			Dropped        []string
		}
	}
	conformance.Run(t, "faults", conformance.Read[recording](t, "loading"), func(t *testing.T, c recording, m *conformance.Mismatches) {
		w := &Workspace{Env: c.Env()}
		hasError := map[string]bool{}
		for _, view := range w.Views() {
			found := view.Diagnostics().Diagnostics
			if slices.ContainsFunc(found, func(d lint.Diagnostic) bool { return d.Severity == lint.Error }) {
				hasError[view.Path()] = true
			}
			isLost := view.Document.State == settings.Dropped || view.Snapshot.StopsStart(view.Document)
			if isLost && !hasError[view.Path()] {
				t.Errorf("%s gets no error", view.Path())
			}
			// Trying each fix alone is quadratic, and the sweeps are long.
			if len(found) < 10 {
				checkFixes(t, w, view)
			}
		}
		// The recording also knows of files that may have no view.
		for _, path := range c.Observed.Dropped {
			if !hasError[conformance.OnDisk(path)] {
				m.Addf("Claude Code dropped %s, which gets no error", path)
			}
		}
		if c.Observed.RefusesToStart && len(hasError) == 0 {
			m.Addf("Claude Code refused to start, and no file gets an error")
		}
	})
}
