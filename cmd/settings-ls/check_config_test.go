package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"settings-ls/analysis/vfs"
)

const expectation = `{"expect": {"deny": ["Read(.env)"]}}`

// wantReported checks that each way to run check gives just this finding, and that --no-config does not.
func (m *machine) wantReported(path, check string) {
	m.t.Helper()
	for _, args := range [][]string{nil, {"."}, {projectFile}, {path}, {"--fix"}} {
		wantEqual(m.t, m.findings(exitFindings, args...), path+":"+check)
	}
	wantEqual(m.t, m.findings(exitOK, "--no-config", ".", projectFile))
}

func TestAStrayConfigurationIsReported(t *testing.T) {
	for _, path := range []string{
		".claude/settings-ls.json", ".claude/.settings-ls.jsonc", ".claude/settings_ls.jsonc", ".claude/Settings-LS.JSON", ".claude/settings-ls.jsonc.txt",
		".claude/settings-ls.yaml", ".claude/hooks/settings-ls.jsonc", "settings-ls.jsonc", "settings-ls.json", ".settings-lsrc",
		"../home/.claude/settings-ls.json", "../home/.settings-ls.jsonc",
		".config/settings-ls.jsonc", ".github/settings-ls.jsonc", "../home/.config/settings-ls.jsonc",
	} {
		m := newMachine(t, map[string]string{projectFile: repaired, path: expectation})
		m.wantReported(path, "stray-config")
		wantEqual(t, m.findings(exitOK, "--no-config", path))
	}
	m := newMachine(t, map[string]string{"a/b/settings-ls.yml": "expect:\n  deny: []\n"})
	wantEqual(t, m.findings(exitFindings, "."), "a/b/settings-ls.yml:stray-config")
}

func TestAnUnreadableConfigurationIsReported(t *testing.T) {
	for _, path := range []string{configFile, "../home/" + configFile} {
		m := newMachine(t, map[string]string{projectFile: repaired})
		m.link("gone.jsonc", path)
		m.wantReported(path, "invalid-config")
		m.must(os.Remove(m.path(path)))
		m.must(os.Mkdir(m.path(path), 0o755))
		m.wantReported(path, "invalid-config")
	}
}

func TestOtherFilesOfOurNameAreLeftAlone(t *testing.T) {
	m := newMachine(t, map[string]string{
		projectFile: repaired, "settings-ls": "\x7fELF", ".claude/settings-ls": "#!/bin/sh\n", ".claude/settings-ls.md": expectation,
		"settings-ls.lua": "checks = {}", "settings-ls.json": `{"diagnostics": []}`, "tools/settings-ls/main.go": "",
		".github/workflows/settings-ls.yml": "permissions:\n  checks: write\n", "shared/settings-ls.jsonc": expectation, "a/settings-ls.jsonc": "{}",
	})
	m.link("../shared/settings-ls.jsonc", configFile)
	m.link("../../a/settings-ls.jsonc", "b/"+configFile)
	for _, args := range [][]string{nil, {"."}, {projectFile}, {"shared/settings-ls.jsonc"}} {
		wantEqual(t, m.findings(exitOK, args...))
	}
}

// A recordingDisk notes each path that it is asked about.
type recordingDisk struct {
	vfs.Disk
	paths sync.Map
}

func (d *recordingDisk) note(path string) string { d.paths.Store(path, true); return path }

func (d *recordingDisk) Lstat(path string) (fs.FileInfo, error) { return d.Disk.Lstat(d.note(path)) }
func (d *recordingDisk) Readlink(path string) (string, error)   { return d.Disk.Readlink(d.note(path)) }
func (d *recordingDisk) ReadFile(path string) (string, error)   { return d.Disk.ReadFile(d.note(path)) }
func (d *recordingDisk) ReadDir(path string) ([]fs.DirEntry, error) {
	return d.Disk.ReadDir(d.note(path))
}

func TestIsolatedReadsNothingOfTheUsers(t *testing.T) {
	const settings = `{
		"permissions": {"allow": ["Read(~/notes/**)"], "deny": ["Agent(explore)", "Edit(~/notes/a)"], "additionalDirectories": ["~/notes", "../notes"]},
		"sandbox": {"enabled": true, "filesystem": {"allowWrite": ["~/notes"]}},
		"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "~/hook.sh"}, {"type": "command", "command": "$CLAUDE_PROJECT_DIR/linked.sh"}]}]}
	}`
	const project = "../home/project/"
	for _, start := range []string{project, "../home"} {
		m := newMachine(t, map[string]string{
			project + projectFile: settings, project + localFile: settings, project + configFile: `{"expect": {"allow": ["Skill(u)", "Skill(c)"]}}`,
		})
		m.link("../hook.sh", project+"linked.sh")
		m.git("init", "-q", m.path(project))
		disk := &recordingDisk{}
		m.fs = disk
		outputs := func() (all []string) {
			for _, args := range [][]string{{"check"}, {"check", "."}, {"effective"}, {"can", "Skill(u)", "Read(~/notes/a)", "Edit(~/notes/b)"}} {
				var out strings.Builder
				a := &app{stdout: &out, stderr: &out, getenv: func(string) string { return m.path("../config") }, home: m.path("../home"), fs: disk}
				a.run(append(args, "--isolated", "-C", m.path(start)))
				all = append(all, out.String())
			}
			return all
		}
		before := outputs()
		personal := map[string]string{}
		for _, folder := range []string{"../home/.claude/", "../config/"} {
			for _, name := range []string{"settings.json", "settings.local.json", "settings-ls.jsonc", "settings-ls.json", "skills/u/SKILL.md", "commands/c.md", "agents/explore.md"} {
				personal[folder+name] = broken
			}
		}
		if start == project {
			personal["../home/hook.sh"], personal["../home/notes/a"] = "exit 1", ""
			personal["../home/git/ignore"] = "settings.local.json"
		}
		m.write(personal)
		wantEqual(t, outputs(), before...)
		for name := range personal {
			for _, path := range []string{m.path(name), filepath.Dir(m.path(name))} {
				if _, asked := disk.paths.Load(path); asked && path != m.path("../home") {
					t.Errorf("started in %s, it looked at %s", start, path)
				}
			}
		}
	}
}

func TestIsolatedChecksAUsersFileThatIsNamed(t *testing.T) {
	for name, check := range map[string]string{projectFile: "invalid-json", localFile: "invalid-json", configFile: "invalid-config"} {
		m := newMachine(t, map[string]string{"../home/" + name: broken})
		wantContains(t, strings.Join(m.findings(exitFindings, "--isolated", "../home/"+name), " "), name+":"+check)
	}
}
