package report

import (
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
)

// FindingsGitHub writes GitHub Actions workflow commands, which show as annotations. checkout is the top of the repository.
func (p Printer) FindingsGitHub(findings Findings, checkout string) {
	levels := [...]string{lint.Hint: "notice", lint.Info: "notice", lint.Warning: "warning", lint.Error: "error"}
	message := strings.NewReplacer("%", "%25")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	// GitHub shows only the first few annotations of a step.
	for _, g := range groupsOf(findings, false) {
		d := g.shown[0]
		at := newJSONSpan(d.Span)
		file := display.Printable(p.fromCheckout(checkout, at.File))
		p.printf("::%s title=%s,file=%s,line=%d,endLine=%d", levels[d.Severity], d.Check.ID, property.Replace(file), at.Line, at.EndLine)
		if at.Line == at.EndLine { // GitHub rejects columns on several lines
			p.printf(",col=%d,endColumn=%d", at.Column, at.EndColumn)
		}
		// The job's log shows the message alone.
		p.printf("::%s:%d:%d: %s [%s]", message.Replace(file), at.Line, at.Column, message.Replace(display.Printable(d.Message())), d.Check.ID)
		for _, related := range d.Related {
			p.printf("%%0A%s", message.Replace(p.place(related.Span)+": "+display.Printable(related.Message)))
		}
		p.printf("\n")
	}
	p.printf("%s\n", findings.summary())
}
