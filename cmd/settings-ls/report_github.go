package main

import (
	"path/filepath"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/git"
	"settings-ls/analysis/lint"
)

// printGitHub writes GitHub Actions workflow commands, which show as annotations.
func (a *app) printGitHub(r *findings) {
	levels := [...]string{lint.Hint: "notice", lint.Info: "notice", lint.Warning: "warning", lint.Error: "error"}
	message := strings.NewReplacer("%", "%25")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	checkout := git.Root(a.fs, a.dir)
	for d := range r.diagnostics {
		at := newJSONSpan(d.Span)
		a.printf("::%s title=%s,file=%s,line=%d,endLine=%d", levels[d.Severity], d.Check.ID,
			property.Replace(display.Printable(fromCheckout(checkout, at.File))), at.Line, at.EndLine)
		if at.Line == at.EndLine { // GitHub rejects columns on several lines
			a.printf(",col=%d,endColumn=%d", at.Column, at.EndColumn)
		}
		a.printf("::%s", message.Replace(display.Printable(d.Message())))
		for _, related := range d.Related {
			a.printf("%%0A%s", message.Replace(a.place(related.Span)+": "+display.Printable(related.Message)))
		}
		a.printf("\n")
	}
	a.printf("%s\n", r.summary())
}

// fromCheckout returns path as code hosts want it: from the top of the repository, with slashes.
func fromCheckout(checkout, path string) string {
	if relative, err := filepath.Rel(checkout, path); err == nil && filepath.IsLocal(relative) {
		path = relative
	}
	return filepath.ToSlash(path)
}
