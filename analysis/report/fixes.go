package report

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"settings-ls/analysis"
	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
)

// Fixed says that a number of findings were fixed in a file.
func (p Printer) Fixed(before, after *analysis.View, count int) string {
	return p.Path(before.Path()) + ": fixed " + display.Count(count, "finding") + nowInForce(before, after)
}

// Loosened says what the fixes in a file have granted, a line for each change.
func (p Printer) Loosened(before, after *analysis.View) []string {
	var lines []string
	for _, change := range analysis.Loosened(before, after) {
		lines = append(lines, fmt.Sprintf("%s:%d: looser: %s", p.Path(before.Path()), change.Span.Line(), change.Describe(inBackticks)))
	}
	return lines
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

// Patch writes the fixes in a file as a unified diff.
func (p Printer) Patch(before, after *analysis.View, showSecrets bool) {
	text := func(view *analysis.View) string {
		if showSecrets {
			return view.File().Text
		}
		return newExcerpts(before.Tree()).maskedEdit(view.Tree())
	}
	name := display.Printable(target.Disk.ToSlash(p.Path(before.Path())))
	for line := range strings.Lines(udiff.Unified("a/"+name, "b/"+name, text(before), text(after))) {
		// Tabs and line ends stay, so that the output applies as a patch.
		content := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		cells := strings.Split(content, "\t")
		for i, cell := range cells {
			cells[i] = display.Printable(cell)
		}
		shown := strings.Join(cells, "\t")
		if style, ok := map[byte]style{'+': green, '-': red, '@': cyan}[line[0]]; ok {
			shown = p.paint(style, shown)
		}
		p.printf("%s%s", shown, line[len(content):])
	}
}
