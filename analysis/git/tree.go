package git

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"settings-ls/analysis/vfs"
)

// A Tree is the disk with one state of a checkout at Root: a commit, or the working
// tree as "git add -A" would commit it. Content is read when it is asked for.
type Tree struct {
	vfs.FS
	Root string
	// Paths are those of the files, links and submodules. The working tree's include deleted ones.
	Paths []string

	disk     vfs.FS
	entries  map[string]*entry
	children map[string][]string
	working  *workingTree // nil for a commit

	mu      sync.Mutex
	objects *objectReader
	err     error
	crossed map[string]bool
}

func newTree(disk vfs.FS, root string) *Tree {
	t := &Tree{Root: root, disk: disk, children: map[string][]string{}, crossed: map[string]bool{}}
	t.FS = vfs.Overlay(linkFree{t}) // which follows the links
	return t
}

// An entry is a file as git records it.
type entry struct {
	name string
	mode fs.FileMode
	// id is the object's; it is empty for a folder and an untracked file.
	id string
	// onDisk is set if the working tree has the last word, and sparse if it need not hold the file.
	onDisk, sparse bool
}

var modes = map[string]fs.FileMode{"100644": 0o644, "100755": 0o755, "120000": fs.ModeSymlink | 0o777, "160000": fs.ModeDir | 0o755}

func (t *Tree) list(args ...string) []string {
	out, err := run(t.Root, args...)
	if err != nil {
		t.fail(err)
	}
	lines := strings.Split(string(out), "\x00")
	t.entries = make(map[string]*entry, len(lines))
	return lines[:len(lines)-1]
}

func (t *Tree) listCommit(commit string) {
	if commit == "" {
		return
	}
	for _, line := range t.list("ls-tree", "-r", "-z", commit) { // MODE TYPE ID \t PATH
		about, path, _ := strings.Cut(line, "\t")
		t.add(path, &entry{mode: modes[about[:6]], id: about[strings.LastIndexByte(about, ' ')+1:]})
	}
}

func (t *Tree) add(relative string, e *entry) {
	path := filepath.Join(t.Root, relative)
	if !filepath.IsLocal(relative) || path == t.Root {
		return
	}
	if t.entries[path] == nil {
		t.Paths = append(t.Paths, path)
	}
	for {
		known := t.entries[path] != nil
		e.name, t.entries[path] = filepath.Base(path), e
		folder := path[:len(path)-len(e.name)-1]
		if !known {
			t.children[folder] = append(t.children[folder], path)
		}
		if len(folder) <= len(t.Root) || t.entries[folder] != nil {
			return
		}
		path, e = folder, &entry{mode: fs.ModeDir | 0o755}
	}
}

// ID names the content of the file, or the commit of the submodule, at a path without links. Otherwise it is "".
func (t *Tree) ID(path string) string {
	e, err := t.find(path)
	switch {
	case err != nil:
		return ""
	case e.onDisk:
		return t.idOnDisk(path, e)
	}
	return e.id
}

// Crossed returns the links that have been followed so far, and the submodules that have been looked into.
func (t *Tree) Crossed() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Sorted(maps.Keys(t.crossed))
}

func (t *Tree) cross(path string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.crossed[path] = true
}

// enter notes a look into a folder.
func (t *Tree) enter(folder string) {
	if e := t.entries[folder]; e != nil && e.IsDir() && e.id != "" {
		t.cross(folder)
	}
}

func (t *Tree) find(path string) (*entry, error) {
	e := t.entries[path]
	if e != nil && e.onDisk {
		e = t.entryOnDisk(path, *e)
	}
	if e == nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	return e, nil
}

func (t *Tree) object(id string) (data string, err error) {
	t.mu.Lock()
	if t.objects == nil {
		t.objects, err = newObjectReader(t.Root)
	}
	if err == nil {
		data, err = t.objects.read(id)
	}
	t.mu.Unlock()
	if err != nil && !errors.Is(err, vfs.ErrTooLarge) {
		t.fail(err)
	}
	return data, err
}

// fail keeps the first error, since those who read a file take any for a fault of that file.
func (t *Tree) fail(err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case t.err != nil:
	case ask(t.Root, "config", "--get-regexp", `^(remote\..*\.promisor|extensions\.partialclone)$`) != "":
		t.err = fmt.Errorf("this partial clone lacks files to compare (%w); run: git fetch --refetch --no-filter", err)
	default:
		t.err = fmt.Errorf("cannot read the repository: %w", err)
	}
}

func (t *Tree) close() error {
	if t.objects != nil {
		t.objects.close()
		t.objects = nil
	}
	return t.err
}

// linkFree is a Tree for paths whose folders hold no links.
type linkFree struct{ t *Tree }

func (f linkFree) outside(path string) bool {
	return path == f.t.Root || !vfs.Within(path, f.t.Root) || vfs.Within(path, filepath.Join(f.t.Root, ".git"))
}

func (f linkFree) Lstat(path string) (fs.FileInfo, error) {
	if f.outside(path) {
		return f.t.disk.Lstat(path)
	}
	e, err := f.t.find(path)
	if err != nil {
		f.t.enter(filepath.Dir(path))
		return nil, err
	}
	return e, nil
}

func (f linkFree) Readlink(path string) (string, error) {
	e, err := f.t.find(path)
	switch {
	case f.outside(path):
		return f.t.disk.Readlink(path)
	case err != nil:
		return "", err
	case e.mode&fs.ModeSymlink == 0:
		return "", &fs.PathError{Op: "readlink", Path: path, Err: fs.ErrInvalid}
	}
	if f.t.cross(path); e.onDisk {
		return f.t.disk.Readlink(path)
	}
	return f.t.object(e.id)
}

func (f linkFree) ReadFile(path string) (string, error) {
	switch e, err := f.t.find(path); {
	case f.outside(path), err == nil && e.onDisk:
		return f.t.disk.ReadFile(path)
	case err != nil:
		return "", err
	case !e.mode.IsRegular():
		return "", &fs.PathError{Op: "read", Path: path, Err: vfs.ErrNotRegular}
	case vfs.IsCredentialStore(path):
		return "", &fs.PathError{Op: "read", Path: path, Err: vfs.ErrCredentialStore}
	default:
		return f.t.object(e.id)
	}
}

func (f linkFree) ReadDir(path string) ([]fs.DirEntry, error) {
	if path != f.t.Root && f.outside(path) {
		return f.t.disk.ReadDir(path)
	}
	if _, err := f.Lstat(path); err != nil {
		return nil, err
	}
	f.t.enter(path)
	var entries []fs.DirEntry
	for _, child := range f.t.children[path] {
		if e, err := f.t.find(child); err == nil {
			entries = append(entries, fs.FileInfoToDirEntry(e))
		}
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, nil
}

func (e *entry) Name() string       { return e.name }
func (e *entry) Size() int64        { return 0 } // asking would need every file of a partial clone
func (e *entry) Mode() fs.FileMode  { return e.mode }
func (e *entry) ModTime() time.Time { return time.Time{} }
func (e *entry) IsDir() bool        { return e.mode.IsDir() }
func (e *entry) Sys() any           { return nil }
