package lsp

import (
	"fmt"
	"slices"
	"testing"

	"go.lsp.dev/uri"

	"settings-ls/analysis"
	"settings-ls/analysis/conformance"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

// openProjects opens the settings of some projects, and then the user's.
func openProjects(count int) (*files, *vfs.Memory) {
	disk := vfs.NewMemory()
	f := newFiles(analysis.Workspace{Env: settings.Env{FS: disk, Target: target.On(target.Linux), Home: conformance.OnDisk("/home/dev"), Dir: conformance.OnDisk("/work")}})
	open := func(path, text string) {
		disk.WriteFile(conformance.OnDisk(path), []byte(text), 0o644)
		f.open(uri.File(conformance.OnDisk(path)), 1, text)
	}
	for i := range count {
		open(fmt.Sprintf("/work/p%d/.claude/settings.json", i), allowsPush)
	}
	open("/home/dev/.claude/settings.json", `{}`)
	return f, disk
}

func TestAChangeRepeatsOnlyTheAnalysesThatItReaches(t *testing.T) {
	f, disk := openProjects(3)
	projects, user := slices.Clone(f.buffers[:3]), f.buffers[3]
	var earlier [3]*analysed
	want := func(repeated [3]bool, findings [3]int) {
		t.Helper()
		for i, b := range projects {
			a := f.analyse(b)
			if a != earlier[i] != repeated[i] || len(a.found()) != findings[i] {
				t.Errorf("project %d: repeated %t, with %d findings", i, a != earlier[i], len(a.found()))
			}
			earlier[i] = a
		}
	}
	want([3]bool{true, true, true}, [3]int{})

	f.edit(projects[0], 2, []change{{Text: `{,}`}})
	want([3]bool{true, false, false}, [3]int{1, 0, 0})

	f.edit(user, 2, []change{{Text: deniesPush}})
	want([3]bool{true, true, true}, [3]int{1, 1, 1})

	f.close(user)
	want([3]bool{true, true, true}, [3]int{1, 0, 0})

	disk.WriteFile(conformance.OnDisk("/work/p2/.claude/settings.local.json"), []byte(deniesPush), 0o644)
	f.checkDisk()
	want([3]bool{false, false, true}, [3]int{1, 0, 1})
}

func BenchmarkKeystrokeAmongProjects(b *testing.B) {
	for _, count := range []int{1, 300} {
		f, _ := openProjects(count)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				f.edit(f.buffers[0], 2, []change{{Text: fmt.Sprintf(`{"permissions": {"deny": ["Bash(make t%d)"]}}`, i)}})
				for _, open := range f.buffers {
					f.analyse(open).found()
				}
			}
		})
	}
}
