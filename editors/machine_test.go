//go:build e2e

// Package editors_test drives the built binary from the real programs that use it.
// A program that is missing fails its test: .ci/run installs them all.
package editors_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A machine is a scratch home folder, with a copy of the demo project beside it.
type machine struct {
	t                   *testing.T
	root, home, project string
	env                 []string
}

func newMachine(t *testing.T) *machine {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	m := &machine{t: t, root: root, home: filepath.Join(root, "home"), project: filepath.Join(root, "project")}
	if err := os.CopyFS(m.project, os.DirFS("../testdata/demo")); err != nil {
		t.Fatal(err)
	}
	m.write("home/.gitconfig", "[user]\nname = Test\nemail = test@example.invalid\n")

	// Go keeps its caches, and so needs no network.
	caches, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	buildCache, moduleCache, _ := strings.Cut(strings.TrimSpace(string(caches)), "\n")
	m.env = []string{
		"HOME=" + m.home, "LANG=C.UTF-8", "GIT_CONFIG_NOSYSTEM=1",
		"PATH=" + filepath.Join(root, "bin") + string(filepath.ListSeparator) + os.Getenv("PATH"),
		"GOCACHE=" + buildCache, "GOMODCACHE=" + moduleCache, "GOPROXY=off", "GOFLAGS=-trimpath",
	}
	return m
}

// write creates a file, given its path under the machine's root.
func (m *machine) write(path, text string) {
	m.t.Helper()
	path = filepath.Join(m.root, path)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		m.t.Fatal(err)
	}
}

// try runs a program in dir, and returns its output and whether it succeeded.
func (m *machine) try(dir, program string, args ...string) (string, bool) {
	m.t.Helper()
	output, status := m.status(dir, program, args...)
	return output, status == 0
}

// status is try with the exit status.
func (m *machine) status(dir, program string, args ...string) (string, int) {
	m.t.Helper()
	ctx, cancel := context.WithTimeout(m.t.Context(), 8*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = dir, m.env, 10*time.Second
	output, err := cmd.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || !exit.Exited()) {
		m.t.Fatalf("%s: %v\n%s", cmd, err, output)
	}
	return string(output), cmd.ProcessState.ExitCode()
}

// run is try for a program that must succeed.
func (m *machine) run(dir, program string, args ...string) string {
	m.t.Helper()
	output, ok := m.try(dir, program, args...)
	if !ok {
		m.t.Fatalf("%s %s failed:\n%s", program, strings.Join(args, " "), output)
	}
	return output
}

// publish commits the working tree's sources to a new repository, and returns its path.
func (m *machine) publish() string {
	m.t.Helper()
	checkout, err := filepath.Abs("..")
	if err != nil {
		m.t.Fatal(err)
	}
	repository := filepath.Join(m.root, "origin")
	m.run(m.root, "git", "init", "-q", repository)
	m.run(checkout, "git", "--git-dir", filepath.Join(repository, ".git"), "--work-tree", checkout, "add", "--all")
	m.run(repository, "git", "commit", "-qm", "Publish")
	return repository
}

// install puts settings-ls on the machine's PATH as a user would, from a clone, and returns its path.
func (m *machine) install() string {
	m.t.Helper()
	m.run(m.root, "git", "clone", "-q", m.publish(), "clone")
	m.run(filepath.Join(m.root, "clone"), "env", "GOBIN="+filepath.Join(m.root, "bin"), "go", "install", "./...")
	return filepath.Join(m.root, "bin", "settings-ls")
}

func wantText(t *testing.T, output string, wanted ...string) {
	t.Helper()
	for _, text := range wanted {
		if !strings.Contains(output, text) {
			t.Errorf("%q is missing from:\n%s", text, output)
		}
	}
}
