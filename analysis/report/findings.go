package report

import (
	"fmt"
	"slices"
	"strings"

	"settings-ls/analysis"
	"settings-ls/analysis/config"
	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/script"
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
	// Old and Outside count the findings that --since left out: those that were there
	// before, and those in a file that git ignores or that is not in the checkout.
	Old, Outside int
}

// A fixing says what it takes for --fix to resolve a finding.
type fixing uint8

const (
	byHand fixing = iota
	safely
	unsafely
)

func (file CheckedFile) fixing(d lint.Diagnostic) fixing {
	switch {
	case !file.Writable || d.Severity == lint.Hint || len(d.Fixes) == 0:
		return byHand
	case slices.ContainsFunc(d.Fixes, func(fix lint.Fix) bool { return fix.Safe }):
		return safely
	}
	return unsafely
}

func (findings Findings) count(how fixing) (count int) {
	for _, file := range findings {
		for _, d := range file.Diagnostics {
			if file.fixing(d) == how {
				count++
			}
		}
	}
	return count
}

// leftOut counts the findings that are not reported, by cause.
func (findings Findings) leftOut() (suppressed, old, outside int) {
	for _, file := range findings {
		suppressed, old, outside = suppressed+file.Suppressed, old+file.Old, outside+file.Outside
	}
	return suppressed, old, outside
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
		return fmt.Sprintf("Nothing to check: no settings file, skill, command, agent, MCP file, plugin or script that a hook runs. Scripts over %d KiB are not read.", script.MaxSize>>10)
	}
	var counts [lint.Error + 1]int
	safe, unsafe, bound := findings.count(safely), findings.count(unsafely), ""
	suppressed, old, outside := findings.leftOut()
	for _, file := range findings {
		if file.Writable && !file.Vetted {
			bound = "Up to "
		}
		for _, d := range file.Diagnostics {
			counts[d.Severity]++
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
	} else if old+outside > 0 {
		summary = "No new findings"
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
	var leftOut []string
	if old > 0 {
		leftOut = append(leftOut, display.Count(old, "old finding"))
	}
	if outside > 0 {
		leftOut = append(leftOut, display.Count(outside, "finding")+" in files that are ignored or outside the repository")
	}
	if len(leftOut) > 0 {
		summary += " --since left out " + strings.Join(leftOut, ", and ") + "."
	}
	return summary
}
