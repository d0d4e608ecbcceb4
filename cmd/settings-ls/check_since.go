package main

import (
	"fmt"
	"strings"

	"settings-ls/analysis/git"
)

// openSince returns the change from a revision's merge base to the working tree.
func (a *app) openSince(revision string) (*git.Range, error) {
	if strings.Contains(revision, "..") {
		return nil, fmt.Errorf("--since takes one revision, not the range %q: the change ends in the working tree", revision)
	}
	sides, err := git.OpenRange(a.fs, a.dir, revision)
	if err != nil {
		return nil, fmt.Errorf("--since: %w", err)
	}
	return sides, nil
}
