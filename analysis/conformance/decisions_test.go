package conformance

import (
	"encoding/json"
	"testing"

	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
)

// A recordedCall is a Bash command, or an object with a tool and its input.
type recordedCall permission.Call

func (c *recordedCall) UnmarshalJSON(data []byte) error {
	var command string
	if json.Unmarshal(data, &command) == nil {
		*c = recordedCall(permission.NewCall("Bash", command))
		return nil
	}
	return json.Unmarshal(data, &struct {
		Tool  *string
		Input *map[string]any
	}{&c.Tool, &c.Input})
}

type decisionCase struct {
	Case
	Mode     string
	Calls    []recordedCall
	Observed struct{ Decisions []permission.Decision }
}

func TestDecisions(t *testing.T) {
	total, unknown := 0, 0
	for _, c := range Read[decisionCase](t, "decisions*.jsonl") {
		policy, _ := settings.Load(c.Env()).PolicyInMode(c.Mode)
		for i, call := range c.Calls {
			total++
			switch got, want := policy.Decide(permission.Call(call)), c.Observed.Decisions[i]; got.Decision {
			case want:
			case permission.Undecided:
				unknown++
			default:
				t.Errorf("%s: %q: got %s (%s), want %s", c.Name, permission.Call(call), got.Decision, got.Reason, want)
			}
		}
	}
	t.Logf("%d decisions, %d unknown", total, unknown)
	if unknown*50 > total {
		t.Errorf("%d of %d decisions are unknown, more than 2%%", unknown, total)
	}
}

type grammarCase struct {
	Case
	Observed struct{ Verdict string }
}

func TestGrammar(t *testing.T) {
	for _, c := range Read[grammarCase](t, "grammar*.jsonl") {
		rules := settings.Load(c.Env()).Rules()
		switch verdict := c.Observed.Verdict; {
		case (len(rules) == 0) != (verdict == "skipped"):
			t.Errorf("%s: Claude Code's verdict is %s, but %d rules are in force", c.Name, verdict, len(rules))
		case verdict == "warned" && rules[0].Problem == permission.NoProblem:
			t.Errorf("%s: Claude Code warns, but the rule has no problem", c.Name)
		}
	}
}
