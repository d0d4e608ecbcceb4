package report

import (
	"fmt"

	"settings-ls/analysis/lint"
)

// Checks lists the checks, one a line.
func (p Printer) Checks(suite lint.Suite) {
	for _, check := range suite {
		p.printf("%s %-7s  %s\n", p.paint(bold, fmt.Sprintf("%-26s", check.ID)), check.Severity, check.Summary)
	}
}
