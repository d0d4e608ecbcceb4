package report

import (
	"encoding/json"
	"strings"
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

func TestRemarkIsTheWholeConsequence(t *testing.T) {
	c := conformance.Case{Project: json.RawMessage(`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "$PROJECT_TOOLS/stop.sh"}]}]}}`)}
	effective, err := NewEffective(settings.Load(c.Env()), EffectiveOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if text := effective.Text(); !strings.Contains(text, "; unless your shell exports it, the path is") || strings.Contains(text, "set it in `env`") {
		t.Errorf("want the consequence past its semicolon, and no remedy:\n%s", text)
	}
}
