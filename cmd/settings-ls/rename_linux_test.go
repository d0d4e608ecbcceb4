package main

import (
	"errors"
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

func TestASaveThatLandsAfterTheLastLookIsKept(t *testing.T) {
	m := newMachine(t, map[string]string{"fixed": "ours", "settings": "theirs", "a": "", "b": ""})
	if unix.Renameat2(unix.AT_FDCWD, m.path("a"), unix.AT_FDCWD, m.path("b"), unix.RENAME_EXCHANGE) != nil {
		t.Skip("this file system cannot swap files")
	}
	err := renameOver(m.path("fixed"), m.path("settings"), func(string) bool { return false })
	if text, _ := os.ReadFile(m.path("settings")); !errors.Is(err, errChanged) || string(text) != "theirs" {
		t.Errorf("got %q, %v", text, err)
	}
}
