//go:build unix

package main

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/pkg/xattr"
)

type ownership struct{ user, group int }

func stateOf(file *os.File) (fileState, error) {
	info, err := file.Stat()
	if err != nil {
		return fileState{}, err
	}
	return stateFrom(info), nil
}

func stateFrom(info fs.FileInfo) fileState {
	stat := info.Sys().(*syscall.Stat_t)
	return fileState{info, ownership{int(stat.Uid), int(stat.Gid)}, uint64(stat.Nlink)} //nolint:unconvert // its width varies by system
}

func (s fileState) sameOwnerAndLinks(info fs.FileInfo) bool {
	now := stateFrom(info)
	return now.ownership == s.ownership && now.links == s.links
}

// giveTo asks for no change that is not needed, since some file systems refuse any.
func (o ownership) giveTo(file *os.File) error {
	if state, err := stateOf(file); err != nil || state.ownership == o {
		return err
	}
	return file.Chown(o.user, o.group)
}

// copyPermissions copies the extended attributes and the mode. Of the attributes only
// access lists, "system.*", must succeed: the system keeps some others to itself.
func copyPermissions(from string, mode fs.FileMode, to *os.File) error {
	names, _ := xattr.List(from) // not every file system has them
	inherited, _ := xattr.FList(to)
	for _, name := range slices.Concat(inherited, names) {
		value, err := xattr.Get(from, name)
		if !slices.Contains(names, name) {
			err = xattr.FRemove(to, name)
		} else if err == nil {
			err = xattr.FSet(to, name, value)
		}
		if err != nil && strings.HasPrefix(name, "system.") {
			return err
		}
	}
	if info, err := to.Stat(); err != nil || info.Mode() == mode {
		return err
	}
	return to.Chmod(mode)
}
