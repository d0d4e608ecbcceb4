package vfs

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// Disk is the machine's own file system.
type Disk struct{}

// Lstat implements FS.
func (Disk) Lstat(path string) (fs.FileInfo, error) { return os.Lstat(path) }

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
		slices.Contains([]string{".ssh", ".aws", ".gnupg", ".kube", ".docker", ".azure", "gcloud", "gh"}, folder)
}
