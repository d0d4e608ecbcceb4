package main

import (
	"strings"
	"testing"
)

func TestClaudeVersion(t *testing.T) {
	m := newMachine(t, map[string]string{
		".claude/settings.json":     `{"attribution": false, "permissions": {"deny": ["Bash(git push *)"]}}`,
		"web/.claude/settings.json": `{"permissions": {"deny": ["Bash(git push *)"]}}`,
	}).onLinux()
	wantEqual(t, m.findings(exitOK, "."))
	wantEqual(t, m.findings(exitFindings, "--claude-version", "2.1.198", "."), ".claude/settings.json:invalid-value")

	for _, c := range []struct{ release, command, want string }{
		{"2.1.287", "/usr/bin/git push", "ask "},
		{"2.1.334", "/usr/bin/git push", "deny "},
		{"2.1.198", "(git push)", "before Claude Code 2.1.257"},
	} {
		out, _ := m.run(exitOK, "can", "-C", m.path("web"), "--mode", "default", "--claude-version", c.release, c.command)
		wantContains(t, out, c.want)
	}

	_, stderr := m.run(exitFailure, "effective", "--claude-version", "2.1")
	wantContains(t, stderr, "--claude-version", "three numbers")
	_, stderr = m.run(exitFindings, "check", "--claude-version", "2.0.0", ".")
	if strings.Count(stderr, "the answers are for 2.1.198") != 1 {
		t.Errorf("want one note, got %q", stderr)
	}
}
