package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"settings-ls/analysis/conformance"
	"settings-ls/analysis/report"
)

func machineWithHooks(t *testing.T, handlers string) *machine {
	t.Helper()
	conformance.NeedShell(t)
	return newMachine(t, map[string]string{projectFile: `{"env": {"DB_PASSWORD": "` + plainSecret + `"}, "permissions": {"ask": ["Bash(make *)"]}, "hooks": {
		"PreToolUse": [` + handlers + `],
		"PermissionRequest": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "true"}]}]}}`})
}

func TestCanRunsHooksOnlyWhenTold(t *testing.T) {
	m := machineWithHooks(t, `{"hooks": [{"type": "command", "if": "Bash(make *)", "command": "touch ran; exit 2"}]}`)
	out, _ := m.run(exitOK, "can", "--mode", "default", "Bash(make)", "Bash(ls)")
	wantContains(t, out, "PreToolUse hook at .claude/settings.json:2: touch ran; exit 2\n          could deny or rewrite\n",
		"PermissionRequest hook at .claude/settings.json:3: true\n          could allow, deny or rewrite\n", "--run-hooks")
	if _, err := os.Stat(m.path("ran")); err == nil {
		t.Fatal("the hook ran")
	}

	out, errs := m.run(exitOK, "can", "--mode", "default", "--run-hooks", "--format", "json", "Bash(make)", "Bash(ls)")
	var answer report.Can
	m.must(json.Unmarshal([]byte(out), &answer))
	if r := answer.Results[0]; r.Decision != "deny" || len(r.Hooks) != 1 || *r.Hooks[0].Answer != "deny" || r.Hooks[0].File != m.path(projectFile) {
		t.Errorf("got %s", out)
	}
	wantContains(t, out, `"decidedBy": "hook"`, `"hooks": []`)
	wantEqual(t, []string{errs, m.read("ran")}, "running PreToolUse hook: touch ran; exit 2\n", "")
}

func TestCanDoesNotGuessAHooksAnswer(t *testing.T) {
	const denies = `{"type": "command", "command": "exit 2"}`
	for handlers, want := range map[string]string{
		`{"hooks": [{"type": "http", "url": "https://a.test"}]}`:                  "unknown",
		`{"hooks": [{"type": "prompt", "prompt": "Safe?"}]}`:                      "unknown",
		`{"hooks": [{"type": "prompt", "prompt": "Safe?"}, ` + denies + `]}`:      "deny",
		`{"matcher": "^(?!Read)", "hooks": [` + denies + `]}`:                     "unknown",
		`{"matcher": "^(?!Read)", "hooks": [{"type": "command", "command": ""}]}`: "allow",
	} {
		if out, _ := machineWithHooks(t, handlers).run(exitOK, "can", "--mode", "default", "--run-hooks", "Bash(ls)"); !strings.HasPrefix(out, want) {
			t.Errorf("%s: want %s, got\n%s", handlers, want, out)
		}
	}
}

func TestCanReportsWhatItStops(t *testing.T) {
	reports := map[string]string{
		`"command": "sleep 60", "timeout": 1`: "timed out, and was stopped",
		`"command": "yes"`:                    "flooded its output, and was stopped",
		`"command": "yes >&2"`:                "flooded its output, and was stopped",
		`"command": "sleep 60 &"`:             "left processes running, which were stopped",
	}
	if _, err := exec.LookPath("setsid"); err == nil && runtime.GOOS == "linux" {
		reports[`"command": "setsid sleep 60 &"`] = "outside their process groups; settings-ls stopped 1"
	}
	for handler, want := range reports {
		out, _ := machineWithHooks(t, `{"hooks": [{"type": "command", `+handler+`}]}`).run(exitOK, "can", "--run-hooks", "Bash(ls)")
		wantContains(t, out, want)
	}
}

func TestCanPrintsNoSecretOrEscapeOfAHook(t *testing.T) {
	m := machineWithHooks(t, `{"hooks": [
		{"type": "command", "command": "printf 'no \\033[2J %s' $DB_PASSWORD >&2; exit 1 # \u001b[2J"},
		{"type": "command", "command": "sh", "args": ["-c", "echo $2 >&2; exit 1", "sh", "--token", "`+randomSecret+`"]},
		{"type": "command", "command": "printf '{\"hookSpecificOutput\": {\"hookEventName\": \"PreToolUse\", \"updatedInput\": {\"command\": \"echo %s && ls\"}}}' $DB_PASSWORD"}]}`)
	for _, format := range []string{"text", "json"} {
		out, errs := m.run(exitOK, "can", "--run-hooks", "--format", format, "Bash(ls)")
		wantContains(t, out, "ends with status 1", "rewrites the call to Bash(echo [redacted]")
		if all := out + errs; strings.Contains(all, "\x1b") || strings.Contains(all, plainSecret) || strings.Contains(all, randomSecret) {
			t.Errorf("got %s", all)
		}
	}
}
