package report

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
)

// An Invocation is how check was called, as far as that chose the files.
type Invocation struct {
	// Flags are those of every command, and CheckFlags those of check alone.
	Flags, CheckFlags, Paths []string
}

// clutter is the number of removable rules from which a file is worth tidying.
const clutter = 5

// nextStep says which one command helps most now. worst is the first finding shown, or nil.
func (p Printer) nextStep(findings Findings, worst *lint.Diagnostic, called Invocation) string {
	var fixable, cluttered []string
	fixesSerious := false
	for _, file := range findings {
		fixes, removable := false, 0
		for _, d := range file.Diagnostics {
			if file.fixing(d) == safely {
				fixes, fixesSerious = true, fixesSerious || d.Severity >= lint.Warning
			}
			if file.Writable && isDeadAllowRule(file, d) {
				removable++
			}
		}
		if fixes {
			fixable = append(fixable, p.Path(file.View.Path()))
		}
		if removable >= clutter {
			cluttered = append(cluttered, p.Path(file.View.Path()))
		}
	}
	if len(called.Paths) <= 1 { // otherwise there may be thousands, from pre-commit
		fixable = called.Paths[:min(len(called.Paths), len(fixable))]
	}
	fix := step("applies the safe fixes", []string{"check", "--fix"}, called.Flags, called.CheckFlags, fixable)
	switch {
	case fixesSerious:
		return fix
	case worst != nil && worst.Severity >= lint.Warning:
		return step("says why the first one matters, with an example", []string{"explain", worst.Check.ID})
	case len(cluttered) > 0 && !slices.Contains(called.CheckFlags, "--as"):
		return step("previews a clean-up of the allow rules", []string{"tidy"}, called.Flags, cluttered[:1])
	case findings.count(safely) > 0:
		return fix
	}
	return step("shows what these settings let Claude do", []string{"audit"}, called.Flags)
}

func isDeadAllowRule(file CheckedFile, d lint.Diagnostic) bool {
	n := d.Subject(file.View.Tree().Root)
	return n != nil && n.Parent.Name() == "allow" && slices.ContainsFunc(d.Fixes, lint.Fix.IsRemoval)
}

func step(does string, words ...[]string) string {
	command := slices.Concat(words...)
	for i, word := range command {
		if quoted, err := syntax.Quote(word, syntax.LangBash); err == nil {
			command[i] = quoted
		}
	}
	return "Next: " + inBackticks("settings-ls "+display.Printable(strings.Join(command, " "))) + " " + does + "."
}
