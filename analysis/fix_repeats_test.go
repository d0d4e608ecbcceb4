package analysis

import (
	"fmt"
	"strings"
	"testing"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/lint/checks"
	"settings-ls/analysis/source"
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

func TestAFixThatLeavesItsFindingIsMadeOnce(t *testing.T) {
	stubborn := &lint.Check{ID: "stubborn", Severity: lint.Warning, Run: func(p *lint.Pass) {
		list := p.Root.Get("permissions", "deny")
		p.Report(lint.Diagnostic{Span: list.Children[0].Span, Fixes: lint.SafeFix("Add a rule", func() []source.Edit {
			return jsonc.Append(list, nil, jsonc.Quote(fmt.Sprintf("Bash(item%d *)", len(list.Children))))
		})})
	}}
	defer func(all lint.Suite) { checks.All = all }(checks.All)
	checks.All = lint.Suite{stubborn}
	w, views := machineWith(lint.Example{Project: `{"permissions": {"deny": ["Read(.env)"]}}`}.AllFiles(), nil)
	if fixed, applied := w.Fix(views[0], SafeFixes); applied != 1 {
		t.Errorf("%d fixes gave %s", applied, fixed.File().Text)
	}
}

func TestARepeatOfADeadRuleIsRemoved(t *testing.T) {
	w, views := machineWith(lint.Example{Project: `{"permissions": {"allow": ["WebFetch(domain:)", "WebFetch(domain:)"]}}`}.AllFiles(), nil)
	if fixed, _ := w.Fix(views[0], SafeFixes); len(fixed.Document.Rules) != 1 {
		t.Errorf("fixed to %s", fixed.File().Text)
	}
}
