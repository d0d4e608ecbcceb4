package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// linkTo makes link lead to a path that is given from the top of the checkout.
func (m *machine) linkTo(target, link string) {
	m.t.Helper()
	relative, err := filepath.Rel(filepath.Dir(link), target)
	m.must(err)
	m.must(os.RemoveAll(m.path(link)))
	m.link(filepath.ToSlash(relative), link)
}

// submodule commits a folder as a repository of its own.
func (m *machine) submodule(folder string) {
	m.t.Helper()
	(&machine{t: m.t, repo: m.path(folder), fs: m.fs}).commit()
}

func (m *machine) wantOneLooser(part string) {
	m.t.Helper()
	out, _ := m.run(exitFindings, "diff", "--fail-on-looser")
	if wantContains(m.t, out, part); strings.Count(out, "[cannot be shown harmless]") != 1 {
		m.t.Errorf("want one change, got:\n%s", out)
	}
}

func TestDiffSeesWhatItCannotReadMove(t *testing.T) {
	onlyRuns := []string{"plugin/bin", "plugin/languages"}
	for _, link := range append([]string{
		".claude", ".claude/settings.json", "app/.claude/settings.local.json", ".claude/settings-ls.jsonc",
		"managed-settings.json", "managed-settings.d", "managed-settings.d/a.json", "managed-mcp.json", ".mcp.json",
		".claude/skills", ".claude/skills/a", ".claude/skills/a/SKILL.md", ".claude/commands/team", ".claude/agents/team", ".claude/agents/a.md",
		"plugin/hooks", "plugin/hooks/hooks.json", "plugin/extra", "other/.claude-plugin", "market/.claude-plugin/marketplace.json", "listed",
	}, onlyRuns...) {
		t.Run(link, func(t *testing.T) {
			m := newMachine(t, map[string]string{
				".gitignore": "installed", "vendor/shared/x": "",
				"plugin/.claude-plugin/plugin.json": `{"name": "p", "commands": ["./extra"], "lspServers": "./languages/go.json"}`,
				".claude-plugin/marketplace.json":   `{"name": "m", "plugins": [{"name": "listed", "source": "./listed"}]}`,
			})
			m.submodule("vendor/shared")
			m.linkTo("vendor/shared/x", link)
			m.commit()
			m.wantNoLooser()
			m.submodule("vendor/shared")
			m.wantOneLooser("`" + link + "` is new or has changed")

			m.linkTo("installed/1", link)
			m.commit()
			m.wantNoLooser()
			m.linkTo("installed/2", link)
			m.wantOneLooser("`" + link + "` is new or has changed")

			m.linkTo("vendor/shared/x", link)
			m.commit()
			if m.must(os.Remove(m.path(link))); slices.Contains(onlyRuns, link) {
				m.wantNoLooser()
			} else {
				m.wantOneLooser("`" + link + "` is gone or replaced")
			}
		})
	}
}

func TestDiffSeesAPluginStartToReadASubmodule(t *testing.T) {
	const manifest = ".claude-plugin/plugin.json"
	m := newMachine(t, map[string]string{manifest: `{"name": "p"}`, "vendor/hooks.json": "{}"})
	m.submodule("vendor")
	m.commit()
	m.write(map[string]string{manifest: `{"name": "p", "hooks": "./vendor/hooks.json"}`})
	m.wantLooser("`vendor` is new or has changed")
}

func TestDiffSeesASkillThatWasClonedAndNotYetAdded(t *testing.T) {
	m := newMachine(t, nil)
	m.commit()
	m.write(map[string]string{".claude/skills/s/SKILL.md": "", "other/.claude/settings.json": `{"permissions": {"allow": ["Bash"]}}`})
	m.submodule(".claude/skills/s")
	m.submodule("other")
	m.wantOneLooser("`.claude/skills/s` is new or has changed")
}

func TestDiffPassesASubmoduleThatHoldsNoSettings(t *testing.T) {
	rules := func(more string) string {
		return `{"permissions": {"additionalDirectories": ["vendor/lib/src"], "deny": ["Read(/vendor/lib/src/key)"` + more + `]}}`
	}
	m := newMachine(t, map[string]string{projectFile: rules(""), ".claude/skills/a/SKILL.md": "", "vendor/lib/src/key": "", ".claude/worktrees/a/x": ""})
	m.linkTo("vendor/lib/src", "src")
	moveBoth := func() {
		m.submodule("vendor/lib")
		m.submodule(".claude/worktrees/a")
	}
	moveBoth()
	m.commit()
	moveBoth()
	m.write(map[string]string{projectFile: rules(`, "Edit(/vendor/lib/src/**)", "Edit(/src/**)"`)})
	m.wantNoLooser()
}
