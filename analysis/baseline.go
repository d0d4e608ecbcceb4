package analysis

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"settings-ls/analysis/git"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/vfs"
)

// A Baseline is the files as they were before a change. It tells which findings the change brought.
type Baseline struct {
	now  *Workspace
	then *NeighbourOpener
	// covers reports whether a file can be part of the change, and origin the path that it had before.
	covers func(path string) bool
	origin func(path string) string
}

// BaselineOf takes another file system for the state before the change.
func (w *Workspace) BaselineOf(before vfs.FS) *Baseline {
	return &Baseline{w, &NeighbourOpener{Workspace: w.With(before)}, func(string) bool { return true }, func(path string) string { return path }}
}

// BaselineAt takes the start of a range that ends in the working tree. The change
// has no part in files that git ignores, or that lie outside the checkout.
func (w *Workspace) BaselineAt(sides *git.Range) *Baseline {
	b := w.BaselineOf(vfs.NewCache(sides.Undone()))
	// inCheckout returns the path that git knows a file or the link to it by, or "".
	inCheckout := func(path string) string {
		for _, known := range []string{vfs.RealPath(w.Env.FS, path), filepath.Join(vfs.RealPath(w.Env.FS, filepath.Dir(path)), filepath.Base(path))} {
			if sides.After.Lists(known) {
				return known
			}
		}
		return ""
	}
	renames := sides.Renames()
	b.covers = func(path string) bool { return inCheckout(path) != "" }
	b.origin = func(path string) string {
		if _, err := b.then.Workspace.Env.FS.Lstat(path); err == nil {
			return path
		}
		return renames.Origin(inCheckout(path))
	}
	b.then.Workspace.Git = func(path string) git.State {
		if sides.Before.Lists(path) {
			return git.Tracked
		}
		return git.Unknown
	}
	return b
}

// Covers reports whether a file can be part of the change.
func (b *Baseline) Covers(view *View) bool { return b.covers(view.Path()) }

// Brought returns those of a file's findings that it did not have before, or not as severely.
func (b *Baseline) Brought(view *View, found []lint.Diagnostic) []lint.Diagnostic {
	if len(found) == 0 || !b.Covers(view) {
		return nil
	}
	old := b.counterpart(view)
	if old == nil {
		return found
	}
	return lint.Unmatched(found, view.Tree().Root, old.Diagnostics().Diagnostics, old.Tree().Root)
}

// SeriousNews returns the errors and warnings that the change brought to a file.
func (b *Baseline) SeriousNews(view *View) []lint.Diagnostic {
	return b.Brought(view, slices.DeleteFunc(view.Diagnostics().Diagnostics, func(d lint.Diagnostic) bool { return d.Severity < lint.Warning }))
}

// counterpart opens a file as it was, in the same project if it was part of that. It returns nil if it was not checked.
func (b *Baseline) counterpart(view *View) *View {
	w, path := *b.then.Workspace, b.origin(view.Path())
	if _, err := w.Env.FS.Lstat(path); err != nil {
		return nil // as the --settings layer, even a missing file would open
	}
	if view.IsNeighbour() || view.Script != nil {
		env := view.Snapshot.Env
		env.FS, env.Dir, env.Visit.Dir = w.Env.FS, formerFolder(env.Dir, view.Path(), path), formerFolder(env.Visit.Dir, view.Path(), path)
		if old := b.then.project(env).open(path); old != nil {
			return old
		}
		if view.Script != nil {
			return b.then.OpenScript(path)
		}
		return b.then.Open(path)
	}
	if layer, named := b.now.Env.As[view.Path()]; named {
		w.Env.As = maps.Clone(b.now.Env.As)
		w.Env.As[path] = layer
	}
	if old := w.Open(path); old != nil || view.Stray == "" {
		return old
	}
	return w.OpenStray(path)
}

// formerFolder returns where a folder was if it moved with a file in it, and otherwise the folder.
func formerFolder(dir, path, formerPath string) string {
	inside, holds := strings.CutPrefix(path, dir)
	if former, moved := strings.CutSuffix(formerPath, inside); holds && moved {
		return former
	}
	return dir
}

// open returns the view of the project's neighbour or script at a path, or nil.
func (p readProject) open(path string) *View {
	realPath := vfs.RealPath(p.Snapshot.FS, path)
	if doc := p.Snapshot.NeighbourAt(realPath); doc != nil {
		return &View{Project: p.Project, Document: doc}
	}
	if script := p.scriptAt(realPath); script != nil {
		return &View{Project: p.Project, Script: script}
	}
	return nil
}
