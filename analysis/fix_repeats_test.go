package analysis

import (
	"fmt"
	"strings"
	"testing"

	"settings-ls/analysis/lint"
)

func TestRepeatedKeysSettleInAFewPasses(t *testing.T) {
	const count = 600
	for name, test := range map[string]struct {
		around, repeated string
		wanted           Fixing
	}{
		"permissions": {`{%s}`, `"permissions": {"deny": ["Bash(item%d *)"]}`, SafeFixes},
		"deny":        {`{"permissions": {%s}}`, `"deny": ["Bash(item%d *)"]`, SafeFixes},
		"lost twice":  {`{"permissions": {%s}, "permissions": {}}`, `"ask": ["Bash(item%d *)"]`, SafeFixes},
		"env":         {`{%s}`, `"env": {"item%d": "1"}`, AllFixes},
		"dotted":      {`{"env": {"A": "1"}, %s}`, `"env.item%d": "1"`, AllFixes},
		"nested":      {`{%s}`, `"sandbox": {"network": {"allowedDomains": ["item%d.test"]}}`, AllFixes},
	} {
		members := make([]string, count)
		for i := range members {
			members[i] = fmt.Sprintf(test.repeated, i)
		}
		w, views := machineWith(lint.Example{Project: fmt.Sprintf(test.around, strings.Join(members, ",\n"))}.AllFiles(), nil)
		versions := map[string]bool{}
		fixed, _ := w.Fix(views[0], test.wanted.Only(func(d *lint.Diagnostic, _ lint.Fix) bool {
			versions[d.Span.File.Text] = true
			return true
		}))
		kept := strings.Count(fmt.Sprint(fixed.Tree().Root.Value()), "item")
		if kept != count || len(versions) > 3 {
			t.Errorf("%s: %d of %d values are in force after %d passes", name, kept, count, len(versions))
		}
	}
}
