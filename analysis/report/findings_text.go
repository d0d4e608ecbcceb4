package report

import (
	"strconv"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
)

var severityStyles = [...]style{lint.Hint: cyan, lint.Info: blue, lint.Warning: yellow, lint.Error: red}

// FindingsText writes the findings with their lines of the files, worst first, then
// a summary and what to run next. Unless all is set, it folds repeats.
func (p Printer) FindingsText(findings Findings, all bool, called Invocation) {
	groups := groupsOf(findings, !all)
	summary := findings.summary()
	if p.groups(groups) {
		summary += " --all unfolds the repeats."
	}
	p.printf("%s\n", summary)
	var worst *lint.Diagnostic
	if len(groups) > 0 {
		worst = &groups[0].shown[0]
	}
	if len(findings) > 0 {
		p.printf("%s\n", p.nextStep(findings, worst, called))
	}
}

// groups reports whether it left any finding out.
func (p Printer) groups(groups []*group) (folded bool) {
	lines := map[*CheckedFile]*excerpts{}
	for _, g := range groups {
		if lines[g.file] == nil {
			lines[g.file] = newExcerpts(g.file.View.Tree())
		}
		last := len(g.shown) - 1
		for _, d := range g.shown[:last] {
			p.finding(d, lines[g.file].at(d.Span), nil)
		}
		remarks := p.remarks(g)
		p.finding(g.shown[last], lines[g.file].at(g.shown[last].Span), remarks)
		folded = folded || len(remarks) > 0
	}
	return folded
}

func (p Printer) finding(d lint.Diagnostic, quoted excerpt, remarks []string) {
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
	for _, remark := range remarks {
		p.printf("%s %s\n", margin, remark)
	}
	p.printf("\n")
}
