package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"settings-ls/analysis"
	"settings-ls/analysis/git"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

// write gives the file behind a view a new text, if it still holds the one that was checked.
func (a *app) write(view *analysis.View, text string) error {
	path := vfs.RealPath(a.fs, view.Path())
	if !a.mayFollow(view, path) {
		return fmt.Errorf("it is a link to %s; to fix that file, name it with --as", path)
	}
	data, err := a.fs.ReadFile(path)
	current, encoding := source.Decode(data)
	switch {
	case err != nil:
		return err
	case current != view.File().Text:
		return errChanged
	case encoding.Encode(current) != data:
		return fmt.Errorf("it is not valid %s, and rewriting it would lose bytes", encoding)
	}
	return replaceFile(path, encoding.Encode(text), func() bool {
		latest, err := a.fs.ReadFile(path)
		return err == nil && latest == data && vfs.RealPath(a.fs, view.Path()) == path
	})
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

// create writes a settings file that does not exist yet. It replaces nothing, not even a link to nothing.
func (a *app) create(view *analysis.View) error {
	folder := vfs.RealPath(a.fs, filepath.Dir(view.Path()))
	path := filepath.Join(folder, filepath.Base(view.Path()))
	if !a.mayFollow(view, path) {
		return fmt.Errorf("its folder is a link to %s", folder)
	}
	if err := os.Mkdir(folder, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(view.File().Text)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path)
	}
	return err
}
