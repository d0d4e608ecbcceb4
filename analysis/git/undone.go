package git

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"settings-ls/analysis/vfs"
)

// Undone returns the disk with a range that ends in the working tree taken back. Unlike
// Before, it has the ignored files, and unchanged ones as they are checked out.
func (r *Range) Undone() vfs.FS { return vfs.Overlay(undone{r.Before, r.After}) }

// Lists reports whether a path without links is one of the tree's Paths, or a folder above one.
func (t *Tree) Lists(path string) bool { return t.entries[path] != nil }

// undone is Undone for paths whose folders hold no links.
type undone struct{ before, after *Tree }

// source returns what answers for a path. isSame is asked if it has the same mode on both sides.
func (u undone) source(path string, isSame func() bool) vfs.FS {
	was, _ := u.before.find(path) // nil if there is none
	is, _ := u.after.find(path)
	switch {
	case was == nil && (is == nil || is.IsDir()): // a new folder may hold ignored files
		return u.after.disk
	case was != nil && is != nil && was.mode == is.mode && !is.IsDir() && isSame(): // the index outlasts a deleted folder
		return u.after.disk
	}
	return linkFree{u.before}
}

func (u undone) Lstat(path string) (fs.FileInfo, error) {
	return u.source(path, func() bool { return true }).Lstat(path)
}

func (u undone) Readlink(path string) (string, error) {
	return u.source(path, func() bool { return false }).Readlink(path)
}

func (u undone) ReadFile(path string) (string, error) {
	return u.source(path, func() bool { return u.before.ID(path) == u.after.ID(path) }).ReadFile(path)
}

func (u undone) ReadDir(path string) ([]fs.DirEntry, error) {
	onDisk, err := u.after.disk.ReadDir(path)
	if err != nil && !u.before.Lists(path) {
		return nil, err
	}
	children := slices.Clone(u.before.children[path])
	for _, child := range onDisk {
		children = append(children, filepath.Join(path, child.Name()))
	}
	slices.SortFunc(children, strings.Compare)
	var entries []fs.DirEntry
	for _, child := range slices.Compact(children) {
		if info, err := u.Lstat(child); err == nil {
			entries = append(entries, fs.FileInfoToDirEntry(info))
		}
	}
	return entries, nil
}
