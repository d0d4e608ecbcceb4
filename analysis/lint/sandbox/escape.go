package sandbox

import (
	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
)

var sandboxEscape = &lint.Check{
	ID:       "sandbox-escape",
	Severity: lint.Warning,
	Summary:  "An allow rule or an excluded command lets any code out of the sandbox unasked.",
	Why: "Claude can retry a command with `dangerouslyDisableSandbox`, and a rule for that command approves the retry. An entry of `excludedCommands` " +
		"always runs outside. Where the program runs what it is given, as `make`, `npm` and `python` do, the sandbox then confines nothing. " +
		"A rule that runs only the project's own tasks, which a confined command can rewrite, gets an info, as do the rules after the first.",
	Bad:  lint.Example{Project: `{ "sandbox": { "enabled": true }, "permissions": { "allow": ["Bash(make *)"] } }`},
	Good: lint.Example{Project: `{ "sandbox": { "enabled": true, "allowUnsandboxedCommands": false }, "permissions": { "allow": ["Bash(make *)"] } }`},
	Run:  checkEscapes,
}

func checkEscapes(p *lint.Pass) {
	policy := p.Snapshot.Policy()
	if !policy.Sandbox.Enabled {
		return
	}
	policy = policy.InMode(permission.ModeDefault)
	for _, entry := range p.Document.Lookup("sandbox", "excludedCommands").Elements() {
		excluded := &permission.Rule{Pattern: permission.Parse("Bash("+entry.Text+")", permission.Allow)}
		if !p.Snapshot.StatusOf(entry.Node).InForce() {
			continue
		}
		// The entry may be wider than the rule that approves it, or the other way round.
		for _, rule := range append([]*permission.Rule{excluded}, policy.Rules...) {
			call, ok := codeRunBy(policy, rule)
			if !ok || !(permission.Sandbox{Excluded: []*permission.Pattern{excluded.Pattern}}).Excludes(call.Subject()) {
				continue
			}
			if result := policy.Decide(call); result.Decision == permission.Allowed && result.Rule != nil {
				p.Report(lint.Diagnostic{
					Span: entry.Node.Span, Severity: severityOf(rule), Cause: p.Snapshot.Document(result.Rule.Span.File.Path),
					Consequence: display.Code(rule.Specifier) + " runs unasked and outside the sandbox, " + reachOf(rule),
					Remedy:      "remove this entry or the allow rule " + display.Code(result.Rule.Text),
					Related:     []lint.Related{{Span: result.Rule.Span, Message: "this rule approves it"}},
				})
				break
			}
		}
	}
	if policy.Sandbox.Strict {
		return
	}
	limit := lint.Warning
	for _, rule := range p.Document.Rules {
		call, ok := codeRunBy(policy, &rule.Rule)
		if !ok || policy.Sandbox.Excludes(call.Subject()) {
			continue
		}
		call.Input[permission.LeaveSandbox] = true
		if result := policy.Decide(call); result.Decision == permission.Allowed && result.Rule == &rule.Rule {
			severity := min(limit, severityOf(&rule.Rule))
			if severity == lint.Warning {
				limit = lint.Info // one key mends them all
			}
			p.Report(lint.Diagnostic{
				Span: rule.Span, Severity: severity, Cause: p.Snapshot.Lookup("sandbox", "enabled").Document,
				Consequence: "this rule also lets Claude rerun the command outside the sandbox unasked, " + reachOf(&rule.Rule),
				Remedy:      "set `sandbox.allowUnsandboxedCommands` to false, or remove the rule, as sandboxed commands run unasked by default",
			})
		}
	}
}

// codeRunBy returns a call of an allow rule that runs code of Claude's choosing.
func codeRunBy(policy *permission.Policy, rule *permission.Rule) (permission.Call, bool) {
	if rule.List == permission.Allow && rule.Tool == "Bash" && rule.RunsCode() != permission.NoCode {
		if examples := policy.Examples(rule); len(examples) > 0 {
			return examples[0], true
		}
	}
	return permission.Call{}, false
}

func reachOf(rule *permission.Rule) string {
	if rule.RunsCode() == permission.AnyCode {
		return "where it can run any code"
	}
	return "where it runs project code that Claude can rewrite"
}

func severityOf(rule *permission.Rule) lint.Severity {
	if rule.RunsCode() == permission.AnyCode {
		return lint.Warning
	}
	return lint.Info
}
