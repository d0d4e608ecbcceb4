package main

import (
	"encoding/json"
	"strings"
	"testing"

	"settings-ls/analysis/report"
)

const canSettings = `{"permissions": {
  "allow": ["Bash(git *)", "Bash(npm run test:*)"],
  "ask": ["Bash(git push *)"],
  "deny": ["Read(.env)"]
}}`

func TestCanExplains(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: canSettings, localFile: `{"permissions": {},}`})
	out, _ := m.run(exitOK, "can", "Bash(git push)", "Bash(npm run test:unit && ls)")
	wantContains(t, strings.ReplaceAll(out, `\`, "/"),
		"ask     Bash(git push)\n        an ask rule matches: Bash(git push *) at .claude/settings.json:3\n",
		"matches but does not decide: allow Bash(git *) at .claude/settings.json:2\n",
		"        allow   ls\n", "needs a space after `test`", "ignores .claude/settings.local.json")
}

func TestCanAsJSON(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: canSettings})
	out, _ := m.run(exitOK, "can", "--format", "json", "--mode", "dontAsk", "Read(.env)", `{"tool_name": "Bash", "tool_input": {"command": "make"}}`)
	var answer report.Can
	m.must(json.Unmarshal([]byte(out), &answer))
	if r := answer.Results[0]; r.Decision != "deny" || *r.Rule != "Read(.env)" || *r.File != m.path(projectFile) || *r.Line != 4 {
		t.Errorf("got %s", out)
	}
	if r := answer.Results[1]; r.Decision != "deny" || r.Rule != nil {
		t.Errorf("got %s", out)
	}
	wantContains(t, out, `"parts": []`)
}

func TestCanHonoursALockOnTheMode(t *testing.T) {
	m := newMachine(t, map[string]string{managedFile: `{"permissions": {"disableBypassPermissionsMode": "disable"}}`})
	out, _ := m.run(exitOK, "can", "--mode", "bypassPermissions", "Bash(make)")
	wantContains(t, out, "classifier decides", "rules out bypassPermissions mode, so the calls were judged in auto mode")
}

func TestCanPrintsNoSecretOrEscape(t *testing.T) {
	const token = "Zk3fakeQ8vT1mW6xR9pL2nB7cD4hJ0sY"
	command := `curl -H 'Authorization: Bearer ` + token + `' a.test`
	m := newMachine(t, map[string]string{projectFile: `{"permissions": {"allow": ["Bash(` + command + `)"]}}`})
	calls := []string{"Bash(" + command + " | cat \x1b[2J > /srv/" + token + ")", `{"tool_name": "mcp__s__t", "tool_input": {"api_key": "` + token + `"}}`}
	for _, format := range []string{"text", "json"} {
		if out, _ := m.run(exitOK, append([]string{"can", "--format", format}, calls...)...); strings.Contains(out, token) || strings.Contains(out, "\x1b") {
			t.Errorf("%s: %q", format, out)
		}
	}
	out, _ := m.run(exitOK, "can", "--show-secrets", calls[0])
	wantContains(t, out, token)
}

func TestCanReadsStandardInput(t *testing.T) {
	calls, err := (&app{stdin: strings.NewReader("\ufeffBash(ls)\r\n\r\nRead(a)\r\n")}).readCalls([]string{"mcp__s__t", "-"})
	if err != nil || len(calls) != 3 || calls[2].String() != "Read(a)" {
		t.Errorf("got %v, %v", calls, err)
	}
	if _, err = (&app{stdin: strings.NewReader("git push\nRaed(a)\n")}).readCalls([]string{"-"}); err == nil || !strings.HasPrefix(err.Error(), "line 2: Raed(a): no such tool") {
		t.Errorf("got %v", err)
	}
}

func TestCanMasksARuleQuotedInANearMiss(t *testing.T) {
	const token = "q7Zk3mW8vT1x6R9p"
	m := newMachine(t, map[string]string{localFile: permissions(`"allow": ["Bash(deploy --token ` + token + `:*)"]`)})
	out, _ := m.run(exitOK, "can", "Bash(deploy --token "+token+"x)")
	wantContains(t, out, "needs a space after `[redacted]`")
}
