package main

import (
	"cmp"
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

func TestDiffSeesASubmoduleMoveThatIsOnlyNamed(t *testing.T) {
	type files = map[string]string
	marketplace := func(source string) files {
		return files{projectFile: `{"extraKnownMarketplaces": {"m": {"source": ` + source + `}}}`}
	}
	for name, test := range map[string]struct {
		files      files
		link, flag string
	}{
		"by a pattern":             {files: files{projectFile: guardedBy("for f in vendor/*.sh; do sh $f; done")}},
		"with a variable":          {files: files{projectFile: guardedBy("sh bin/g.sh a"), "bin/g.sh": `exec sh "$ROOT/vendor/$1.sh"`}},
		"in a data file":           {files: files{projectFile: guardedBy("pre-commit run"), ".pre-commit-config.yaml": "entry: vendor/a.sh"}},
		"by a pattern, for a link": {files: files{projectFile: guardedBy("sh checks/*.sh")}, link: "checks/a.sh"},
		"in data, for a link":      {files: files{projectFile: guardedBy("lefthook run x"), "lefthook.yml": "run: checks/a.sh"}, link: "checks/a.sh"},
		"under layers":             {files: files{".claude/settings-ls.jsonc": `{"layers": {"vendor/*.json": "user"}}`}},
		"as the policy":            {flag: "--managed-dir=vendor"},
		"as a marketplace":         {files: marketplace(`{"source": "directory", "path": "./vendor"}`)},
		"as a marketplace's file":  {files: marketplace(`{"source": "file", "path": "vendor/m.json"}`)},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t, test.files)
			m.write(files{"vendor/a.sh": "exit 2"})
			m.submodule("vendor")
			if test.link != "" {
				m.linkTo("vendor/a.sh", test.link)
			}
			m.commit()
			m.wantNoLooser(strings.Fields(test.flag)...)
			m.submodule("vendor")
			m.wantLooser("`"+cmp.Or(test.link, "vendor")+"`", strings.Fields(test.flag)...)
		})
	}
}

func TestDiffComparesSkillsThatComeAndGoBehindALink(t *testing.T) {
	const skill = ".agents/skills/a/SKILL.md"
	m := newMachine(t, map[string]string{skill: ""})
	m.linkTo(".agents/skills", ".claude/skills")
	m.commit()
	m.must(os.RemoveAll(m.path(".agents")))
	m.wantNoLooser()
	m.commit()
	m.write(map[string]string{skill: ""})
	m.wantNoLooser()
	m.write(map[string]string{skill: "---\nallowed-tools: Bash\n---\n"})
	m.wantLooser("added allow rule `Bash`")
}

func TestDiffPassesANestedWorktree(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: guardedBy(`git worktree add ".claude/worktrees/$name"`)})
	m.commit()
	m.git("worktree", "add", ".claude/worktrees/a")
	m.wantNoLooser()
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
	m.write(map[string]string{"app/" + projectFile: guardedBy("pre-commit run"), ".pre-commit-config.yaml": "exclude: vendor/lib"})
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
