package analysis

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// spawn runs hooks. Only the command line can import it, so no editor request starts a process.
const spawn = "cmd/settings-ls/internal/spawn"

// floors lists the packages from the top down. One may import only those on a lower floor.
var floors = [][]string{
	{"cmd/settings-ls"},
	{"lsp", spawn, "cmd/settings-ls/internal/memory"},
	{"analysis/ide"},
	{"analysis/report"},
	{"analysis/audit", "analysis/tidy"},
	{"analysis"},
	{"analysis/lint/checks"},
	{"analysis/lint/configuration"},
	{"analysis/lint/files", "analysis/lint/values", "analysis/lint/rules", "analysis/lint/hooks", "analysis/lint/env", "analysis/lint/sandbox"},
	{"analysis/lint"},
	{"analysis/diff"},
	{"analysis/project"},
	{"analysis/config"},
	{"analysis/settings"},
	{"analysis/hook"},
	{"analysis/permission"},
	{"analysis/display", "analysis/script"},
	{"analysis/target", "analysis/shell", "analysis/powershell", "analysis/secret", "analysis/git", "analysis/frontmatter", "analysis/device"},
	{"analysis/jsonc", "analysis/vfs", "schema/constraint", "schema/preload"},
	{"analysis/source", "analysis/lazy", "analysis/parallel", "schema"},
}

// confined names the only packages that may import something: the host's paths and disk are not the target's.
var confined = map[string][]string{
	"path/filepath":          {"cmd/settings-ls", "lsp", "analysis", "analysis/report", "analysis/diff", "analysis/config", "analysis/settings", "analysis/git", "analysis/vfs", spawn},
	"os":                     {"cmd/settings-ls", "analysis/git", "analysis/vfs", spawn},
	"os/exec":                {"analysis/git", spawn},
	"github.com/spf13/cobra": {"cmd/settings-ls"},
	"go.yaml.in/yaml/v4":     {"analysis/frontmatter"},
	"go.lsp.dev/protocol":    {"lsp"},

	"github.com/santhosh-tekuri/jsonschema/v5": {"schema/constraint"}, // see package preload
}

func TestImportsGoDown(t *testing.T) {
	floorOf := func(name string) int {
		return slices.IndexFunc(floors, func(floor []string) bool { return slices.Contains(floor, name) })
	}
	seen := 0
	err := filepath.WalkDir("..", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || dir == ".." {
			return err
		}
		name := filepath.ToSlash(dir[len("../"):])
		if name[0] == '.' || slices.Contains([]string{"testdata", "editors", "conformance"}, entry.Name()) {
			return fs.SkipDir // these serve the tests
		}
		pkg, _ := build.ImportDir(dir, 0) // a folder without Go files imports nothing
		if len(pkg.GoFiles) == 0 {
			return nil
		}
		if seen++; floorOf(name) < 0 {
			t.Errorf("%s is on no floor", name)
		}
		for _, path := range pkg.Imports {
			if below, ours := strings.CutPrefix(path, "settings-ls/"); ours && floorOf(below) <= floorOf(name) || confined[path] != nil && !slices.Contains(confined[path], name) {
				t.Errorf("%s imports %s", name, path)
			}
		}
		return nil
	})
	if want := len(slices.Concat(floors...)); err != nil || seen != want {
		t.Errorf("found %d of %d packages: %v", seen, want, err)
	}
}
