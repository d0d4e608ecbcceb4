package main

import (
	"errors"
	"fmt"
	"strings"

	"settings-ls/analysis/git"
)

// openSince returns the change from a revision's merge base to the working tree.
func (a *app) openSince(revision string) (*git.Range, error) {
	switch {
	case revision == "": // an unset variable in a script must not pass for HEAD
		return nil, errors.New("--since needs a revision, such as HEAD or origin/main")
	case strings.Contains(revision, ".."):
		return nil, fmt.Errorf("--since takes one revision, not the range %q: the change ends in the working tree", revision)
	}
	sides, err := git.OpenRange(a.fs, a.dir, revision)
	if err != nil {
		return nil, fmt.Errorf("--since: %w", err)
	}
	return sides, nil
}
