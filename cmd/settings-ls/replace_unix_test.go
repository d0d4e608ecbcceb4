//go:build unix

package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/pkg/xattr"

	"settings-ls/analysis/vfs"
)

const otherUser = 1234

func needRoot(t *testing.T) {
	t.Helper()
	if os.Geteuid() != 0 {
		t.Skip("changing owners needs root")
	}
}

func (m *machine) state(name string) fileState {
	m.t.Helper()
	info, err := os.Stat(m.path(name))
	m.must(err)
	return stateFrom(info)
}

func (m *machine) temporaryFiles() []string {
	paths, _ := filepath.Glob(m.path("*/*.tmp"))
	return paths
}

// wantRefusal runs --fix, which must give this reason and leave no temporary file.
func (m *machine) wantRefusal(reason string) {
	m.t.Helper()
	_, stderr := m.run(exitFailure, "check", "--fix")
	wantContains(m.t, stderr, "is not fixed: "+reason)
	wantEqual(m.t, m.temporaryFiles())
}

func TestFixKeepsOwnerAndEveryModeBit(t *testing.T) {
	needRoot(t)
	for _, mode := range []fs.FileMode{0o600, 0o666, 0o750 | fs.ModeSetuid | fs.ModeSetgid | fs.ModeSticky} {
		m := newMachine(t, map[string]string{projectFile: broken})
		m.must(os.Chown(m.path(projectFile), otherUser, otherUser+1))
		m.must(os.Chmod(m.path(projectFile), mode))
		m.run(exitOK, "check", "--fix")
		if got := m.state(projectFile); got.Mode() != mode || got.ownership != (ownership{otherUser, otherUser + 1}) {
			t.Errorf("%v became %v, of %v", mode, got.Mode(), got.ownership)
		}
	}
}

func TestFixKeepsAttributesAndInheritsNoAccessList(t *testing.T) {
	const list = "\x02\x00\x00\x00" + // Linux's form of user::rw- user:1234:r-- group::--- mask::r-- other::---
		"\x01\x00\x06\x00\xff\xff\xff\xff\x02\x00\x04\x00\xd2\x04\x00\x00\x04\x00\x00\x00\xff\xff\xff\xff" +
		"\x10\x00\x04\x00\xff\xff\xff\xff\x20\x00\x00\x00\xff\xff\xff\xff"
	for name, holder := range map[string]string{"user.note": projectFile, "system.posix_acl_access": projectFile, "system.posix_acl_default": ".claude"} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t, map[string]string{projectFile: broken})
			if err := xattr.Set(m.path(holder), name, []byte(list)); err != nil {
				t.Skip(err)
			}
			attributes := func() (all []string) {
				names, _ := xattr.List(m.path(projectFile))
				for _, name := range slices.Sorted(slices.Values(names)) {
					value, _ := xattr.Get(m.path(projectFile), name)
					all = append(all, name, string(value))
				}
				return all
			}
			before := attributes()
			m.run(exitOK, "check", "--fix")
			wantEqual(t, attributes(), before...)
		})
	}
}

func TestFixLeavesAFileThatItWouldHarm(t *testing.T) {
	for reason, prepare := range map[string]func(m *machine){
		"it has 2 hard links": func(m *machine) { m.must(os.Link(m.path(projectFile), m.path("twin.json"))) },
		"it is read-only":     func(m *machine) { m.must(os.Chmod(m.path(projectFile), 0o444)) },
	} {
		t.Run(reason, func(t *testing.T) {
			m := newMachine(t, map[string]string{projectFile: broken})
			prepare(m)
			m.wantRefusal(reason)
			wantEqual(t, []string{m.read(projectFile)}, broken)
		})
	}
}

// A limit on the size of files stands in for a full disk. It binds a whole process, so the test starts its own.
func TestFixSurvivesAFailedWrite(t *testing.T) {
	if os.Getenv("OWN_PROCESS") == "" {
		t.Setenv("OWN_PROCESS", "1")
		if out, err := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$").CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	m := newMachine(t, map[string]string{projectFile: broken})
	var limit syscall.Rlimit
	m.must(syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	m.must(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 8, Max: limit.Max}))
	defer func() { m.must(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)) }()
	m.wantRefusal("file too large")
	wantEqual(t, []string{m.read(projectFile)}, broken)
}

func TestFixLeavesAnotherUsersFile(t *testing.T) {
	needRoot(t)
	for reason, modes := range map[string]struct{ file, folder fs.FileMode }{
		"it is read-only": {0o644, 0o777}, "its owner or group cannot be kept": {0o666, 0o777}, "no file can be created": {0o666, 0o755},
	} {
		t.Run(reason, func(t *testing.T) {
			m := newMachine(t, map[string]string{projectFile: broken})
			for name, mode := range map[string]fs.FileMode{projectFile: modes.file, ".claude": modes.folder, "..": 0o755, "../..": 0o755} {
				m.must(os.Chmod(m.path(name), mode))
			}
			m.must(syscall.Seteuid(otherUser))
			defer func() { m.must(syscall.Seteuid(0)) }()
			if _, err := os.Stat(m.repo); err != nil {
				t.Skip("the temporary folder is private")
			}
			m.wantRefusal(reason)
			wantEqual(t, []string{m.read(projectFile)}, broken)
		})
	}
}

// A watchedDisk reports each file that it is about to read.
type watchedDisk struct {
	vfs.Disk
	onRead func(path string)
}

func (d watchedDisk) ReadFile(path string) (string, error) {
	d.onRead(path)
	return d.Disk.ReadFile(path)
}

func TestFixNoticesAChangeWhileItWrites(t *testing.T) {
	const target, other = "config/a.json", "config/b.json"
	for name, change := range map[string]func(m *machine){
		"rewritten": func(m *machine) { m.write(map[string]string{target: "{}"}) },
		"replaced":  func(m *machine) { m.must(os.Rename(m.path(other), m.path(target))) },
		"deleted":   func(m *machine) { m.must(os.Remove(m.path(target))) },
		"locked":    func(m *machine) { m.must(os.Chmod(m.path(target), 0o400)) },
		"linked":    func(m *machine) { m.must(os.Link(m.path(target), m.path("twin.json"))) },
		"retargeted": func(m *machine) {
			m.must(os.Remove(m.path(projectFile)))
			m.link("../"+other, projectFile)
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t, map[string]string{target: broken, other: broken})
			m.link("../"+target, projectFile)
			m.fs = watchedDisk{onRead: func(string) {
				if m.temporaryFiles() != nil {
					change(m)
				}
			}}
			m.wantRefusal("it changed")
			if data, _ := os.ReadFile(m.path(target)); string(data) == repaired {
				t.Error("the file was written")
			}
		})
	}
}
