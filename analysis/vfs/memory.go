package vfs

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// Memory is a file system in memory, optionally laid over another. It serves
// unsaved buffers, pending fixes and examples.
type Memory struct {
	under FS
	*changes
	// onRead may be nil.
	onRead func(realPath string)
	// realFolders remembers where folders lead, until one is linked or removed.
	realFolders sync.Map
	// results is where Remember keeps them. It may be nil.
	results *sync.Map
}

type changes struct {
	entries map[string]*entry // by real path; nil hides what is under it
	// layout counts all changes but those to the content of a file that is already here.
	layout int
}

// NewMemory returns an empty file system.
func NewMemory() *Memory { return Overlay(nil) }

// Overlay returns a file system that shows under, except where it is changed.
func Overlay(under FS) *Memory {
	return &Memory{under: under, changes: &changes{entries: map[string]*entry{}}}
}

// Over returns the same changes, made now or later, over a file system that does not change. onRead hears of each file that is read there.
func (m *Memory) Over(under FS, onRead func(realPath string)) *Memory {
	return &Memory{under: under, changes: m.changes, onRead: onRead, results: new(sync.Map)}
}

// WriteFile sets the content of the file that path leads to, creating its folders.
func (m *Memory) WriteFile(path, data string, perm fs.FileMode) {
	m.add(RealPath(m, path), &entry{mode: perm, data: data})
}

// Symlink makes path a link to target.
func (m *Memory) Symlink(target, path string) {
	m.add(m.realParent(path), &entry{mode: fs.ModeSymlink | 0o777, data: target})
	m.realFolders.Clear()
}

// MkdirAll creates a folder and its parents.
func (m *Memory) MkdirAll(path string) {
	if !IsDir(m, path) {
		m.add(RealPath(m, path), &entry{mode: fs.ModeDir | 0o755})
	}
}

// Remove hides the file or link at path.
func (m *Memory) Remove(path string) {
	m.entries[m.realParent(path)] = nil
	m.layout++
	m.realFolders.Clear()
}

// Restore undoes the writing of a file.
func (m *Memory) Restore(realPath string) {
	delete(m.entries, realPath)
	m.layout++
}

func (m *Memory) add(path string, e *entry) {
	old := m.entries[path]
	e.name, m.entries[path] = filepath.Base(path), e
	if old != nil && old.mode == e.mode && e.mode.IsRegular() {
		return
	}
	m.layout++
	if parent := filepath.Dir(path); parent != path {
		m.MkdirAll(parent)
	}
}

// Lstat implements FS.
func (m *Memory) Lstat(path string) (fs.FileInfo, error) { return exact{m}.Lstat(m.realParent(path)) }

// Readlink implements FS.
func (m *Memory) Readlink(path string) (string, error) { return exact{m}.Readlink(m.realParent(path)) }

// ReadFile implements FS.
func (m *Memory) ReadFile(path string) (string, error) {
	target, err := m.resolve(path)
	if err != nil {
		return "", err
	}
	if m.onRead != nil {
		m.onRead(target)
	}
	e, err := m.find(target)
	switch {
	case err != nil:
		return "", err
	case e == nil:
		return m.under.ReadFile(target)
	}
	if err := checkReadable(path, e); err != nil {
		return "", err
	}
	return e.data, nil
}

// ReadDir implements FS.
func (m *Memory) ReadDir(path string) (listed []fs.DirEntry, err error) {
	path = RealPath(m, path)
	e, err := m.find(path)
	if err == nil && e == nil {
		listed, err = m.under.ReadDir(path)
	}
	if err != nil {
		return nil, err
	}
	byName := func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) }
	prefix := strings.TrimSuffix(path, separator) + separator
	var written []fs.DirEntry
	for childPath, child := range m.entries {
		name, isBelow := strings.CutPrefix(childPath, prefix)
		if !isBelow || name == "" || strings.Contains(name, separator) {
			continue
		}
		if i, found := slices.BinarySearchFunc(listed, fs.FileInfoToDirEntry(&entry{name: name}), byName); found {
			listed = slices.Delete(listed, i, i+1)
		}
		if child != nil {
			written = append(written, fs.FileInfoToDirEntry(child))
		}
	}
	if written != nil {
		listed = append(listed, written...)
		slices.SortFunc(listed, byName)
	}
	return listed, nil
}

// find returns the entry at a real path, or nil if the lower file system decides.
func (m *Memory) find(path string) (*entry, error) {
	e, changed := m.entries[path]
	if e == nil && (changed || m.under == nil) {
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	return e, nil
}

// realParent resolves the links in all of a path but its last name.
func (m *Memory) realParent(path string) string {
	folder, name := filepath.Split(path)
	realFolder, known := m.realFolders.Load(folder)
	if !known {
		realFolder = RealPath(exact{m}, filepath.Clean(folder))
		m.realFolders.Store(folder, realFolder)
	}
	if resolved := realFolder.(string); resolved+separator != folder || name == "" || name == "." || name == ".." {
		return filepath.Join(resolved, name)
	}
	return path
}

// resolve is the function of that name, without a walk from the root for a path that ends in no link.
func (m *Memory) resolve(path string) (string, error) {
	inRealFolder := m.realParent(path)
	if info, err := (exact{m}).Lstat(inRealFolder); errors.Is(err, fs.ErrNotExist) && inRealFolder == path || err == nil && info.Mode()&fs.ModeSymlink == 0 {
		return inRealFolder, nil
	}
	return resolve(exact{m}, path)
}

// exact is a view of a Memory for paths whose folders hold no links.
type exact struct{ *Memory }

func (m exact) Lstat(path string) (fs.FileInfo, error) {
	e, err := m.find(path)
	switch {
	case err != nil:
		return nil, err
	case e == nil:
		return m.under.Lstat(path)
	}
	return e, nil
}

func (m exact) Readlink(path string) (string, error) {
	e, err := m.find(path)
	switch {
	case err != nil:
		return "", err
	case e == nil:
		return m.under.Readlink(path)
	case e.mode&fs.ModeSymlink == 0:
		return "", &fs.PathError{Op: "readlink", Path: path, Err: fs.ErrInvalid}
	}
	return e.data, nil
}

type entry struct {
	name string
	mode fs.FileMode
	data string
}

func (e *entry) Name() string       { return e.name }
func (e *entry) Size() int64        { return int64(len(e.data)) }
func (e *entry) Mode() fs.FileMode  { return e.mode }
func (e *entry) ModTime() time.Time { return time.Time{} }
func (e *entry) IsDir() bool        { return e.mode.IsDir() }
func (e *entry) Sys() any           { return nil }
