package main

import (
	"os"
	"path/filepath"
	"testing"
)

// forked returns a repository on branch work, whose branch base gained a deny rule after the fork.
func forked(t *testing.T) *machine {
	t.Helper()
	m := newMachine(t, map[string]string{projectFile: "{}"})
	m.commit()
	m.git("checkout", "-q", "-b", "base")
	m.write(map[string]string{projectFile: repaired})
	m.commit()
	m.git("checkout", "-q", "-b", "work", "HEAD~")
	m.write(map[string]string{"README": "x"})
	m.commit()
	return m
}

func (m *machine) clone(flags ...string) *machine {
	m.t.Helper()
	m.git("config", "uploadpack.allowFilter", "true")
	clone := &machine{t: m.t, repo: m.path("../clone"), fs: m.fs}
	m.must(os.Rename(m.repo, m.path("../origin")))
	m.repo = m.path("../origin")
	m.git(append([]string{"clone", "-q", "file://" + filepath.ToSlash(m.repo), clone.repo}, flags...)...)
	return clone
}

func TestDiffRanges(t *testing.T) {
	m := forked(t)
	m.wantNoLooser("base")
	m.wantLooser("base:.claude/settings.json", "base..HEAD")
	m.wantLooser("no longer denied", "base..")
	m.write(map[string]string{projectFile: permissions(`"allow": ["Bash(make *)"]`)})
	m.wantLooser(`"verdict": "looser"`, "base", "--format", "json")
	for _, spec := range []string{"base...HEAD", "base...", "...base", "..base"} {
		m.wantNoLooser(spec)
	}
	m.git("checkout", "-q", "--orphan", "other")
	m.git("commit", "-q", "-m", "unrelated")
	_, stderr := m.run(exitFailure, "diff", "base")
	wantContains(t, stderr, "no common history")
}

func TestDiffSaysHowToDeepenAShallowClone(t *testing.T) {
	m := forked(t).clone("--depth=1")
	_, stderr := m.run(exitFailure, "diff", "origin/base")
	wantContains(t, stderr, "git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'")
	m.git("fetch", "--depth=1", "origin", "+refs/heads/*:refs/remotes/origin/*")
	_, stderr = m.run(exitFailure, "diff", "origin/base")
	wantContains(t, stderr, "merge base", "git fetch --unshallow")
	m.git("fetch", "--unshallow")
	m.wantNoLooser("origin/base")
}

func TestDiffSaysHowToCompleteAPartialClone(t *testing.T) {
	m := forked(t).clone("--filter=blob:none")
	_, stderr := m.run(exitFailure, "diff", "origin/base..")
	wantContains(t, stderr, "git fetch --refetch --no-filter")
	m.git("fetch", "--refetch", "--no-filter", "--no-auto-gc")
	m.wantLooser("no longer denied", "origin/base..")
}

func TestDiffInASparseCheckout(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: guardedBy("tools/g.sh"), "tools/g.sh": "exit 2", "sub/" + projectFile: repaired})
	m.commit()
	m.write(map[string]string{"tools/g.sh": "exit 0"})
	m.commit()
	m.git("sparse-checkout", "set", ".claude")
	m.wantNoLooser()
	m.wantLooser("`tools/g.sh` differs", "HEAD~")
	m.must(os.Remove(m.path(projectFile)))
	m.wantLooser("no longer runs")
}

func TestDiffReadsTheWorkingTreeAsGitWouldCommitIt(t *testing.T) {
	for name, prepare := range map[string]func(*machine){
		"autocrlf": func(m *machine) { m.git("config", "core.autocrlf", "true") },
		"eol":      func(m *machine) { m.write(map[string]string{".gitattributes": "*.sh eol=crlf"}) },
		"ident":    func(m *machine) { m.write(map[string]string{".gitattributes": "*.sh ident"}) },
		"fileMode": func(m *machine) { m.git("config", "core.fileMode", "false") },
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t, map[string]string{projectFile: guardedBy("sh g.sh built.sh"), "g.sh": "# $Id$\nexit 2\n", ".gitignore": "built.sh"})
			m.commit()
			prepare(m)
			m.git("add", "-A")
			m.git("commit", "-q", "--allow-empty", "-m", "prepared")
			m.must(os.Remove(m.path("g.sh")))
			m.git("checkout", "g.sh")
			if m.write(map[string]string{"built.sh": ""}); name == "fileMode" {
				m.must(os.Chmod(m.path("g.sh"), 0o755))
			}
			m.wantNoLooser()
			m.write(map[string]string{"g.sh": "exit 0\r\n"})
			m.wantLooser("differs")
		})
	}
}

func TestDiffCountsTrackedFilesThatAreIgnored(t *testing.T) {
	for _, name := range []string{localFile, "node_modules/a/" + projectFile} {
		m := newMachine(t, map[string]string{".gitignore": "node_modules\n.claude\n", name: permissions(`"allow": ["Bash(make *)"]`)})
		m.commit()
		m.wantNoLooser()
		m.git("add", "-f", name)
		m.wantLooser("newly allowed")
	}
}
