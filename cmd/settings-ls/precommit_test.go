package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// TestPreCommitPattern checks each file that the hook's pattern passes, as the hook does.
func TestPreCommitPattern(t *testing.T) {
	hooks, err := os.ReadFile("../../.pre-commit-hooks.yaml")
	if err != nil {
		t.Fatal(err)
	}
	pattern := regexp.MustCompile(regexp.MustCompile(`&files '(.*)'`).FindStringSubmatch(string(hooks))[1])
	ours := []string{
		".claude/skills/a/SKILL.md", ".claude/skills/flat.md", ".claude/commands/git/c.md", "web/.claude/agents/a.md", ".claude/hooks.json", ".mcp.json",
		"policy/managed-mcp.json", "p/.claude-plugin/plugin.json", "p/hooks/hooks.json", "p/agents/a.md", "p/SKILL.md", pythonGuard,
	}
	lookalikes := []string{
		".claude/skills/a/README.md", ".claude/hooks/unused.sh", ".claude/hooks/LICENSE", ".claude/hooks/hooks.json",
		"docs/commands/run.md", "other/SKILL.md", "src/hooks/hooks.json", "src/main.js", "claude/settings.json.py",
	}
	files := map[string]string{projectFile: runsGuard}
	for _, path := range append(ours, lookalikes...) {
		if files[path] = "---\nname: a\n  b: [\n---\n"; !strings.HasSuffix(path, ".md") {
			files[path] = softGuard
		}
		if !pattern.MatchString(path) {
			t.Errorf("the pattern misses %s", path)
		}
	}
	m := newMachine(t, files)
	for _, path := range ours {
		if found := m.findings(exitFindings, "--isolated", "--fail-on=info", path); len(onlyIn(path, found)) == 0 {
			t.Errorf("%s has only %q", path, found)
		}
	}
	wantEqual(t, m.findings(exitOK, append(lookalikes, "--isolated")...))
	for _, path := range []string{"README.md", ".claude/CLAUDE.md", "package.json", ".vscode/mcp.json", "main.go"} {
		if pattern.MatchString(path) {
			t.Errorf("the pattern passes %s", path)
		}
	}
}
