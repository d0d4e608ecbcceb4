package main

import (
	"os"
	"runtime"
	"testing"

	"settings-ls/analysis/vfs"
)

func TestFixWritesUserAndManagedFilesOnlyWhenNamed(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: broken, userFile: broken, managedFile: broken})
	_, stderr := m.run(exitFindings, "check", "--fix")
	wantContains(t, stderr, "Claude Code now loads this file, with its 1 deny rule")
	m.run(exitFindings, "check", "--fix", "../home", "../policy")
	wantEqual(t, []string{m.read(projectFile), m.read(userFile), m.read(managedFile)}, repaired, broken, broken)
	m.run(exitOK, "check", "--fix", userFile, managedFile)
	wantEqual(t, []string{m.read(userFile), m.read(managedFile)}, repaired, repaired)
}

func TestDiffAndUnsafeFixes(t *testing.T) {
	stray := ";\n" + repaired
	m := newMachine(t, map[string]string{projectFile: stray})
	m.run(exitFindings, "check", "--fix")
	out, _ := m.run(exitFindings, "check", "--diff", "--unsafe-fixes")
	wantContains(t, out, "--- a/.claude/settings.json", "\n-;\n")
	wantEqual(t, []string{m.read(projectFile)}, stray)
	m.run(exitOK, "check", "--fix", "--unsafe-fixes")
	wantEqual(t, []string{m.read(projectFile)}, repaired)
}

func TestFixKeepsLinksAndModes(t *testing.T) {
	m := newMachine(t, map[string]string{"config/claude.json": broken, "../dotfiles/claude.json": broken})
	m.link("../config/claude.json", projectFile)
	m.link("../../dotfiles/claude.json", userFile)
	m.must(os.Chmod(m.path("config/claude.json"), 0o640))
	m.run(exitOK, "check", "--fix", projectFile, userFile)
	wantEqual(t, []string{m.read("config/claude.json"), m.read("../dotfiles/claude.json")}, repaired, repaired)
	if info, _ := os.Stat(m.path(projectFile)); info.Mode().Perm() != 0o640 && runtime.GOOS != "windows" {
		t.Errorf("the mode is now %v", info.Mode())
	}
}

func TestAClonedRepositoryCannotAimTheFix(t *testing.T) {
	for _, victim := range []string{"../other/settings.json", userFile, "notes.txt", "package.json"} {
		m := newMachine(t, map[string]string{victim: broken})
		m.link("../"+victim, projectFile)
		m.commit()
		for _, path := range []string{".", projectFile} {
			_, stderr := m.run(exitFailure, "check", "--fix", path)
			wantContains(t, stderr, "is not fixed: it is a link")
		}
		wantEqual(t, []string{m.read(victim)}, broken)
	}
	m := newMachine(t, map[string]string{"tsconfig.json": broken, configFile: `{"layers": {"*.json": "project"}}`})
	m.run(exitFindings, "check", "--fix", ".")
	wantEqual(t, []string{m.read("tsconfig.json")}, broken)
}

func TestNothingInGitsConfigurationRuns(t *testing.T) {
	m := newMachine(t, map[string]string{localFile: repaired, projectFile: repaired, ".gitattributes": "* filter=x diff=x\n"})
	m.commit()
	for _, key := range []string{"core.fsmonitor", "core.pager", "filter.x.clean", "filter.x.smudge", "diff.x.textconv", "diff.external"} {
		m.git("config", key, "touch ran; false")
	}
	m.write(map[string]string{projectFile: repaired + "\n"})
	m.run(exitFindings, "check", ".")
	if _, err := os.Stat(m.path("ran")); err == nil {
		t.Error("a command from the repository's configuration ran")
	}
}

// savedMeanwhile is a disk on which someone saves a file right after its first reading.
type savedMeanwhile struct {
	vfs.Disk
	path string
	save func()
}

func (s *savedMeanwhile) ReadFile(path string) (string, error) {
	data, err := s.Disk.ReadFile(path)
	if path == s.path {
		s.path = ""
		s.save()
	}
	return data, err
}

func TestFixRefusesAFileThatChanged(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: broken})
	m.fs = &savedMeanwhile{path: m.path(projectFile), save: func() { m.write(map[string]string{projectFile: "{}"}) }}
	_, stderr := m.run(exitFailure, "check", "--fix")
	wantContains(t, stderr, "changed while it was being checked")
	wantEqual(t, []string{m.read(projectFile)}, "{}")
}
