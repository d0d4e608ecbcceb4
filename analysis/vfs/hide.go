package vfs

import (
	"errors"
	"io/fs"
	"path/filepath"
)

// ErrHidden says that a path may or may not exist.
var ErrHidden = errors.New("left out by --isolated")

// Hide returns a file system that never asks under about a hidden path, not even through a link.
func Hide(under FS, hidden func(path string) bool) FS { return hiding{under, hidden} }

// MayBeDir is IsDir, and also true of a hidden path.
func MayBeDir(fsys FS, path string) bool {
	info, err := Stat(fsys, path)
	return err == nil && info.IsDir() || errors.Is(err, ErrHidden)
}

type hiding struct {
	under  FS
	hidden func(path string) bool
}

func (h hiding) Lstat(path string) (fs.FileInfo, error) {
	if h.hidden(path) {
		return nil, ErrHidden
	}
	return h.under.Lstat(path)
}

func (h hiding) Readlink(path string) (string, error) {
	if h.hidden(path) {
		return "", ErrHidden
	}
	return h.under.Readlink(path)
}

func (h hiding) ReadDir(path string) ([]fs.DirEntry, error) {
	if h.hidden(filepath.Join(RealPath(h, path), "*")) { // a folder may be shown only as the way to something
		return nil, ErrHidden
	}
	return h.under.ReadDir(path)
}

func (h hiding) ReadFile(path string) (string, error) {
	if h.hidden(RealPath(h, path)) {
		return "", ErrHidden
	}
	return h.under.ReadFile(path)
}
