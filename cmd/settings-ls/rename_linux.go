package main

import (
	"os"

	"golang.org/x/sys/unix"
)

// renameOver moves from to path, unless what it displaces fails the test. Another's rename can be under
// way for milliseconds before it shows, so the two files are swapped first, and swapped back if need be.
func renameOver(from, path string, isExpected func(displaced string) bool) error {
	swap := func() error { return unix.Renameat2(unix.AT_FDCWD, from, unix.AT_FDCWD, path, unix.RENAME_EXCHANGE) }
	if swap() != nil { // not every file system can
		return os.Rename(from, path)
	}
	if isExpected(from) {
		_ = os.Remove(from) // the replacement stands either way
		return nil
	}
	if swap() != nil {
		_ = os.Rename(from, path)
	}
	return errChanged
}
