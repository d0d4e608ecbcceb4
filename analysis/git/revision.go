package git

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"

	"settings-ls/analysis/vfs"
)

// A Range is the two states of a checkout that a comparison is between.
type Range struct {
	Before, After *Tree
	// Base names Before in a way that git understands.
	Base string
}

// OpenRange reads A..B and A...B as git diff does, in the repository that dir is in.
// A single revision stands for its merge base with HEAD, and the working tree.
func OpenRange(disk vfs.FS, dir, spec string) (*Range, error) {
	if spec == "" { // an unset variable in a script must not pass for HEAD
		return nil, errors.New("an empty revision; name one, such as HEAD or origin/main")
	}
	if _, err := run(dir, "rev-parse", "--show-toplevel"); err != nil {
		return nil, fmt.Errorf("no git repository at %s (%w)", dir, err)
	}
	root := Root(disk, vfs.RealPath(disk, dir))
	from, to, isRange := strings.Cut(spec, "..")
	to, fromFork := strings.CutPrefix(to, ".")
	from, to = cmp.Or(from, "HEAD"), cmp.Or(to, "HEAD")

	r := &Range{newTree(disk, root), newTree(disk, root), from}
	before, after := commitOf(root, from), commitOf(root, to)
	switch {
	case !isRange && from == "HEAD": // which has no commit in a new repository
	case before == "":
		return nil, unknownRevision(root, from)
	case after == "":
		return nil, unknownRevision(root, to)
	case fromFork || !isRange:
		switch base := ask(root, "merge-base", before, after); {
		case base == "" && isShallow(root):
			return nil, fmt.Errorf("this shallow clone lacks the merge base of %q and %q; run: git fetch --unshallow", from, to)
		case base == "":
			return nil, fmt.Errorf("%q and %q have no common history; to compare them all the same, write %q", from, to, from+".."+to)
		case base != before:
			before, r.Base = base, base[:12]
		}
	}
	var listing sync.WaitGroup
	listing.Go(func() { r.Before.listCommit(before) })
	if isRange {
		r.After.listCommit(after)
	} else {
		r.After.listWorkingTree()
	}
	listing.Wait()
	return r, cmp.Or(r.Before.err, r.After.err)
}

// Close stops git. It returns an error if anything that was read could not be had, and so looked broken.
func (r *Range) Close() error { return cmp.Or(r.Before.close(), r.After.close()) }

func commitOf(root, name string) string {
	if strings.HasPrefix(name, "^") {
		return ""
	}
	return ask(root, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
}

func isShallow(root string) bool { return ask(root, "rev-parse", "--is-shallow-repository") == "true" }

func unknownRevision(root, name string) error {
	if isShallow(root) {
		return fmt.Errorf("unknown revision %q in this shallow clone; run: git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'", name)
	}
	return fmt.Errorf("unknown revision %q", name)
}
