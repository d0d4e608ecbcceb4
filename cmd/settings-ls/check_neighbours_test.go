package main

import (
	"strconv"
	"testing"
)

const misspeltGrant = "---\nallowed-tools: bash(make *)\n---\n"

func TestNeighboursAreCheckedHoweverTheyAreNamed(t *testing.T) {
	for path, c := range map[string]struct{ text, check string }{
		".claude/skills/s/SKILL.md": {misspeltGrant, "skipped-rule"},
		".claude/commands/a/b.md":   {misspeltGrant, "skipped-rule"},
		".claude/skills/x.md":       {misspeltGrant, "never-loads"},
		".claude/agents/a.md":       {"---\nname: a\n---\n", "never-loads"},
		".claude/.mcp.json":         {`{"mcpServers": {}}`, "never-loads"},
		".claude/hooks.json":        {`{"hooks": {}}`, "never-loads"},
		".mcp.json":                 {`{"mcpServers": {},}`, "invalid-json"},
	} {
		m := newMachine(t, map[string]string{path: c.text, ".claude/skills/s/notes.md": misspeltGrant})
		for _, args := range [][]string{nil, {"."}, {path, ".claude/skills/s/notes.md"}, {"--unsafe-fixes", "--fix", path}} {
			wantEqual(t, m.findings(exitFindings, args...), path+":"+c.check)
		}
	}
}

func TestOtherPeoplesNeighboursAreCheckedOnlyWhenNamed(t *testing.T) {
	const personal, plugin = "../home/.claude/commands/c.md", "../home/.claude/plugins/p"
	m := newMachine(t, map[string]string{
		personal: misspeltGrant, plugin + "/commands/c.md": misspeltGrant, plugin + "/.claude-plugin/plugin.json": `{"name": "p"}`,
		"../home/.claude/settings.json": `{"enabledPlugins": {"p@m": true}}`,
	})
	m.write(map[string]string{"../home/.claude/plugins/installed_plugins.json": `{"plugins": {"p@m": [{"installPath": ` + strconv.Quote(m.path(plugin)) + `}]}}`})
	wantEqual(t, m.findings(exitFindings), personal+":skipped-rule")
	wantEqual(t, m.findings(exitOK, "--isolated"))
	wantEqual(t, m.findings(exitFindings, "--isolated", personal), personal+":skipped-rule")
	wantEqual(t, m.findings(exitFindings, plugin), plugin+"/commands/c.md:skipped-rule")
}
