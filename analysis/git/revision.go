package git

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"settings-ls/analysis/vfs"
)

// A Revision is a commit of the checkout at Root.
type Revision struct {
	Root string
	tree string // empty before the first commit
}

// Resolve finds a revision of the repository that dir is in.
func Resolve(fsys vfs.FS, dir, name string) (*Revision, error) {
	if _, err := run(dir, "", "rev-parse", "--show-toplevel"); err != nil {
		return nil, fmt.Errorf("no git repository at %s (%w)", dir, err)
	}
	out, err := run(dir, "", "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{tree}")
	if err != nil && name != "HEAD" {
		return nil, fmt.Errorf("unknown revision %q", name)
	}
	return &Revision{Root(fsys, dir), strings.TrimSpace(string(out))}, nil
}

// Paths returns the absolute paths of the revision's files and links, sorted.
func (r *Revision) Paths() ([]string, error) {
	if r.tree == "" {
		return nil, nil
	}
	out, err := run(r.Root, "", "ls-tree", "-r", "-z", "--name-only", r.tree)
	var paths []string
	for path := range strings.SplitSeq(string(out), "\x00") {
		if path != "" {
			paths = append(paths, filepath.Join(r.Root, path))
		}
	}
	slices.Sort(paths)
	return paths, err
}

// Restore gives paths under Root, in memory, the content that they have in the revision.
func (r *Revision) Restore(memory *vfs.Memory, paths []string) error {
	var request strings.Builder
	for _, path := range paths {
		relative, err := filepath.Rel(r.Root, path)
		if err != nil || strings.ContainsAny(relative, "\r\n") {
			return fmt.Errorf("cannot read %q from git", path)
		}
		request.WriteString(r.tree + ":" + filepath.ToSlash(relative) + "\n")
		memory.Remove(path)
	}
	if r.tree == "" || len(paths) == 0 {
		return nil
	}
	out, err := run(r.Root, request.String(), "cat-file", "--batch=%(objecttype) %(objectsize)", "--follow-symlinks")
	if err != nil {
		return err
	}
	for _, path := range paths {
		var header []byte
		header, out, _ = bytes.Cut(out, []byte("\n"))
		kind, length, _ := strings.Cut(string(header), " ")
		size, err := strconv.Atoi(length)
		if err != nil || size >= len(out) { // "NAME missing"
			continue
		}
		switch content := out[:size]; kind {
		case "blob":
			memory.WriteFile(path, content, 0o755)
		case "tree":
			memory.MkdirAll(path)
		case "symlink": // one that leads out of the repository
			if target := string(content); filepath.IsAbs(target) {
				memory.Symlink(target, path)
			} else {
				memory.Symlink(filepath.Join(r.Root, target), path)
			}
		}
		out = out[size+1:]
	}
	return nil
}
