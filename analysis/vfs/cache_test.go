package vfs

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestCacheGoesStale(t *testing.T) {
	write := func(path, text string) error { return os.WriteFile(path, []byte(text), 0o644) }
	tests := map[string]struct {
		change func(dir, file string) error
		old    bool // the file was last written long ago
		stale  bool
	}{
		"nothing":         {change: func(string, string) error { return nil }},
		"an unread file":  {change: func(dir, _ string) error { return write(filepath.Join(dir, "other"), "") }},
		"an old file":     {change: func(_, file string) error { return write(file, "b") }, old: true, stale: true},
		"a removed file":  {change: func(_, file string) error { return os.Remove(file) }, old: true, stale: true},
		"a missing file":  {change: func(dir, _ string) error { return write(filepath.Join(dir, "missing"), "") }, stale: true},
		"a listed folder": {change: func(dir, _ string) error { return write(filepath.Join(dir, "listed", "new"), "") }, stale: true},
		"within one clock tick": {stale: true, change: func(_, file string) error {
			info, err := os.Stat(file)
			if err != nil {
				return err
			}
			return errors.Join(write(file, "b"), os.Chtimes(file, time.Time{}, info.ModTime()))
		}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			file := filepath.Join(dir, "file")
			err := errors.Join(write(file, "a"), os.Mkdir(filepath.Join(dir, "listed"), 0o755))
			if test.old {
				err = errors.Join(err, os.Chtimes(file, time.Time{}, time.Unix(1, 0)))
			}
			cache := NewCache(Disk{})
			_, _ = cache.ReadFile(file)
			_, _ = cache.Lstat(dir)
			_, _ = cache.Lstat(filepath.Join(dir, "missing"))
			_, _ = cache.ReadDir(filepath.Join(dir, "listed"))
			if err := errors.Join(err, test.change(dir, file)); err != nil {
				t.Fatal(err)
			}
			if data, _ := cache.ReadFile(file); data != "a" || cache.Stale() != test.stale {
				t.Errorf("content %q, stale %t", data, cache.Stale())
			}
		})
	}
}

func TestCacheGrowthIsBounded(t *testing.T) {
	cache := NewCache(NewMemory())
	for round, stale := range []bool{false, true} {
		for i := range maxGrowth + 1 {
			_, _ = cache.Lstat(fmt.Sprintf("/%d/%d", round, i))
		}
		if cache.Stale() != stale {
			t.Errorf("after round %d, stale is %t", round, !stale)
		}
	}
}
