package analysis

import (
	"fmt"
	"slices"
	"testing"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint/checks"
	"settings-ls/analysis/settings"
)

// The checks of a large file run on several threads; the race detector sees them here.
func TestLargeFilesGetTheSameFindings(t *testing.T) {
	filler := make([]string, 2000)
	for i := range filler {
		filler[i] = fmt.Sprintf(`"Agent(filler%d)"`, i)
	}
	checksOf := func(view *View) (ids []string) {
		for _, d := range view.Diagnostics().Diagnostics {
			ids = append(ids, d.Check.ID)
		}
		return ids
	}
	for _, check := range checks.All {
		w, views := machineWith(check.Bad.AllFiles(), nil)
		for _, small := range views {
			if small.Document == nil || small.Document.Kind != settings.SettingsKind || !small.Tree().Root.Is(jsonc.Object) || len(small.Tree().Faults) > 0 {
				continue
			}
			edits := jsonc.Append(small.Tree().Root, []string{"permissions", "deny"}, filler...)
			large := w.Edited(small, edits...)
			if want, got := checksOf(small), checksOf(large); !slices.Equal(got[:min(len(want), len(got))], want) {
				t.Errorf("%s: the large file gets %.10q, the small one %q", check.ID, got, want)
			}
		}
	}
}
