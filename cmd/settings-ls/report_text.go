package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"settings-ls/analysis/config"
	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/report"
)

var severityStyles = [...]string{lint.Hint: cyan, lint.Info: blue, lint.Warning: yellow, lint.Error: red}

func (a *app) printText(r *findings) {
	for _, file := range r.files {
		excerpts := report.NewExcerpts(file.view.Tree())
		for _, d := range file.Diagnostics {
			a.printFinding(d, excerpts.At(d.Span))
		}
	}
	a.printf("%s\n", r.summary())
}

func (a *app) printFinding(d lint.Diagnostic, excerpt report.Excerpt) {
	style := severityStyles[d.Severity]
	a.printf("%s: %s: %s %s\n", a.paint(bold, a.place(d.Span)), a.paint(style, d.Severity.String()),
		display.Printable(d.Message()), a.paint(faint, "["+d.Check.ID+"]"))
	number := strconv.Itoa(d.Span.Line())
	margin := strings.Repeat(" ", len(number)+1)
	if line := excerpt.Before + excerpt.Marked + excerpt.After; line != "" {
		carets := strings.Repeat("^", max(report.Width(excerpt.Marked), 1))
		a.printf("%s %s\n", a.paint(faint, " "+number+" |"), line)
		a.printf("%s %*s%s\n", a.paint(faint, margin+" |"), report.Width(excerpt.Before), "", a.paint(style, carets))
	}
	for _, related := range d.Related {
		a.printf("%s %s: %s\n", a.paint(faint, margin+" ="), a.place(related.Span), display.Printable(related.Message))
	}
	a.printf("\n")
}

func (r *findings) summary() string {
	if len(r.files) == 0 {
		return "No settings files found."
	}
	var counts [lint.Error + 1]int
	safe, unsafe, suppressed, bound := 0, 0, 0, ""
	for _, file := range r.files {
		suppressed += file.Suppressed
		if file.writable && !file.vetted {
			bound = "Up to "
		}
		for _, d := range file.Diagnostics {
			counts[d.Severity]++
			switch {
			case !file.writable, d.Severity == lint.Hint:
			case slices.ContainsFunc(d.Fixes, func(fix lint.Fix) bool { return fix.Safe }):
				safe++
			case len(d.Fixes) > 0:
				unsafe++
			}
		}
	}
	var found []string
	for severity := lint.Error; severity >= lint.Hint; severity-- {
		if counts[severity] > 0 {
			found = append(found, display.Count(counts[severity], severity.String()))
		}
	}
	summary := "No findings"
	if len(found) > 0 {
		summary = strings.Join(found, ", ")
	}
	summary += " in " + display.Count(len(r.files), "file") + "."
	switch {
	case safe > 0 && unsafe > 0:
		summary += fmt.Sprintf(" "+bound+"%d fixable with --fix, %d more with --unsafe-fixes.", safe, unsafe)
	case safe > 0:
		summary += fmt.Sprintf(" "+bound+"%d fixable with --fix.", safe)
	case unsafe > 0:
		summary += fmt.Sprintf(" "+bound+"%d fixable with --fix --unsafe-fixes.", unsafe)
	}
	if suppressed > 0 {
		summary += fmt.Sprintf(" %d suppressed by %s (see them with --no-config).", suppressed, config.Name)
	}
	return summary
}
