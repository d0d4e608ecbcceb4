//go:build unix

package vfs

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestGlanceRemembersOnlyFolders(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "folder")
	file := filepath.Join(folder, "file")
	if err := errors.Join(os.Mkdir(folder, 0o755), os.WriteFile(file, nil, 0o644)); err != nil {
		t.Fatal(err)
	}
	disk := Glance(Disk{})
	if _, err := disk.ReadFile(file); err != nil || os.RemoveAll(folder) != nil {
		t.Fatal("the file cannot be read and removed", err)
	}
	if _, err := disk.Lstat(file); err == nil || !IsDir(disk, folder) || IsDir(Disk{}, folder) {
		t.Error("the file is remembered, or the folder is not")
	}
}

func TestDiskRefusesWhatCouldHangOrLeak(t *testing.T) {
	dir := t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	if err := errors.Join(
		syscall.Mkfifo(at("fifo"), 0o600), os.Symlink("/dev/zero", at("device")), os.Symlink("loop", at("loop")),
		os.WriteFile(at("large"), make([]byte, MaxFileSize+1), 0o600),
		os.WriteFile(at(".claude.json"), []byte("{}"), 0o600), os.Symlink(".claude.json", at("settings.json")),
	); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]error{
		"fifo": ErrNotRegular, "device": ErrNotRegular, ".": ErrNotRegular, "large": ErrTooLarge,
		"loop": syscall.ELOOP, "settings.json": ErrCredentialStore, "none": fs.ErrNotExist,
	} {
		if _, err := (Disk{}).ReadFile(at(name)); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
}

func TestOverlayFollowsLinks(t *testing.T) {
	under := NewMemory()
	under.WriteFile("/dotfiles/claude/settings.json", "saved", 0o644)
	under.WriteFile("/dotfiles/claude/gone", "", 0o644)
	under.Symlink("../dotfiles/claude", "/home/.claude")
	under.Symlink("/loop", "/loop")
	over := Overlay(under)
	over.WriteFile("/dotfiles/claude/settings.json", "unsaved", 0o644)
	over.WriteFile("/home/.claude/new", "", 0o644)
	over.Remove("/home/.claude/gone")

	for fsys, want := range map[*Memory]string{under: "saved", over: "unsaved"} {
		if got, err := fsys.ReadFile("/home/.claude/settings.json"); got != want {
			t.Errorf("read %q, %v; want %q", got, err, want)
		}
	}
	if entries, _ := over.ReadDir("/home/.claude"); len(entries) != 2 || entries[0].Name() != "new" {
		t.Errorf("listed %v", entries)
	}
	if got := RealPath(over, "/home/.claude/a/b"); got != "/dotfiles/claude/a/b" {
		t.Errorf("RealPath = %s", got)
	}
	if _, err := over.ReadFile("/loop"); !errors.Is(err, ErrLinkLoop) {
		t.Errorf("a loop gives %v", err)
	}
}
