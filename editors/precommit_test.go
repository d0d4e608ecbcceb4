//go:build e2e

package editors_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The steps share one repository, since pre-commit builds the hook once for it.
func TestPreCommit(t *testing.T) {
	const (
		settingsFile = "project/.claude/settings.json"
		good         = "{\n  \"permissions\": {\n    \"deny\": [\"Read(./.env)\"]\n  }\n}\n"
		bad          = "{\n  \"permissions\": {\n    \"deny\": [\"Read(./.env)\",]\n  }\n}\n"
	)
	m := newMachine(t)
	origin := m.publish()
	revision := strings.TrimSpace(m.run(origin, "git", "rev-parse", "HEAD"))
	useHook := func(id string) {
		m.write("project/.pre-commit-config.yaml",
			fmt.Sprintf("repos:\n- repo: file://%s\n  rev: %s\n  hooks:\n  - id: %s\n", origin, revision, id))
	}
	commit := func(step string, wantAccepted bool, wantOutput ...string) {
		t.Helper()
		m.run(m.project, "git", "add", "--all")
		output, accepted := m.try(m.project, "git", "commit", "-m", step)
		if accepted != wantAccepted {
			t.Fatalf("%s: accepted = %v, want %v:\n%s", step, accepted, wantAccepted, output)
		}
		wantText(t, output, wantOutput...)
	}
	m.run(m.project, "git", "init", "-q")
	useHook("settings-ls")
	m.run(m.project, "pre-commit", "install")

	m.write(settingsFile, bad)
	commit("a trailing comma", false, ".claude/settings.json:3:", "[invalid-json]")

	m.write(settingsFile, good)
	commit("a good file", true, "Passed")

	m.write("project/.vscode/settings.json", bad)
	m.write("project/package.json", bad)
	commit("other JSON", true, "no files to check")

	m.write("project/.claude/settings-ls.jsonc", `{"expect": {"deny": ["Bash(git push)"]}}`)
	m.write("home/.claude/settings.json", `{"permissions": {"deny": ["Bash(git push *)"]}}`)
	commit("an expectation that only the committer's own file meets", false, "settings-ls.jsonc:1:", "git push")

	m.write("project/.claude/settings-ls.jsonc", `{"expect": {"deny": ["Read(.env)"]}}`)
	commit("an expectation that holds", true, "Passed")

	m.write(settingsFile, `{"permissions": {"allow": ["Bash"]}}`)
	m.write("project/.claude/settings-ls.jsonc", `{"checks": {"bare-bash": "off"}}`)
	commit("a finding that is switched off", true, "Passed")

	m.write("project/.claude/settings-ls.jsonc", `{}`)
	commit("switching it on again", false, "[bare-bash]")

	m.write(settingsFile, `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "sh \"$CLAUDE_PROJECT_DIR\"/tools/guard.sh"}]}]}}`)
	for _, name := range []string{"tools/guard.sh", "tools/build.py", ".claude/skills/ship/README.md", "docs/agents/a.md"} {
		m.write("project/"+name, "true\n")
	}
	commit("a sound script, and files that only look like ours", true, "Passed")

	m.write("project/tools/guard.sh", `echo "$CLAUDE_TOOL_INPUT" | grep -q rm && exit 2`)
	m.write("project/.claude/skills/ship/SKILL.md", "---\nallowed-tools: Raed\n---\n")
	commit("a script and a skill", false, "tools/guard.sh:1:", "SKILL.md:2:")

	m.write("project/tools/guard.sh", "true\n")
	m.write("project/.claude/skills/ship/SKILL.md", "Do it.\n")
	useHook("settings-ls-fix")
	m.write(settingsFile, bad)
	commit("a trailing comma, with the fix hook", false, "files were modified by this hook")
	if fixed, err := os.ReadFile(filepath.Join(m.root, settingsFile)); err != nil || string(fixed) != good {
		t.Fatalf("the fix hook left %q (%v), want %q", fixed, err, good)
	}
	commit("the fixed file", true)

	useHook("settings-ls\n    files: ^claude/settings\\.json$\n    args: [--as=user]")
	m.write("project/claude/settings.json", bad)
	commit("a user file in dotfiles", false, "claude/settings.json:3:", "[invalid-json]")
}
