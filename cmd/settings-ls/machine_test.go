package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"settings-ls/analysis/conformance"
	"settings-ls/analysis/vfs"
)

const (
	projectFile = ".claude/settings.json"
	localFile   = ".claude/settings.local.json"
	configFile  = ".claude/settings-ls.jsonc"
	userFile    = "../home/.claude/settings.json"
	managedFile = "../policy/managed-settings.json"
)

// A machine is a project folder on disk, beside a home folder and a policy folder.
type machine struct {
	t    *testing.T
	repo string
	fs   vfs.FS
	// flags are given to every command.
	flags []string
}

func newMachine(t *testing.T, files map[string]string) *machine {
	t.Helper()
	root := vfs.RealPath(vfs.Disk{}, t.TempDir())
	m := &machine{t: t, repo: filepath.Join(root, "my repo 100%"), fs: vfs.Disk{}}
	for _, folder := range []string{".", "../home", "../policy"} {
		m.must(os.MkdirAll(m.path(folder), 0o755))
	}
	t.Setenv("HOME", m.path("../home"))
	t.Setenv("XDG_CONFIG_HOME", m.path("../home"))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_CEILING_DIRECTORIES", root)
	m.write(files)
	return m
}

// onLinux is for tests whose answers differ on Windows, where PowerShell counts too.
func (m *machine) onLinux() *machine {
	m.flags = []string{"--os", "linux"}
	return m
}

func (m *machine) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m *machine) path(name string) string { return filepath.Join(m.repo, name) }

func (m *machine) write(files map[string]string) {
	m.t.Helper()
	for name, text := range files {
		m.must(os.MkdirAll(filepath.Dir(m.path(name)), 0o755))
		m.must(os.WriteFile(m.path(name), []byte(text), 0o644))
	}
}

func (m *machine) link(target, name string) {
	m.t.Helper()
	m.must(os.MkdirAll(filepath.Dir(m.path(name)), 0o755))
	conformance.Link(m.t, target, m.path(name))
}

func (m *machine) read(name string) string {
	m.t.Helper()
	data, err := os.ReadFile(m.path(name))
	m.must(err)
	return string(data)
}

func (m *machine) git(args ...string) {
	m.t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		m.t.Skip("git is not installed")
	}
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.test"}, args...)...)
	cmd.Dir = m.repo
	if out, err := cmd.CombinedOutput(); err != nil {
		m.t.Fatalf("git %s: %v\n%s", args, err, out)
	}
}

func (m *machine) commit() {
	m.t.Helper()
	m.git("init", "-q")
	m.git("add", "-A")
	m.git("commit", "-q", "--allow-empty", "-m", "state")
}

// run runs a command that must end with the given status, and returns both its outputs.
func (m *machine) run(status int, args ...string) (stdout, stderr string) {
	m.t.Helper()
	var out, errs strings.Builder
	a := &app{
		stdin: strings.NewReader(""), stdout: &out, stderr: &errs,
		getenv: func(string) string { return "" }, home: m.path("../home"), fs: m.fs,
	}
	if got := a.run(slices.Concat([]string{"-C", m.repo, "--managed-dir", m.path("../policy")}, m.flags, args)); got != status {
		m.t.Fatalf("%s: status %d, want %d\n%s%s", args, got, status, &out, &errs)
	}
	return out.String(), errs.String()
}

// output runs a command that may end in any way, and returns all that it prints.
func (m *machine) output(stdin string, args ...string) string {
	var out strings.Builder
	a := &app{stdin: strings.NewReader(stdin), stdout: &out, stderr: &out, getenv: func(string) string { return "" }, home: m.path("../home"), fs: m.fs}
	a.run(slices.Concat([]string{"-C", m.repo, "--managed-dir", m.path("../policy")}, args))
	return out.String()
}

// findings runs check, and returns "file:check" for each finding.
func (m *machine) findings(status int, args ...string) []string {
	m.t.Helper()
	out, _ := m.run(status, append([]string{"check", "--format", "json"}, args...)...)
	var report struct {
		Diagnostics []struct{ File, Check string }
	}
	m.must(json.Unmarshal([]byte(out), &report))
	found := []string{}
	for _, d := range report.Diagnostics {
		relative, err := filepath.Rel(m.repo, d.File)
		m.must(err)
		found = append(found, filepath.ToSlash(relative)+":"+d.Check)
	}
	return found
}

func wantContains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) && !strings.Contains(filepath.ToSlash(text), part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func wantEqual(t *testing.T, got []string, want ...string) {
	t.Helper()
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
