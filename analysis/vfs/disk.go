package vfs

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
)

// Disk is the machine's own file system.
type Disk struct {
	// folders, if set, holds the description of each folder that has been seen.
	folders *sync.Map
}

// Glance returns a file system for one short task. It takes a folder on the disk to
// stay a folder, since resolving each file's links asks about all the folders above it.
func Glance(fsys FS) FS {
	if _, isDisk := fsys.(Disk); isDisk {
		return Disk{new(sync.Map)}
	}
	return fsys
}

// Lstat implements FS.
func (d Disk) Lstat(path string) (fs.FileInfo, error) {
	if d.folders == nil {
		return os.Lstat(path)
	}
	if info, known := d.folders.Load(path); known {
		return info.(fs.FileInfo), nil
	}
	info, err := os.Lstat(path)
	if err == nil && info.IsDir() {
		d.folders.Store(path, info)
	}
	return info, err
}

// Readlink implements FS.
func (Disk) Readlink(path string) (string, error) { return os.Readlink(path) }

// ReadDir implements FS.
func (Disk) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }

// ReadFile implements FS. It refuses credential stores under any name, since a
// cloned repository could link its settings file to one.
func (d Disk) ReadFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if err := checkReadable(path, info); err != nil {
		return nil, err
	}
	if IsCredentialStore(RealPath(d, path)) {
		return nil, &fs.PathError{Op: "read", Path: path, Err: ErrCredentialStore}
	}
	// O_NONBLOCK covers a file swapped for a FIFO since the Stat.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(file, info.Size())) // files under /proc claim to be empty
	return data.Bytes(), err
}

// IsCredentialStore reports whether a path without links is where a program keeps credentials.
func IsCredentialStore(path string) bool {
	folder, name := filepath.Base(filepath.Dir(path)), filepath.Base(path)
	return slices.Contains([]string{".claude.json", ".credentials.json", ".git-credentials", ".netrc", ".npmrc", ".pypirc", ".pgpass", ".env"}, name) ||
		slices.Contains([]string{".ssh", ".aws", ".gnupg", ".kube", ".docker", ".azure"}, folder) ||
		(folder == "gcloud" || folder == "gh") && filepath.Ext(name) != ".md" // skills and commands are named after these programs too
}
