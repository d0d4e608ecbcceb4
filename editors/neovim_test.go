//go:build e2e

package editors_test

import (
	"path/filepath"
	"testing"
)

// The scenarios and their assertions are in testdata/neovim.lua.
func TestNeovim(t *testing.T) {
	binary := newMachine(t).install()
	script, err := filepath.Abs("testdata/neovim.lua")
	if err != nil {
		t.Fatal(err)
	}
	for _, scenario := range []string{
		"five_diagnostics", "quick_fix", "cross_file_hover", "definition", "completion", "change_on_disk",
		"attaches", "config_dir", "attach_by_hand", "front_matter", "attaches_to_neighbours",
	} {
		t.Run(scenario, func(t *testing.T) {
			m := newMachine(t)
			wantText(t, m.run(m.project, "nvim", "--clean", "--headless", "-n", "-l", script, scenario, filepath.Dir(binary)), "passed")
		})
	}
}
