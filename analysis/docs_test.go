package analysis

import (
	"os"
	"strings"
	"testing"

	"settings-ls/analysis/lint/checks"
)

const checksIntroduction = `# Checks

<!-- Generated from analysis/lint by "go test ./analysis -update". -->

` + "`settings-ls explain CHECK`" + ` prints a check's page. [The configuration](configuration.md) changes severities and suppresses findings.

| Severity | Meaning |
| --- | --- |
| error | Claude Code drops the file or refuses to start; a protection that you wrote does not hold; a credential is in a shared file |
| warning | it does not do what it says, or grants far more than it appears to |
| info | redundant, deprecated, possibly intended, or unknown to this version; also anything in the project file that a user or local file causes |
| hint | advice |

| Check | Usually | Finds |
| --- | --- | --- |
`

func TestChecksPageIsCurrent(t *testing.T) {
	const path = "../docs/checks.md"
	table, pages := checksIntroduction, ""
	for _, check := range checks.All {
		table += "| [" + check.ID + "](#" + check.ID + ") | " + check.Severity.String() + " | " + strings.ReplaceAll(check.Summary, "|", `\|`) + " |\n"
		pages += "\n" + check.Page()
	}
	committed, _ := os.ReadFile(path) // a missing page is out of date
	compareGolden(t, path, string(committed), table+pages)
}
