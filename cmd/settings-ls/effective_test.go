package main

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

const effectiveToken = "ghp_" + "Zk3fQ8vT1mW6xR9pL2nB7cD4hJ0sYa5eU7iO"

func layeredMachine(t *testing.T) *machine {
	return newMachine(t, map[string]string{
		userFile: `{
  "language": "French",
  "env": { "GITHUB_TOKEN": "` + effectiveToken + `" },
  "permissions": { "defaultMode": "plan", "deny": ["Read(.env)"] }
}`,
		projectFile: `{
  "language": "German",
  "effortLevel": "high",
  "autoMode": { "allow": ["Anything"] },
  "permissions": { "defaultMode": "auto", "deny": ["Bash(git push *)", "Bash(oops"] },
  "hooks": { "PreToolUse": [{ "matcher": "Bash", "hooks": [{ "type": "command", "command": "make guard" }] }] }
}`,
		localFile: `{ "model": "haiku", }`,
	})
}

func TestEffectiveText(t *testing.T) {
	out, _ := layeredMachine(t).onLinux().run(0, "effective")
	want := `Files, lowest first
  user     ~/.claude/settings.json      loaded
  project  .claude/settings.json        loaded
  local    .claude/settings.local.json  DROPPED: trailing comma on line 1

At start
  mode    plan  ~/.claude/settings.json:4
  effort  high  .claude/settings.json:3

In force
  effortLevel = "high"              .claude/settings.json:3
  env.GITHUB_TOKEN = "[redacted]"   ~/.claude/settings.json:3
  hooks.PreToolUse
    Bash -> make guard              .claude/settings.json:6
  language = "German"               .claude/settings.json:2
    overrides "French"              ~/.claude/settings.json:2
  permissions.defaultMode = "plan"  ~/.claude/settings.json:4
  permissions.deny
    Read(.env)                      ~/.claude/settings.json:4
    Bash(git push *)                .claude/settings.json:5

Ignored
  autoMode = {"allow":["Anything"]}  .claude/settings.json:4
    not read from project settings
  permissions.defaultMode = "auto"   .claude/settings.json:5
    project and local settings cannot choose auto mode
  permissions.deny[1] = "Bash(oops"  .claude/settings.json:5
    not valid, so Claude Code skips it

Not visible here: policy from the server, MCP servers in ~/.claude.json, command-line flags and your shell's variables.
`
	if got := strings.ReplaceAll(out, `\`, "/"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestEffectiveJSON(t *testing.T) {
	m := layeredMachine(t)
	out, _ := m.run(0, "effective", "--format", "json", "language")
	var got, want map[string]any
	m.must(json.Unmarshal([]byte(strings.ReplaceAll(out, `\\`, "/")), &got))
	paths := strings.NewReplacer("USER", m.path(userFile), "PROJECT", m.path(projectFile))
	m.must(json.Unmarshal([]byte(strings.ReplaceAll(paths.Replace(`{
		"refusesToStart": false, "mode": "plan", "merged": {"language": "German"}, "ignored": [],
		"values": [{"key": "language", "value": "German", "layer": "project", "file": "PROJECT", "line": 2,
			"overrode": [{"value": "French", "layer": "user", "file": "USER", "line": 2}]}]
	}`), `\`, "/")), &want))
	for field := range want {
		if !reflect.DeepEqual(got[field], want[field]) {
			t.Errorf("%s: got %v, want %v", field, got[field], want[field])
		}
	}
}

func TestEffectiveKey(t *testing.T) {
	m := layeredMachine(t)
	out, _ := m.run(0, "effective", "cleanupPeriodDays")
	wantContains(t, out, "No file puts cleanupPeriodDays in force.", "Default: 30.")
	_, errs := m.run(2, "effective", "nonsense")
	wantContains(t, errs, `"nonsense" is not a key`)
}

func TestEffectiveKeepsSecretsAndEscapesOut(t *testing.T) {
	m := newMachine(t, map[string]string{
		userFile:    `{ "env": { "GITHUB_TOKEN": "` + effectiveToken + `" }, "big": [1e400] }`,
		projectFile: `{ "env": { "GITHUB_TOKEN": "` + effectiveToken + `", "\u001b[2J": "\u001b[2J" }, "note": { "token": "` + effectiveToken + `" } }`,
	})
	for _, format := range []string{"text", "json"} {
		if out, _ := m.run(0, "effective", "--format", format); strings.Contains(out, effectiveToken[4:14]) || strings.Contains(out, "\x1b") {
			t.Errorf("%s shows a secret or an escape:\n%q", format, out)
		}
		out, _ := m.run(0, "effective", "--format", format, "--show-secrets")
		wantContains(t, out, effectiveToken)
	}
}

func TestEffectiveUnderALock(t *testing.T) {
	out, _ := newMachine(t, map[string]string{
		userFile:    `{ "permissions": { "deny": ["Read(.env)"] } }`,
		managedFile: `{ "allowManagedPermissionRulesOnly": true, "permissions": { "deny": ["Read(.env)"] }, "allowedProviders": [] }`,
	}).run(0, "effective", "permissions")
	wantContains(t, out, "refuses to start", "invalid allowedProviders on line 1", "switched off by allowManagedPermissionRulesOnly")
	if _, inForce, _ := strings.Cut(out, "    Read(.env)"); !strings.Contains(strings.SplitN(inForce, "\n", 2)[0], "managed-settings.json:1") {
		t.Errorf("the managed copy of the rule is not in force:\n%s", out)
	}
}

func TestEffectiveRemarksOnValuesThatDoNotWork(t *testing.T) {
	m := newMachine(t, map[string]string{
		projectFile: `{
  "env": { "effortLevel": "high" },
  "permissions": { "allow": ["Bash(git push origin)", "Bash(make)"], "deny": ["Bash(git push *)", "Write(a)"] },
  "hooks": { "PreToolUse": [{ "matcher": "bash", "hooks": [{ "type": "command", "command": "true" }] }],
    "Stop": [{ "hooks": [{ "type": "command", "command": "./gone.sh" }] }] }
}`,
		configFile: `{"checks": {"shadowed-rule": "off"}}`,
	}).onLinux()
	out, _ := m.run(exitOK, "effective")
	wantContains(t, out, "! `effortLevel` does nothing inside `env` [setting-in-env]\n", "[shadowed-rule]", "[dead-matcher]", "[missing-script]", "blocks nothing")
	if count := strings.Count(out, " ! "); count != 5 {
		t.Errorf("%d remarks in:\n%s", count, out)
	}
}

func TestJSONEscapesWhatATerminalObeys(t *testing.T) {
	const text = `"é\u009b2J\u202e\u007f"`
	out, _ := newMachine(t, map[string]string{projectFile: `{"language": ` + text + `}`}).run(exitOK, "effective", "--format", "json")
	wantContains(t, out, `"language": `+text)
}

func TestEffectiveMasksArgumentsOfJoinedLists(t *testing.T) {
	server := func(token string) string { return `{"mcpServers": {"a": {"args": ["--token", "` + token + `"]}}}` }
	m := newMachine(t, map[string]string{userFile: server("q7Zk3mW8vT1x6R9p"), projectFile: server("p9R6x1Tv8Wm3kZ7q")})
	if out, _ := m.run(exitOK, "effective", "--format", "json"); strings.Contains(out, "q7Zk") || strings.Contains(out, "p9R6") {
		t.Errorf("a token shows in:\n%s", out)
	}
}
