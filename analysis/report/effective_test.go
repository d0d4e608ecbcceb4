package report

import (
	"encoding/json"
	"testing"

	"settings-ls/analysis/conformance"
	"settings-ls/analysis/settings"
)

func TestEveryRecordedCaseHasAReport(t *testing.T) {
	for _, c := range conformance.Read[conformance.Case](t, "loading") {
		effective, err := NewEffective(settings.Load(c.Env()), EffectiveOptions{})
		if err == nil {
			_, err = json.Marshal(effective)
		}
		if err != nil || effective.Text() == "" {
			t.Errorf("%s has no report: %v", c.Name, err)
		}
	}
}
