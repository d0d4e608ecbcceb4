// Package vfs is the file system that the analysis sees: the disk, a tree in
// memory, or one laid over the other. Paths are absolute and native.
package vfs

import (
	"errors"
	"io/fs"
	"path/filepath"
	"runtime"
	"strings"
)

// MaxFileSize is the size above which Claude Code, too, refuses a settings file.
const MaxFileSize = 2 << 20

const maxLinks = 40

// The reasons, beside the system's own, for which a path cannot be read.
var (
	ErrTooLarge   = errors.New("larger than 2 MiB")
	ErrNotRegular = errors.New("not a regular file")
	ErrLinkLoop   = errors.New("too many levels of symbolic links")

	ErrCredentialStore = errors.New("a credential store, which settings-ls never reads")
)

// Cause strips the operation and path from a file error, for a message that names the path its own way.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// An FS is a read-only file system.
type FS interface {
	Lstat(path string) (fs.FileInfo, error)
	Readlink(path string) (string, error)
	// ReadDir lists a folder, sorted by name. The caller may change the list.
	ReadDir(path string) ([]fs.DirEntry, error)
	// ReadFile returns the bytes of a file. It follows links, and refuses anything but a
	// regular file of at most MaxFileSize bytes. It never blocks on a FIFO or device.
	ReadFile(path string) (string, error)
}

// Stat describes the file that path leads to.
func Stat(fsys FS, path string) (fs.FileInfo, error) {
	info, err := fsys.Lstat(path)
	if err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return info, err
	}
	target, err := resolve(fsys, path)
	if err != nil {
		return nil, err
	}
	return fsys.Lstat(target)
}

// IsDir reports whether path leads to a folder.
func IsDir(fsys FS, path string) bool {
	info, err := Stat(fsys, path)
	return err == nil && info.IsDir()
}

// NotExecutable reports whether a file is known to lack its execute bits. Windows's disk keeps none.
func NotExecutable(info fs.FileInfo) bool {
	_, inMemory := info.(*entry)
	return info.Mode()&0o111 == 0 && (inMemory || runtime.GOOS != "windows")
}

// RealPath resolves the links in path, also where its end does not exist.
// A path that loops is returned as it is.
func RealPath(fsys FS, path string) string {
	if target, err := resolve(fsys, path); err == nil {
		return target
	}
	return path
}

// Within reports whether path is dir or lies under it. Both must be clean.
func Within(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, strings.TrimSuffix(dir, separator))
	return ok && (rest == "" || strings.HasPrefix(rest, separator))
}

const separator = string(filepath.Separator)

func resolve(fsys FS, path string) (string, error) {
	if memory, ok := fsys.(*Memory); ok {
		return memory.resolve(path)
	}
	done, rest := splitRoot(path)
	for links := 0; rest != ""; {
		var name string
		name, rest, _ = strings.Cut(rest, separator)
		next := strings.TrimSuffix(done, separator) + separator + name // far cheaper than Join
		if name == "" || name == "." || name == ".." {
			next = filepath.Join(done, name)
		}
		info, err := fsys.Lstat(next)
		if err != nil {
			return filepath.Join(next, rest), nil
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			done = next
			continue
		}
		if links++; links > maxLinks {
			return "", &fs.PathError{Op: "open", Path: path, Err: ErrLinkLoop}
		}
		target, err := fsys.Readlink(next)
		if err != nil {
			return "", err
		}
		if target = filepath.FromSlash(target); filepath.IsAbs(target) {
			done, target = splitRoot(target)
		}
		rest = target + separator + rest
	}
	return done, nil
}

func splitRoot(path string) (root, rest string) {
	volume := filepath.VolumeName(path)
	return volume + separator, strings.TrimPrefix(path[len(volume):], separator)
}

func checkReadable(path string, info fs.FileInfo) error {
	switch {
	case !info.Mode().IsRegular():
		return &fs.PathError{Op: "read", Path: path, Err: ErrNotRegular}
	case info.Size() > MaxFileSize:
		return &fs.PathError{Op: "read", Path: path, Err: ErrTooLarge}
	}
	return nil
}
