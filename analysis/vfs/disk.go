package vfs

import (
	"bytes"
	"errors"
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
	// lasting, if set, holds what is taken not to change: the description of a folder, or the error for a missing path.
	lasting *sync.Map
}

// Glance returns a file system for one short task that creates nothing. It takes a folder on the disk to stay a
// folder and a missing path to stay missing, since resolving each file's links asks about all that is above it.
func Glance(fsys FS) FS {
	if _, isDisk := fsys.(Disk); isDisk {
		return Disk{new(sync.Map)}
	}
	return fsys
}

// Lstat implements FS.
func (d Disk) Lstat(path string) (fs.FileInfo, error) {
	if d.lasting == nil {
		return os.Lstat(path)
	}
	switch known, _ := d.lasting.Load(path); known := known.(type) {
	case fs.FileInfo:
		return known, nil
	case error:
		return nil, known
	}
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		d.lasting.Store(path, err)
	} else if err == nil && info.IsDir() {
		d.lasting.Store(path, info)
	}
	return info, err
}

// Readlink implements FS.
func (Disk) Readlink(path string) (string, error) { return os.Readlink(path) }

// ReadDir implements FS.
func (Disk) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }

// ReadFile implements FS. It refuses credential stores under any name, since a
// cloned repository could link its settings file to one.
func (d Disk) ReadFile(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if err := checkReadable(path, info); err != nil {
		return "", err
	}
	if IsCredentialStore(RealPath(d, path)) {
		return "", &fs.PathError{Op: "read", Path: path, Err: ErrCredentialStore}
	}
	// O_NONBLOCK covers a file swapped for a FIFO since the Stat.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(file, info.Size())) // files under /proc claim to be empty
	return data.String(), err
}

// IsCredentialStore reports whether a path without links is where a program keeps credentials.
func IsCredentialStore(path string) bool {
	folder, name := filepath.Base(filepath.Dir(path)), filepath.Base(path)
	return slices.Contains([]string{".claude.json", ".credentials.json", ".git-credentials", ".netrc", ".npmrc", ".pypirc", ".pgpass", ".env"}, name) ||
		slices.Contains([]string{".ssh", ".aws", ".gnupg", ".kube", ".docker", ".azure"}, folder) ||
		(folder == "gcloud" || folder == "gh") && filepath.Ext(name) != ".md" // skills and commands are named after these programs too
}
