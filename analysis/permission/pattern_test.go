package permission

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

func TestGrammarAgreesWithRecordedVerdicts(t *testing.T) {
	data, err := os.ReadFile("../../testdata/conformance/grammar.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var recorded struct {
			Name     string
			Project  struct{ Permissions map[string][]any }
			Observed struct{ Verdict string }
		}
		if err := json.Unmarshal([]byte(line), &recorded); err != nil {
			t.Fatal(err)
		}
		for list := Allow; list <= Deny; list++ {
			for _, entry := range recorded.Project.Permissions[list.String()] {
				text, ok := entry.(string)
				if !ok {
					continue
				}
				p, verdict := Parse(text, list), recorded.Observed.Verdict
				if p.Skipped() != (verdict == "skipped") || verdict == "warned" && p.Problem == NoProblem {
					t.Errorf("%s: Claude Code's verdict is %s, but the problem is %d", recorded.Name, verdict, p.Problem)
				}
			}
		}
	}
}
