package analysis

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"settings-ls/analysis/conformance"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

// TestRecordedHookOutcomes holds what findings say about a guard hook to what Claude Code did with the call.
func TestRecordedHookOutcomes(t *testing.T) {
	says := map[string]string{
		"goes ahead": "allow", "does not block": "allow", "ignores a decision": "allow", "runs nothing": "allow", "lacks `[[ ]]`": "allow",
		"blocks the tool call": "deny", "prompt still appears": "ask",
	}
	// These hooks do what they say, or fail differently from system to system.
	unclaimed := " on-failure-block permission-request-on-failure json-decision-block json-right sh-missing here-string bad-substitution "
	data, err := os.ReadFile("../testdata/conformance/hooks.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	judged := 0
	for line := range strings.Lines(string(data)) {
		var recorded struct {
			Name     string
			Project  json.RawMessage
			Observed struct{ Decisions []string }
		}
		if err := json.Unmarshal([]byte(line), &recorded); err != nil {
			t.Fatal(err)
		}
		name, ok := strings.CutPrefix(recorded.Name, "hook/outcome/")
		if !ok || name == "no-shebang" { // that one needs a link; see TestScriptFirstLine
			continue
		}
		example := lint.Example{Project: string(recorded.Project)}
		_, views := machineWith(example.AllFiles(), nil)
		claim := ""
		for _, d := range views[0].Diagnostics().Diagnostics {
			for words, decision := range says {
				if strings.Contains(d.Message(), words) {
					claim = decision
				}
			}
		}
		want := recorded.Observed.Decisions[0]
		if strings.Contains(unclaimed, " "+name+" ") {
			want = ""
		}
		if judged++; claim != want {
			t.Errorf("%s: the findings predict %q, want %q", name, claim, want)
		}
	}
	if judged == 0 {
		t.Error("no recorded outcomes")
	}
}

// Scenarios can hold neither a carriage return nor an executable Python file.
func TestScriptFirstLine(t *testing.T) {
	for _, c := range []struct{ command, script, want string }{
		{"/repo/status.py", "#!/usr/bin/env python3\n", ""},
		{"/repo/status.py", "#!/usr/bin/env python3\r\n", "has Windows line ends"},
		{"/repo/status.py", "\ufeff#!/usr/bin/env python3\n", "byte order mark"},
		{"/repo/status.py", "import sys\n", "has no `#!` line"},
		{"python3 /repo/status.py", "\ufeff#!/usr/bin/env python3\r\n", ""},
		{"bash /repo/status.py", "echo a\r\nexit 0\r\n", "has Windows line ends"},
		{"python3 /repo/status.py", source.UTF16LE.Encode("import sys\n"), "saved as UTF-16"},
		{"bash /repo/status.py", "# a\r\nexit 0\n", ""},
	} {
		script, want := c.script, c.want
		example := lint.Example{Project: `{"statusLine": {"type": "command", "command": "` + c.command + `"}}`}
		w, _ := machineWith(example.AllFiles(), nil)
		w.Env.FS.(*vfs.Memory).WriteFile(conformance.OnDisk("/repo/status.py"), script, 0o755)
		got := ""
		for _, d := range w.Views()[0].Diagnostics().Diagnostics {
			got += d.Message()
		}
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q: got %q, want %q", script, got, want)
		}
	}
}
