package vfs

import (
	"fmt"
	"slices"
	"testing"
)

func TestRememberHoldsUntilWhatItSawChanges(t *testing.T) {
	const read, listed = "/repo/read", "/repo/listed"
	for name, test := range map[string]struct {
		change func(*Memory)
		calls  int
	}{
		"nothing":            {func(*Memory) {}, 1},
		"a file only listed": {func(m *Memory) { m.WriteFile(listed, "new", 0o644) }, 1},
		"a file read":        {func(m *Memory) { m.WriteFile(read, "new", 0o644) }, 2},
		"a mode":             {func(m *Memory) { m.WriteFile(listed, "old", 0o755) }, 2},
		"a new file":         {func(m *Memory) { m.WriteFile("/repo/other", "", 0o644) }, 2},
		"a removal":          {func(m *Memory) { m.Remove(listed) }, 2},
		"a restored file":    {func(m *Memory) { m.Restore(RealPath(m, listed)) }, 2},
	} {
		disk, unsaved := NewMemory(), NewMemory()
		disk.MkdirAll("/repo")
		unsaved.WriteFile(read, "old", 0o644)
		unsaved.WriteFile(listed, "old", 0o644)
		var heard []string
		over, calls := unsaved.Over(disk, func(path string) { heard = append(heard, path) }), 0
		describe := func(fsys FS) string {
			entries, _ := fsys.ReadDir("/repo")
			text, _ := fsys.ReadFile(read)
			return fmt.Sprint(entries, text)
		}
		ask := func() string { return Remember(over, "key", func(fsys FS) string { calls++; return describe(fsys) }) }
		ask()
		test.change(unsaved)
		heard = nil
		if got, want := ask(), describe(unsaved); got != want || calls != test.calls || !slices.Contains(heard, RealPath(over, read)) {
			t.Errorf("%s: got %q from %d calls and heard of %q; want %q from %d", name, got, calls, heard, want, test.calls)
		}
	}
}
