package main

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/natefinch/atomic"

	"settings-ls/analysis"
	"settings-ls/analysis/git"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

type fixOptions struct{ write, unsafe, preview bool }

// fix fixes or previews the targets. A file that cannot be written does not stop the others.
func (a *app) fix(workspace *analysis.Workspace, targets []target, options fixOptions) (changed bool, err error) {
	wanted := analysis.SafeFixes
	if options.unsafe {
		wanted = analysis.AllFixes
	}
	if workspace.Cache == nil {
		workspace.Cache = &settings.Cache{}
	}
	var failures []string
	for i, t := range targets {
		// An earlier fix may have changed this file's context.
		if changed && !options.preview {
			reopen(workspace, targets[i:i+1])
		}
		before := targets[i].view
		if !t.writable {
			continue
		}
		after, count := workspace.Fix(before, wanted)
		switch {
		case count == 0:
		case options.preview:
			a.printDiff(before, after)
			err = errFindings
		default:
			if err := a.write(before, after.File().Text); err != nil {
				failures = append(failures, fmt.Sprintf("%s is not fixed: %s", a.relative(before.Path()), vfs.Cause(err)))
				continue
			}
			changed = true
			a.notef("%s: fixed %s%s", a.relative(before.Path()), lint.Count(count, "finding"), nowInForce(before, after))
		}
	}
	if failures != nil {
		err = errors.New(strings.Join(failures, "; "))
	}
	return changed, err
}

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

// nowInForce says what a repair has switched on.
func nowInForce(before, after *analysis.View) string {
	if before.Document == nil || before.Document.State != settings.Dropped || after.Document.State != settings.Loaded {
		return ""
	}
	if contents := lint.Contents(after.Document.Root(), true); contents != "" {
		return "; Claude Code now loads this file, with its " + contents
	}
	return "; Claude Code now loads this file"
}

func (a *app) printDiff(before, after *analysis.View) {
	text := func(view *analysis.View) string {
		if a.showSecrets {
			return view.File().Text
		}
		return analysis.NewExcerpts(view.Tree()).Masked(0, len(view.File().Text))
	}
	name := source.Printable(filepath.ToSlash(a.relative(before.Path())))
	for line := range strings.Lines(udiff.Unified("a/"+name, "b/"+name, text(before), text(after))) {
		// Tabs and line ends stay, so that the output applies as a patch.
		content := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		cells := strings.Split(content, "\t")
		for i, cell := range cells {
			cells[i] = source.Printable(cell)
		}
		shown := strings.Join(cells, "\t")
		if style, ok := map[byte]string{'+': green, '-': red, '@': cyan}[line[0]]; ok {
			shown = a.paint(style, shown)
		}
		a.printf("%s%s", shown, line[len(content):])
	}
}
