package report

import (
	"strconv"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
)

var severityStyles = [...]style{lint.Hint: cyan, lint.Info: blue, lint.Warning: yellow, lint.Error: red}

// FindingsText writes each finding with its line of the file, and then a summary.
func (p Printer) FindingsText(findings Findings) {
	for _, file := range findings {
		lines := newExcerpts(file.View.Tree())
		for _, d := range file.Diagnostics {
			p.finding(d, lines.at(d.Span))
		}
	}
	p.printf("%s\n", findings.summary())
}

func (p Printer) finding(d lint.Diagnostic, quoted excerpt) {
	style := severityStyles[d.Severity]
	p.printf("%s: %s: %s %s\n", p.paint(bold, p.place(d.Span)), p.paint(style, d.Severity.String()),
		display.Printable(d.Message()), p.paint(faint, "["+d.Check.ID+"]"))
	number := strconv.Itoa(d.Span.Line())
	margin := strings.Repeat(" ", len(number)+1)
	if line := quoted.before + quoted.marked + quoted.after; line != "" {
		carets := strings.Repeat("^", max(columnsOf(quoted.marked), 1))
		p.printf("%s %s\n", p.paint(faint, " "+number+" |"), line)
		p.printf("%s %*s%s\n", p.paint(faint, margin+" |"), columnsOf(quoted.before), "", p.paint(style, carets))
	}
	for _, related := range d.Related {
		p.printf("%s %s: %s\n", p.paint(faint, margin+" ="), p.place(related.Span), display.Printable(related.Message))
	}
	p.printf("\n")
}
