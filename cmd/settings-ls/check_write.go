package main

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"

	"settings-ls/analysis"
	"settings-ls/analysis/git"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

// write replaces a file's content in one step, so that a crash leaves the old file or the new one.
func (a *app) write(view *analysis.View, text string) error {
	path := vfs.RealPath(a.fs, view.Path())
	if !a.mayFollow(view, path) {
		return fmt.Errorf("it is a link to %s; to fix that file, name it with --as", path)
	}
	if info, err := a.fs.Lstat(path); err == nil && info.Mode().Perm()&0o222 == 0 {
		return errors.New("it is read-only")
	}
	data, err := a.fs.ReadFile(path)
	if err != nil {
		return err
	}
	current, encoding := source.Decode(data)
	switch {
	case current != view.File().Text:
		return errors.New("it changed while it was being checked; run the command again")
	case !bytes.Equal(encoding.Encode(current), data):
		return fmt.Errorf("it is not valid %s, and rewriting it would lose bytes", encoding)
	}
	return atomic.WriteFile(path, bytes.NewReader(encoding.Encode(text)))
}

// mayFollow keeps a cloned repository from aiming --fix at another file through a link.
func (a *app) mayFollow(view *analysis.View, target string) bool {
	path := view.Path()
	project := filepath.Dir(filepath.Dir(path))
	if !isInRepository(view) || target == filepath.Join(vfs.RealPath(a.fs, project), settings.FolderName, filepath.Base(path)) {
		return true
	}
	name := strings.ToLower(filepath.Base(target))
	if filepath.Ext(name) != filepath.Ext(path) || filepath.Base(filepath.Dir(target)) == ".vscode" || name == "package.json" {
		return false
	}
	if vfs.Within(target, vfs.RealPath(a.fs, git.Root(a.fs, project))) {
		return true
	}
	// Outside the checkout: only a link that its owner made, to a settings file that is no other layer's.
	isOtherLayer := slices.ContainsFunc(view.Snapshot.Candidates(), func(c settings.Candidate) bool {
		return !c.Layer.InRepository() && vfs.RealPath(a.fs, c.Path) == target
	})
	cameWithClone := git.StateOf(path) == git.Tracked || git.StateOf(filepath.Dir(path)) == git.Tracked
	return strings.Contains(name, "settings") && !isOtherLayer && !cameWithClone && target != filepath.Join(view.Snapshot.UserDir(), settings.FileName)
}
