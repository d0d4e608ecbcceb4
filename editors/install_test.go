//go:build e2e

package editors_test

import (
	"os"
	"path/filepath"
	"testing"
)

func TestInstall(t *testing.T) {
	m := newMachine(t)
	binary := m.install()

	// pre-commit builds every main package on each user's machine.
	if programs, err := os.ReadDir(filepath.Dir(binary)); err != nil || len(programs) != 1 {
		t.Errorf("go install ./... built %v (%v), want settings-ls alone", programs, err)
	}

	if err := os.RemoveAll(filepath.Join(m.root, "clone")); err != nil {
		t.Fatal(err)
	}
	output, passed := m.try(m.project, binary, "check", "--isolated")
	if passed {
		t.Error("the demo project passes")
	}
	wantText(t, output, ".claude/settings.json:14:", "[invalid-json]")

	// Bash's own script needs the bash-completion package; fish can print its candidates.
	complete := func(line string) string {
		return m.run(m.project, "fish", "--no-config", "-c", `settings-ls completion fish | source; complete --do-complete $argv[1]`, line)
	}
	wantText(t, complete("settings-ls ch"), "check")
	wantText(t, complete("settings-ls check --format "), "github", "sarif")
}
