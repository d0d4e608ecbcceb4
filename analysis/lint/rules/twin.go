package rules

import (
	"slices"
	"strconv"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

var oneShellRule = &lint.Check{
	ID:       "one-shell-rule",
	Severity: lint.Warning,
	Summary:  "A deny or ask rule holds for only one of Bash and PowerShell, and Claude has both.",
	Why: "`Bash(…)` rules do not apply to the PowerShell tool, nor the other way round. Claude has that tool on Windows, and wherever " +
		"`CLAUDE_CODE_USE_POWERSHELL_TOOL` switches it on. A list gets one finding for all such rules, and `--fix` adds their twins. " +
		"A command that the other shell lacks, such as `chmod` on Windows, needs none. Or deny `PowerShell` outright.",
	Bad: lint.Example{Project: `{
  "env": { "CLAUDE_CODE_USE_POWERSHELL_TOOL": "1" },
  "permissions": { "deny": ["Bash(git push *)"] }
}`},
	Good: lint.Example{Project: `{
  "env": { "CLAUDE_CODE_USE_POWERSHELL_TOOL": "1" },
  "permissions": { "deny": ["Bash(git push *)", "PowerShell(git push *)"] }
}`},
	Run: checkTwins,
}

// A loner is a restriction that the other shell gets round.
type loner struct {
	*settings.Rule
	twins []permission.Twin
}

func checkTwins(p *lint.Pass) {
	shells := lint.ShellsOf(p)
	// A user or managed rule is not judged by one project's switch.
	if !shells.Both || shells.Cause != nil && !standsIn(p, shells.Cause) && p.Document.Layer != settings.Project {
		return
	}
	// One person's twin does not protect the others.
	policy := p.Snapshot.Policy()
	policy = policy.With(slices.DeleteFunc(slices.Clone(policy.Rules), func(rule *permission.Rule) bool {
		return rule.List == permission.Allow || !standsIn(p, documentOf(p, rule))
	}), permission.ModeDefault)
	for _, tool := range []string{"Bash", "PowerShell"} {
		if !shells.Reach(p, permission.OtherShell(tool)) {
			continue
		}
		for _, list := range []permission.List{permission.Deny, permission.Ask} {
			if loners := lonersOf(p, policy, tool, list); loners != nil {
				d := reportLoners(p, loners)
				d.Cause = shells.Cause
				p.Report(d)
			}
		}
	}
}

func lonersOf(p *lint.Pass, policy *permission.Policy, tool string, list permission.List) (loners []loner) {
	for _, rule := range lint.Memo(p, rulesOf).restrictions {
		if rule.Tool != tool || rule.List != list || holdsSecret(rule) || rule.Kind == permission.WholeTool && prefersOtherShell(p, rule) {
			continue
		}
		isFlawed := func(twin permission.Twin) bool { return commandPatternFlaw(supposed(twin.Rule, &rule.Rule)) != nil }
		if twins := slices.DeleteFunc(policy.MissingTwins(&rule.Rule), isFlawed); len(twins) > 0 {
			loners = append(loners, loner{rule, twins})
		}
	}
	return loners
}

// prefersOtherShell reports whether a rule for a whole shell is there to make Claude use the other.
func prefersOtherShell(p *lint.Pass, rule *settings.Rule) bool {
	return rule.Tool == "PowerShell" || slices.ContainsFunc(p.Snapshot.Policy().Rules, func(other *permission.Rule) bool {
		return other.Tool == "PowerShell" && other.List == permission.Allow
	})
}

func reportLoners(p *lint.Pass, loners []loner) lint.Diagnostic {
	first, twins := loners[0], twinsOf(loners)
	call := first.twins[0].Calls[0]
	d := lint.Diagnostic{
		Span:        first.Span,
		Consequence: "this rule holds for " + first.Tool + " only, so " + display.Code(call.Subject()) + " gets round it in " + call.Tool,
		Remedy:      "add " + first.needs(),
	}
	title := "Add " + first.needs()
	for _, l := range loners[1:] {
		d.Related = append(d.Related, lint.Related{Span: l.Span, Message: "this rule needs " + l.needs()})
	}
	if len(loners) > 1 {
		d.Remedy += ", and likewise for " + strconv.Itoa(len(loners)-1) + " more in this list"
		title = "Add the rules for " + call.Tool
	}
	d.Fixes = []lint.Fix{{Title: title, Safe: !isContentious(p, twins), Edits: func() []source.Edit {
		quoted := make([]string, len(twins))
		for i, twin := range twins {
			quoted[i] = jsonc.Quote(twin.Text)
		}
		return jsonc.Append(first.Node.Parent, nil, quoted...)
	}}}
	return d
}

func (l loner) needs() string {
	texts := make([]string, len(l.twins))
	for i, twin := range l.twins {
		texts[i] = twin.Rule
	}
	return display.CodeList(texts, "and")
}

// twinsOf returns the rules to add, without those that another of them covers.
func twinsOf(loners []loner) []*permission.Rule {
	var rules []*permission.Rule
	for _, l := range loners {
		for _, twin := range l.twins {
			rules = append(rules, supposed(twin.Rule, &l.Rule.Rule))
		}
	}
	policy, dropped := &permission.Policy{Rules: rules}, map[*permission.Rule]bool{}
	for _, rule := range slices.Backward(rules) {
		by, _ := policy.Replacement(rule, func(other *permission.Rule) bool { return !dropped[other] })
		dropped[rule] = by != nil
	}
	return slices.DeleteFunc(slices.Clone(rules), func(rule *permission.Rule) bool { return dropped[rule] })
}

// isContentious reports whether new rules take a whole shell away, override an allow rule or may outrank a deny rule.
func isContentious(p *lint.Pass, twins []*permission.Rule) bool {
	added := p.Snapshot.Policy().With(twins, permission.ModeDefault)
	for _, rule := range p.Snapshot.Policy().Rules {
		if rule.List != permission.Allow {
			continue
		}
		for range added.Coverers(rule) {
			return true
		}
	}
	return slices.ContainsFunc(twins, func(twin *permission.Rule) bool {
		return twin.Kind == permission.WholeTool || twin.List == permission.Ask && twin.SpellsOut()
	})
}
