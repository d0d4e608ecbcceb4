package rules

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
)

var leakyRestriction = &lint.Check{
	ID:       "leaky-restriction",
	Severity: lint.Info,
	Kinds:    settings.RuleKinds,
	Summary:  "A call that a deny or ask rule seems to cover runs unasked.",
	Why: "Rules match text. An exact rule misses a further argument, and a rule with a pipe yields " +
		"once each side is allowed. A bare `Edit` misses the Write tool, a bare `Read` or `WebFetch` shell commands, and a domain its `www.` host. " +
		"Each finding shows a call that your settings allow; a pipe that its own file defeats is a warning. " +
		"Widen the rule or narrow the allow rule; for a hard limit, use a hook or the sandbox.",
	Bad:  lint.Example{Project: `{ "permissions": { "allow": ["Bash(git *)"], "deny": ["Bash(git push --force)"] } }`},
	Good: lint.Example{Project: `{ "permissions": { "allow": ["Bash(git *)"], "deny": ["Bash(git push *)"] } }`},
	Run:  reportLeaks(possibleLeaks),
}

// A leak is a call that a restriction may miss although its author would expect it to match.
type leak struct {
	call          permission.Call
	cause, remedy string
	// meant replaces the rule, to close the leak.
	meant    []string
	severity lint.Severity
}

// reportLeaks returns a Run that reports, for each restriction, the first of its possible leaks that runs unasked.
func reportLeaks(possible func(*lint.Pass, *permission.Rule) []leak) func(*lint.Pass) {
	return func(p *lint.Pass) {
		for _, rule := range lint.Memo(p, rulesOf).restrictions {
			for _, l := range possible(p, &rule.Rule) {
				if result := p.Snapshot.Policy().Decide(l.call); result.Decision == permission.Allowed && l.isReal(p, rule) {
					p.Report(l.diagnostic(rule, result))
					break
				}
			}
		}
	}
}

// isReal reports false if the rules that are meant to close the leak would miss its call as well.
func (l leak) isReal(p *lint.Pass, rule *settings.Rule) bool {
	return l.meant == nil || slices.ContainsFunc(l.meant, func(text string) bool {
		return p.Snapshot.Policy().Matches(supposed(text, &rule.Rule), l.call)
	})
}

func (l leak) diagnostic(rule *settings.Rule, result permission.Result) lint.Diagnostic {
	call := l.call.String()
	if l.call.Tool == "Bash" {
		call = l.call.Subject()
	}
	d := lint.Diagnostic{Span: rule.Span, Severity: l.severity, Consequence: display.Code(call) + " runs unasked: " + l.cause, Remedy: l.remedy}
	if holdsSecret(rule) {
		d.Consequence, d.Remedy = "a call runs unasked: "+l.cause, "write the rule without the credential"
	} else if l.meant != nil {
		d.Remedy += "write " + display.CodeList(l.meant, "and")
		d.Fixes = []lint.Fix{changeTo(rule.Node, l.meant, false)}
	}
	if result.Rule != nil {
		d.Related = []lint.Related{{Span: result.Rule.Span, Message: "this rule approves it"}}
	}
	// Only a file that defeats its own rule gets more than an info.
	if result.Rule == nil || slices.ContainsFunc(result.Parts, func(part permission.Part) bool { return part.Rule != nil && part.Rule.Span.File != rule.Span.File }) {
		d.Severity = min(d.Severity, lint.Info)
	}
	return d
}

func possibleLeaks(p *lint.Pass, rule *permission.Rule) []leak {
	switch {
	case rule.Kind == permission.Command && rule.Tool == "Bash" && rule.Param == "":
		return commandLeaks(p, rule)
	case rule.Kind == permission.WholeTool && rule.Tool == "Edit": // mistake/bare-edit-deny
		return []leak{{call: permission.NewCall("Write", "notes.txt"), cause: "without a path, `Edit` means only that one tool", meant: []string{rule.Text, "Write"}}}
	case rule.Kind == permission.WholeTool && rule.Tool == "Read": // mistake/bare-read-deny
		return []leak{{call: bashCall("cat notes.txt"), cause: "without a path, `Read` does not cover shell commands", remedy: "deny the paths, as in `Read(//**)`"}}
	case rule.Kind == permission.WholeTool && rule.Tool == "WebFetch":
		const cause, remedy = "this rule does not cover shell commands", "restrict that program too, or turn the sandbox on"
		return []leak{
			{call: bashCall("curl https://example.com"), cause: cause, remedy: remedy, severity: lint.Hint},
			{call: bashCall("wget https://example.com"), cause: cause, remedy: remedy, severity: lint.Hint},
		}
	case rule.Kind == permission.Domain && isCarvedOut(p, rule):
		host := strings.TrimPrefix(rule.Specifier, "domain:")
		l := leak{call: permission.NewCall("WebFetch", "https://www."+host), cause: "a domain does not include its subdomains", severity: lint.Hint}
		if apex, ok := strings.CutPrefix(host, "*."); ok {
			host, l.call, l.cause = apex, permission.NewCall("WebFetch", "https://"+apex), "`*.` does not include the domain itself"
		}
		if l.meant = rulesFor(rule.Name, "domain:"+host, "domain:*."+host); strings.Count(host, ".") == 1 && !strings.Contains(host, "*") {
			return []leak{l}
		}
	case rule.Kind == permission.Path && rule.Tool == "Read" && rule.List == permission.Ask:
		for _, file := range secretFiles {
			if strings.Contains(rule.Specifier, file.mark) && p.Snapshot.Policy().Decide(permission.NewCall("Read", file.path)).Rule == rule {
				return []leak{{call: permission.NewCall("Bash", "cat "+file.path), cause: "in ask, a path rule does not cover shell commands", remedy: "move the rule to deny"}}
			}
		}
	}
	return nil
}

// isCarvedOut reports whether a restriction is an exception from something that runs
// unasked. It spares most rules the far greater cost of deciding calls.
func isCarvedOut(p *lint.Pass, rule *permission.Rule) bool {
	if p.Snapshot.Mode == permission.ModeBypass {
		return true
	}
	asAllow := permission.Rule{Pattern: rule.Pattern, List: permission.Allow}
	grant, _ := p.Snapshot.Policy().Replacement(&asAllow, func(other *permission.Rule) bool { return other.List == permission.Allow })
	return grant != nil
}

// commandText returns a command rule's pattern without a final ":*".
func commandText(rule *permission.Rule) string {
	if rule.Form == permission.Prefix {
		return strings.TrimSuffix(rule.Specifier, ":*")
	}
	return rule.Specifier
}

func bashCall(pattern string) permission.Call {
	return permission.NewCall("Bash", strings.ReplaceAll(pattern, "*", "example"))
}

func commandLeaks(p *lint.Pass, rule *permission.Rule) []leak {
	text := commandText(rule)
	bare, open := strings.CutSuffix(text, " *")
	switch program := programOf(text); {
	case rule.Problem == permission.PipeInRestriction:
		return []leak{{call: bashCall(text), cause: "a rule with a pipe is skipped when both commands are allowed", remedy: "restrict one of the commands instead", severity: lint.Warning}}
	case rule.Form == permission.Exact && (program != nil || !strings.Contains(text, " ") || isCarvedOut(p, rule)):
		return []leak{{
			call: bashCall(text + " " + program.usualOperands()), cause: "without a `*`, this rule matches the exact command only",
			meant: rulesFor(rule.Name, written(rule)+" *"),
		}}
	case open && strings.Contains(bare, "*") && (program != nil || isCarvedOut(p, rule)):
		return []leak{{
			call: bashCall(bare), cause: "after another `*`, a final ` *` needs an argument",
			meant: rulesFor(rule.Name, strings.TrimSuffix(written(rule), " *")+"*"),
		}}
	}
	return nil
}

// secretFiles are usual places for credentials, each with the text that marks a rule as being about it.
var secretFiles = [...]struct{ mark, path string }{
	{".env", ".env"}, {"secret", "secrets/token"}, {"credentials", "credentials.json"}, {".pem", "server.pem"}, {".key", "server.key"},
	{".ssh", "~/.ssh/id_rsa"}, {".aws", "~/.aws/credentials"}, {".gnupg", "~/.gnupg/secring.gpg"}, {".kube", "~/.kube/config"}, {".netrc", "~/.netrc"},
}
