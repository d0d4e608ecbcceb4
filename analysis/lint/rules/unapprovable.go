package rules

import (
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
)

var protectedPath = &lint.Check{
	ID:       "protected-path",
	Severity: lint.Warning,
	Kinds:    settings.RuleKinds,
	Summary:  "An allow rule names a protected path, where edits prompt whatever the rules say.",
	Why: "Files that can run code or change Claude Code's own settings, such as `.git`, `.claude`, `.vscode`, `.mcp.json` and shell profiles, " +
		"need approval in every mode but `bypassPermissions`. Keep what Claude should edit freely somewhere else.",
	Bad:  lint.Example{Project: `{ "permissions": { "allow": ["Edit(.claude/notes/**)"] } }`},
	Good: lint.Example{Project: `{ "permissions": { "allow": ["Edit(docs/notes/**)"] } }`},
	Run:  checkProtectedPaths,
}

var editsProtected = newTrait(inAllow(func(rule *permission.Rule) bool { return rule.Tool == "Edit" && rule.Protected() != "" }))

func checkProtectedPaths(p *lint.Pass) {
	for rule := range editsProtected.in(p) {
		reportProtected(p, rule, false)
	}
	// Such a rule is often added because a broader one did not stop the prompts.
	for _, o := range lint.Memo(p, rulesOf).overlapped {
		if o.by.List == permission.Allow && editsProtected.of(&o.rule.Rule) {
			reportProtected(p, o.rule, o.hasOneReading(p))
		}
	}
}

func reportProtected(p *lint.Pass, rule *settings.Rule, redundant bool) {
	worktrees := supposed("Edit(/.claude/worktrees/**)", &rule.Rule) // the one open place in .claude
	p.Report(lint.Diagnostic{
		Span: rule.Span, Fixes: []lint.Fix{removeRule(rule.Node, redundant)},
		Unnecessary: redundant || p.Snapshot.Policy().Covers(&rule.Rule, worktrees).Answer == permission.No,
		Consequence: "edits here still prompt: " + display.Code(rule.Protected()) + " is protected, whatever the allow rules say",
		Remedy:      "remove this rule, or keep the files elsewhere",
	})
}

var unapprovableCommand = &lint.Check{
	ID:       "unapprovable-command",
	Severity: lint.Info,
	Kinds:    settings.RuleKinds,
	Summary:  "An allow rule uses a wildcard for a command that only an exact rule can approve.",
	Why: "Claude Code still asks about `source`, `eval`, `exec`, `watch`, `find -exec`, `find -delete` and a program named by a variable, " +
		"unless a rule spells out the whole command.",
	Bad:  lint.Example{Project: `{ "permissions": { "allow": ["Bash(source .venv/bin/activate:*)"] } }`},
	Good: lint.Example{Project: `{ "permissions": { "allow": ["Bash(source .venv/bin/activate)"] } }`},
	Run:  checkUnapprovable,
}

var needsExactRule = newTrait(inAllow(func(rule *permission.Rule) bool { return rule.NeedsExactRule() != "" }))

func checkUnapprovable(p *lint.Pass) {
	for rule := range needsExactRule.in(p) {
		d := lint.Diagnostic{Span: rule.Span, Consequence: "these commands still prompt: a rule with `*` cannot approve " + display.Printable(rule.NeedsExactRule()), Remedy: "write a rule for each whole command"}
		if prefix, ok := openPrefix(&rule.Rule); ok && strings.Contains(prefix, " ") && !strings.ContainsAny(prefix, `\'"`) && !holdsSecret(rule) {
			d.Fixes = []lint.Fix{changeTo(rule.Node, rulesFor(rule.Name, prefix), false)}
		}
		p.Report(d)
	}
}
