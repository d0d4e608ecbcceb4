package analysis_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"settings-ls/analysis"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

// BenchmarkCheckNeighbours finds and checks a project's files on the real disk, as check does.
func BenchmarkCheckNeighbours(b *testing.B) {
	for _, each := range []int{0, 23, 200} {
		root := b.TempDir()
		files := map[string]string{".git/HEAD": "", ".claude/settings.json": `{"permissions": {"deny": ["Read(.env)"]}}`}
		for i := range each {
			files[fmt.Sprintf(".claude/skills/s%d/SKILL.md", i)] = fmt.Sprintf("---\ndescription: d\nallowed-tools: Read, Bash(make t%d *)\n---\n", i)
			files[fmt.Sprintf(".claude/agents/a%d.md", i)] = fmt.Sprintf("---\nname: a%d\ndescription: d\ntools: Read, Bash\n---\n", i)
			files[fmt.Sprintf(".claude/commands/c%d.md", i)] = "Do it.\n"
		}
		for name, text := range files {
			path := filepath.Join(root, "repo", name)
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				b.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
				b.Fatal(err)
			}
		}
		env := settings.Env{Target: target.On(target.Host), Home: filepath.Join(root, "home"), Dir: filepath.Join(root, "repo"), Isolated: true}
		b.Run(fmt.Sprint(3*each+1, " files"), func(b *testing.B) {
			for b.Loop() {
				env.FS = vfs.Glance(vfs.Disk{})
				views := (&analysis.Workspace{Env: env}).Views()
				if len(views) != 3*each+1 {
					b.Fatalf("found %d files", len(views))
				}
				for _, view := range views {
					view.Diagnostics()
				}
			}
		})
	}
}
