package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"settings-ls/analysis"
	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/report"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/vfs"
)

type fixOptions struct{ write, unsafe, preview bool }

// fix fixes or previews the inputs. A file that cannot be written does not stop the others.
func (a *app) fix(workspace *analysis.Workspace, inputs []input, options fixOptions) (changed bool, err error) {
	wanted := analysis.SafeFixes
	if options.unsafe {
		wanted = analysis.AllFixes
	}
	var failures []string
	for i, t := range inputs {
		// An earlier fix may have changed this file's context.
		if changed && !options.preview {
			reopen(workspace, inputs[i:i+1])
		}
		before := inputs[i].view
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
			a.notef("%s: fixed %s%s", a.relative(before.Path()), display.Count(count, "finding"), nowInForce(before, after))
			if options.unsafe {
				a.noteLoosened(before, after)
			}
		}
	}
	if failures != nil {
		err = errors.New(strings.Join(failures, "; "))
	}
	return changed, err
}

// noteLoosened says what unsafe fixes have granted.
func (a *app) noteLoosened(before, after *analysis.View) {
	for _, change := range analysis.Loosened(before, after) {
		a.notef("%s:%d: looser: %s", a.relative(before.Path()), change.Span.Line(), change.Describe(func(text string) string { return "`" + text + "`" }))
	}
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
		return report.NewExcerpts(before.Tree()).MaskedEdit(view.Tree())
	}
	name := display.Printable(filepath.ToSlash(a.relative(before.Path())))
	for line := range strings.Lines(udiff.Unified("a/"+name, "b/"+name, text(before), text(after))) {
		// Tabs and line ends stay, so that the output applies as a patch.
		content := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		cells := strings.Split(content, "\t")
		for i, cell := range cells {
			cells[i] = display.Printable(cell)
		}
		shown := strings.Join(cells, "\t")
		if style, ok := map[byte]string{'+': green, '-': red, '@': cyan}[line[0]]; ok {
			shown = a.paint(style, shown)
		}
		a.printf("%s%s", shown, line[len(content):])
	}
}
