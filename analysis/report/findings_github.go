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
	for d := range findings.diagnostics {
		at := newJSONSpan(d.Span)
		p.printf("::%s title=%s,file=%s,line=%d,endLine=%d", levels[d.Severity], d.Check.ID,
			property.Replace(display.Printable(p.fromCheckout(checkout, at.File))), at.Line, at.EndLine)
		if at.Line == at.EndLine { // GitHub rejects columns on several lines
			p.printf(",col=%d,endColumn=%d", at.Column, at.EndColumn)
		}
		p.printf("::%s", message.Replace(display.Printable(d.Message())))
		for _, related := range d.Related {
			p.printf("%%0A%s", message.Replace(p.place(related.Span)+": "+display.Printable(related.Message)))
		}
		p.printf("\n")
	}
	p.printf("%s\n", findings.summary())
}
