package vfs

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"
	"sync"
	"time"
)

// maxGrowth bounds a Cache: each keystroke in a path asks about a new one.
const maxGrowth = 4096

// coarsestClock is the longest time in which two writes can get one modification time (FAT).
const coarsestClock = 2 * time.Second

// A Cache is a file system that asks another each question once. What it
// remembers is what the analysis depends on, so it also knows what to watch.
// It is safe for concurrent use.
type Cache struct {
	under FS

	mu      sync.Mutex
	answers map[question]*answer
	// needed is how many answers there were when Stale first found any: those of one analysis.
	needed int
}

type question struct {
	operation operation
	path      string
}

type operation uint8

const (
	lstat operation = iota
	readlink
	readDir
	readFile
)

type answer struct {
	info    fs.FileInfo
	target  string
	entries []fs.DirEntry
	data    string
	err     error
	// settled is set if any later write to the file must change info.
	settled bool
}

// NewCache returns an empty cache of under.
func NewCache(under FS) *Cache { return &Cache{under: under, answers: map[question]*answer{}} }

// Lstat implements FS.
func (c *Cache) Lstat(path string) (fs.FileInfo, error) {
	a := c.lookup(question{lstat, path})
	return a.info, a.err
}

// Readlink implements FS.
func (c *Cache) Readlink(path string) (string, error) {
	a := c.lookup(question{readlink, path})
	return a.target, a.err
}

// ReadDir implements FS.
func (c *Cache) ReadDir(path string) ([]fs.DirEntry, error) {
	a := c.lookup(question{readDir, path})
	return slices.Clone(a.entries), a.err
}

// ReadFile implements FS.
func (c *Cache) ReadFile(path string) (string, error) {
	a := c.lookup(question{readFile, path})
	return a.data, a.err
}

// Stale reports whether the cache should be replaced: an answer that it holds
// is no longer true, or it has grown too much. Other calls do not wait for it.
func (c *Cache) Stale() bool {
	c.mu.Lock()
	answers := maps.Clone(c.answers)
	c.needed = cmp.Or(c.needed, len(answers))
	overgrown := len(answers) > c.needed+maxGrowth
	c.mu.Unlock()
	if overgrown {
		return true
	}
	for q, old := range answers {
		if old.settled {
			if info, err := Stat(c.under, q.path); err == nil && sameInfo(info, old.info) {
				continue
			}
		}
		current := c.ask(q)
		if !current.same(old, q.operation) {
			return true
		}
		if current.settled {
			c.remember(q, current)
		}
	}
	return false
}

func (c *Cache) lookup(q question) *answer {
	c.mu.Lock()
	a := c.answers[q]
	c.mu.Unlock()
	if a == nil {
		a = c.ask(q)
		c.remember(q, a)
	}
	return a
}

func (c *Cache) remember(q question, a *answer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.answers[q] = a
}

func (c *Cache) ask(q question) *answer {
	a := new(answer)
	switch q.operation {
	case lstat:
		a.info, a.err = c.under.Lstat(q.path)
	case readlink:
		a.target, a.err = c.under.Readlink(q.path)
	case readDir:
		a.entries, a.err = c.under.ReadDir(q.path)
	case readFile:
		// The description comes first, so that a write in between shows as a change.
		if info, err := Stat(c.under, q.path); err == nil {
			a.info, a.settled = info, time.Since(info.ModTime()) > coarsestClock
		}
		a.data, a.err = c.under.ReadFile(q.path)
	}
	return a
}

func (a *answer) same(b *answer, op operation) bool {
	if a.err != nil || b.err != nil {
		return a.err != nil && b.err != nil && a.err.Error() == b.err.Error()
	}
	switch op {
	case lstat:
		return sameInfo(a.info, b.info)
	case readlink:
		return a.target == b.target
	case readDir:
		return slices.EqualFunc(a.entries, b.entries, func(x, y fs.DirEntry) bool { return x.Name() == y.Name() && x.Type() == y.Type() })
	}
	return a.data == b.data
}

// sameInfo overlooks a folder's time and size, which change with any file in it.
func sameInfo(a, b fs.FileInfo) bool {
	return a.Mode() == b.Mode() && (a.IsDir() || a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()))
}
