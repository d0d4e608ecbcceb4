package git

import (
	"cmp"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"

	"settings-ls/analysis/vfs"
)

// A workingTree holds the configuration by which git reads the disk.
type workingTree struct {
	fileMode, symlinks, autoCRLF, objectFormat func() string
}

func (t *Tree) listWorkingTree() {
	lazily := func(args ...string) func() string {
		return sync.OnceValue(func() string { return ask(t.Root, args...) })
	}
	t.working = &workingTree{
		lazily("config", "--type=bool", "core.fileMode"), lazily("config", "--type=bool", "core.symlinks"),
		lazily("config", "--type=bool-or-str", "core.autocrlf"), lazily("rev-parse", "--show-object-format"),
	}
	for _, line := range t.list("ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard") {
		if path, untracked := strings.CutPrefix(line, "? "); !untracked { // TAG MODE ID STAGE \t PATH
			about, path, _ := strings.Cut(line, "\t")
			t.add(path, &entry{mode: modes[about[2:8]], id: about[9 : len(about)-2], onDisk: true, sparse: line[0] == 'S'})
		} else if !strings.HasSuffix(path, "/") {
			t.add(path, &entry{mode: 0o644, onDisk: true})
		} else if vfs.IsDir(t.disk, filepath.Join(t.Root, path, ".git")) { // a clone, which git would add as a submodule, and no worktree
			t.add(path, &entry{mode: modes["160000"], id: "no commit", onDisk: true})
		}
	}
}

// entryOnDisk returns what git would record for a file of the working tree, or nil if it is deleted.
func (t *Tree) entryOnDisk(path string, e entry) *entry {
	info, err := t.disk.Lstat(path)
	switch {
	case err != nil && !e.sparse:
		return nil
	case err != nil, e.mode&fs.ModeSymlink != 0 && info.Mode().IsRegular() && t.working.symlinks() == "false":
		e.onDisk = false
	case !info.Mode().IsRegular():
		e.mode = info.Mode().Type() | 0o755
	case !e.mode.IsRegular() || e.mode&0o100 != info.Mode()&0o100 && t.working.fileMode() != "false":
		e.mode = info.Mode().Perm()
	}
	return &e
}

// idOnDisk does the work of git hash-object, which would run the repository's filters.
func (t *Tree) idOnDisk(path string, e *entry) string {
	if e.IsDir() {
		if !t.entries[path].IsDir() {
			return ""
		} else if Root(t.disk, path) == path {
			return cmp.Or(commitOf(path, "HEAD"), e.id)
		}
		return e.id
	}
	data, err := t.disk.ReadFile(path)
	id := t.hash(data)
	if err != nil && e.mode.IsRegular() {
		id = cmp.Or(ask(t.Root, "hash-object", "--no-filters", "--", path), "unreadable")
	}
	if id == e.id {
		return id
	}
	attributes := t.attributesOf(path)
	text, eol := attributes["text"], attributes["eol"]
	if lf := strings.ReplaceAll(data, "\r\n", "\n"); len(lf) < len(data) && text != "unset" &&
		(text != "" || eol != "" || cmp.Or(t.working.autoCRLF(), "false") != "false") {
		id = t.hash(lf)
	}
	if converts := len(attributes) > 0 || err != nil; converts && id != e.id && e.id != "" && t.untouched(path, attributes["filter"]) {
		return e.id
	}
	return id
}

func (t *Tree) hash(data string) string {
	object := append(fmt.Appendf(nil, "blob %d\x00", len(data)), data...)
	if t.working.objectFormat() == "sha256" {
		return fmt.Sprintf("%x", sha256.Sum256(object))
	}
	return fmt.Sprintf("%x", sha1.Sum(object))
}

// attributesOf returns those of a file's attributes that make it differ from its object.
func (t *Tree) attributesOf(path string) map[string]string {
	attributes := map[string]string{}
	fields := strings.Split(ask(t.Root, "check-attr", "-z", "text", "eol", "filter", "ident", "working-tree-encoding", "--", path), "\x00")
	for ; len(fields) >= 3; fields = fields[3:] {
		if fields[2] != "unspecified" {
			attributes[fields[1]] = fields[2]
		}
	}
	return attributes
}

// untouched reports whether git, with the file's filter switched off, takes it for what the index has.
func (t *Tree) untouched(path, filter string) bool {
	relative, err := filepath.Rel(t.Root, path)
	if err != nil || strings.Contains(filter, "=") || strings.HasPrefix(ask(t.Root, "--literal-pathspecs", "ls-files", "-v", "--", relative), "h") || t.entries[path].sparse {
		return false // git does not look at a file that it was told is unchanged
	}
	key := "filter." + cmp.Or(filter, "none")
	_, err = run(t.Root, "-c", key+".clean=", "-c", key+".process=", "-c", key+".required=false", "--literal-pathspecs",
		"diff-files", "--quiet", "--no-ext-diff", "--no-textconv", "--", relative)
	return err == nil
}
