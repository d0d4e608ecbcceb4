//go:build !linux

package main

import "os"

// renameOver moves from to path. Only on Linux is the displaced file tested.
func renameOver(from, path string, _ func(displaced string) bool) error { return os.Rename(from, path) }
