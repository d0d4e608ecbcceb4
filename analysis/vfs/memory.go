package vfs

import (
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Memory is a file system in memory, optionally laid over another. It serves
// unsaved buffers, pending fixes and examples.
type Memory struct {
	under   FS
	entries map[string]*entry // by real path; nil hides what is under it
}

// NewMemory returns an empty file system.
func NewMemory() *Memory { return Overlay(nil) }

// Overlay returns a file system that shows under, except where it is changed.
func Overlay(under FS) *Memory { return &Memory{under, map[string]*entry{}} }

// WriteFile sets the content of the file that path leads to, creating its folders.
func (m *Memory) WriteFile(path string, data []byte, perm fs.FileMode) {
	m.add(RealPath(m, path), &entry{mode: perm, data: data})
}

// Symlink makes path a link to target.
func (m *Memory) Symlink(target, path string) {
	m.add(m.realParent(path), &entry{mode: fs.ModeSymlink | 0o777, data: []byte(target)})
}

// MkdirAll creates a folder and its parents.
func (m *Memory) MkdirAll(path string) {
	if !IsDir(m, path) {
		m.add(RealPath(m, path), &entry{mode: fs.ModeDir | 0o755})
	}
}

// Remove hides the file or link at path.
func (m *Memory) Remove(path string) { m.entries[m.realParent(path)] = nil }

func (m *Memory) add(path string, e *entry) {
	e.name = filepath.Base(path)
	m.entries[path] = e
	if parent := filepath.Dir(path); parent != path {
		m.MkdirAll(parent)
	}
}

// Lstat implements FS.
func (m *Memory) Lstat(path string) (fs.FileInfo, error) { return exact{m}.Lstat(m.realParent(path)) }

// Readlink implements FS.
func (m *Memory) Readlink(path string) (string, error) { return exact{m}.Readlink(m.realParent(path)) }

// ReadFile implements FS.
func (m *Memory) ReadFile(path string) ([]byte, error) {
	target, err := resolve(exact{m}, path)
	if err != nil {
		return nil, err
	}
	e, err := m.find(target)
	switch {
	case err != nil:
		return nil, err
	case e == nil:
		return m.under.ReadFile(target)
	}
	if err := checkReadable(path, e); err != nil {
		return nil, err
	}
	return e.data, nil
}

// ReadDir implements FS.
func (m *Memory) ReadDir(path string) ([]fs.DirEntry, error) {
	path = RealPath(exact{m}, path)
	e, err := m.find(path)
	if err != nil {
		return nil, err
	}
	byName := map[string]fs.DirEntry{}
	if e == nil {
		listed, err := m.under.ReadDir(path)
		if err != nil {
			return nil, err
		}
		for _, child := range listed {
			byName[child.Name()] = child
		}
	}
	for childPath, child := range m.entries {
		switch {
		case childPath == path || filepath.Dir(childPath) != path:
		case child == nil:
			delete(byName, filepath.Base(childPath))
		default:
			byName[child.name] = fs.FileInfoToDirEntry(child)
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) }), nil
}

// find returns the entry at a real path, or nil if the lower file system decides.
func (m *Memory) find(path string) (*entry, error) {
	e, changed := m.entries[path]
	if e == nil && (changed || m.under == nil) {
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	return e, nil
}

func (m *Memory) realParent(path string) string {
	return filepath.Join(RealPath(exact{m}, filepath.Dir(path)), filepath.Base(path))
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
	return string(e.data), nil
}

type entry struct {
	name string
	mode fs.FileMode
	data []byte
}

func (e *entry) Name() string       { return e.name }
func (e *entry) Size() int64        { return int64(len(e.data)) }
func (e *entry) Mode() fs.FileMode  { return e.mode }
func (e *entry) ModTime() time.Time { return time.Time{} }
func (e *entry) IsDir() bool        { return e.mode.IsDir() }
func (e *entry) Sys() any           { return nil }
