package lsp

import (
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"go.lsp.dev/uri"

	"settings-ls/analysis"
	"settings-ls/analysis/conformance"
	"settings-ls/analysis/git"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

// openProjects opens the settings of some projects, and then the user's.
func openProjects(count int) (*files, *vfs.Memory) {
	disk := vfs.NewMemory()
	f := newFiles(analysis.Workspace{Env: settings.Env{FS: disk, Target: target.On(target.Linux), Home: conformance.OnDisk("/home/dev"), Dir: conformance.OnDisk("/work")}})
	open := func(path, text string) {
		disk.WriteFile(conformance.OnDisk(path), text, 0o644)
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

	disk.WriteFile(conformance.OnDisk("/work/p2/.claude/settings.local.json"), deniesPush, 0o644)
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

func TestGitIsAskedOnceForSeveralSystems(t *testing.T) {
	f, disk := openProjects(0)
	var asked atomic.Int32
	f.machine.Git = func(string) git.State {
		asked.Add(1)
		time.Sleep(20 * time.Millisecond) // as git does, while the other systems' checks arrive
		return git.Tracked
	}
	local := conformance.OnDisk("/work/p/.claude/settings.local.json")
	disk.WriteFile(conformance.OnDisk("/home/dev/.claude/settings-ls.jsonc"), `{"targets": {"os": ["linux", "macos", "windows"]}}`, 0o644)
	disk.WriteFile(local, `{}`, 0o644)
	f.open(uri.File(local), 1, `{}`)
	if found := f.analyse(f.bufferAt(local)).found(); len(found) != 1 || found[0].Check.ID != "local-file-in-git" || asked.Load() != 1 {
		t.Errorf("git was asked %d times, for %d findings", asked.Load(), len(found))
	}
}
