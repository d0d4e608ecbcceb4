package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"settings-ls/analysis/vfs"
)

var (
	errChanged  = errors.New("it changed while it was being checked; run the command again")
	errReadOnly = errors.New("it is read-only")
)

// A fileState is what the system knows of a file beside its content.
type fileState struct {
	fs.FileInfo
	ownership
	links uint64
}

// replaceFile swaps the file at a real path for one that differs only in content, in one
// step, so that a crash leaves one or the other. It asks unchanged at the last moment.
func replaceFile(path, data string, unchanged func() bool) (err error) {
	before, err := replaceableState(path)
	if err != nil {
		return err
	}
	// Only its owner can read a new temporary file, and Claude Code takes this name for no drop-in.
	temp, err := os.CreateTemp(filepath.Dir(path), ".settings-ls-*.tmp")
	if err != nil {
		return fmt.Errorf("no file can be created in its folder: %w", vfs.Cause(err))
	}
	defer func() {
		if err != nil {
			_ = temp.Close()
			_ = os.Remove(temp.Name())
		}
	}()
	if err := before.giveTo(temp); err != nil {
		return fmt.Errorf("its owner or group cannot be kept: %w", vfs.Cause(err))
	}
	if _, err := temp.WriteString(data); err != nil {
		return err
	}
	// After the owner and the content, since changing either clears the set-ID bits.
	if err := copyPermissions(path, before.Mode(), temp); err != nil {
		return fmt.Errorf("its permissions cannot be kept: %w", vfs.Cause(err))
	}
	if err := temp.Sync(); err != nil {
		return err
	}
	if err := temp.Close(); err != nil {
		return err
	}
	// The cheaper test comes last, as a save between it and the rename may be lost.
	if !unchanged() || !before.describes(path) {
		return errChanged
	}
	if err = renameOver(temp.Name(), path, before.describes); err != nil && !errors.Is(err, errChanged) {
		return fmt.Errorf("it cannot be replaced: %w", errors.Unwrap(err))
	}
	return err
}

// replaceableState refuses a file that a rename would harm or whose protection it would bypass.
func replaceableState(path string) (fileState, error) {
	// Opening lets the system weigh the owner, access lists and the mount.
	file, err := os.OpenFile(path, os.O_WRONLY|syscall.O_NONBLOCK, 0)
	if errors.Is(err, fs.ErrPermission) {
		return fileState{}, errReadOnly
	} else if err != nil {
		return fileState{}, err
	}
	defer func() { _ = file.Close() }()
	state, err := stateOf(file)
	switch {
	case err != nil:
	case state.Mode().Perm()&0o222 == 0: // root can open even that
		err = errReadOnly
	case state.links > 1:
		err = fmt.Errorf("it has %d hard links, and the others would keep the old text", state.links)
	}
	return state, err
}

// describes reports whether path is still the same file, in the same state.
func (s fileState) describes(path string) bool {
	now, err := os.Lstat(path)
	return err == nil && os.SameFile(s.FileInfo, now) && now.ModTime().Equal(s.ModTime()) && now.Size() == s.Size() &&
		now.Mode() == s.Mode() && s.sameOwnerAndLinks(now)
}
