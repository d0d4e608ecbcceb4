package report

import (
	"fmt"
	"slices"
	"strings"

	"settings-ls/analysis"
	"settings-ls/analysis/config"
	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
)

// Findings are those of one run of check.
type Findings []CheckedFile

// A CheckedFile is a file with what was found in it.
type CheckedFile struct {
	View *analysis.View
	lint.Result
	// Writable is set if --fix may change the file.
	Writable bool
	// Vetted is set if the fixes have been through the gate, and are not just the checks' claims.
	Vetted bool
}

func (findings Findings) diagnostics(yield func(lint.Diagnostic) bool) {
	for _, file := range findings {
		for _, d := range file.Diagnostics {
			if !yield(d) {
				return
			}
		}
	}
}

// Reach reports whether any finding is at least as severe as threshold.
func (findings Findings) Reach(threshold lint.Severity) bool {
	for d := range findings.diagnostics {
		if d.Severity >= threshold {
			return true
		}
	}
	return false
}

func (findings Findings) summary() string {
	if len(findings) == 0 {
		return "Nothing to check: no settings file, skill, command, agent, MCP file, plugin or script that a hook runs."
	}
	var counts [lint.Error + 1]int
	safe, unsafe, suppressed, bound := 0, 0, 0, ""
	for _, file := range findings {
		suppressed += file.Suppressed
		if file.Writable && !file.Vetted {
			bound = "Up to "
		}
		for _, d := range file.Diagnostics {
			counts[d.Severity]++
			switch {
			case !file.Writable, d.Severity == lint.Hint:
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
	summary += " in " + display.Count(len(findings), "file") + "."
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
