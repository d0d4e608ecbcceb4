package rules

import (
	"strings"

	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
)

var oneOffApproval = &lint.Check{
	ID:       "one-off-approval",
	Severity: lint.Hint,
	Summary:  "An allow rule spells out one command of several lines, such as a commit with its message.",
	Why:      "Claude Code saved it when you approved the command, and it matches only the very same text again. Such rules pile up and hide those that matter.",
	Bad:      lint.Example{Local: `{ "permissions": { "allow": ["Bash(git commit -m \"Fix the parser\n\nIt lost a line.\")"] } }`},
	Good:     lint.Example{Local: `{ "permissions": { "allow": ["Bash(git commit *)"] } }`},
	Run:      checkOneOffs,
}

var spansLines = newTrait(inAllow(func(rule *permission.Rule) bool {
	return rule.Kind == permission.Command && strings.Contains(rule.Specifier, "\n") && !strings.HasSuffix(rule.Specifier, "*")
}))

func checkOneOffs(p *lint.Pass) {
	for rule := range spansLines.in(p) {
		p.Report(lint.Diagnostic{
			Span: rule.Span, Fixes: []lint.Fix{removeRule(rule.Node, false)},
			Consequence: "this approves one command of several lines, which is unlikely to come again",
			Remedy:      "remove it",
		})
	}
}
