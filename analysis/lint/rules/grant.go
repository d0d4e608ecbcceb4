package rules

import (
	"path"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

var bareBash = &lint.Check{
	ID:       "bare-bash",
	Severity: lint.Warning,
	Kinds:    settings.RuleKinds,
	Summary:  "A `Bash` or `Bash(*)` rule matches every command.",
	Why: "In `allow`, any command runs unasked, and a script or `sh -c` takes it past your deny rules. In `deny`, the tool disappears altogether, " +
		"whatever `allow` says. In `ask`, which gets an info, even read-only commands prompt. The same goes for `PowerShell`. " +
		"A skill's grant lasts one turn, and gets an info too.",
	Bad:  lint.Example{Project: `{ "permissions": { "allow": ["Bash"] } }`},
	Good: lint.Example{Project: `{ "permissions": { "allow": ["Bash(make test *)", "Bash(git commit *)"] } }`},
	Run:  checkBareShell,
}

func isBareShell(rule *permission.Rule) bool {
	return rule.Kind == permission.WholeTool && (rule.Tool == "Bash" || rule.Tool == "PowerShell") ||
		rule.Kind == permission.Command && rule.List == permission.Allow && rule.Specifier[0] == '*' && strings.Trim(rule.Specifier, "* ") == ""
}

var bareShell = newTrait(isBareShell)

func checkBareShell(p *lint.Pass) {
	for rule := range bareShell.in(p) {
		if rule.List == permission.Deny && rule.Tool == "PowerShell" { // that leaves Bash
			continue
		}
		d := lint.Diagnostic{Span: rule.Span}
		switch rule.List {
		case permission.Allow:
			d.Consequence, d.Remedy = "every command runs unasked", "allow the commands that you use instead, as in "+display.Code(rule.Tool+"(make test *)")
			d.Fixes = []lint.Fix{removeRule(rule.Node, false)}
		case permission.Ask:
			d.Severity, d.Consequence, d.Remedy = lint.Info, "every command prompts, even read-only and allowed ones", "to be asked about the others only, remove this rule"
		case permission.Deny:
			d.Consequence, d.Remedy = "Claude loses the "+rule.Tool+" tool altogether, and no allow rule brings it back", "deny single commands instead, as in "+display.Code(rule.Tool+"(git push *)")
		}
		if p.Document.Kind != settings.SettingsKind {
			if rule.List == permission.Deny {
				continue // that is what disallowed-tools is for
			}
			d.Severity, d.Consequence = lint.Info, "every shell command runs unasked while Claude uses this "+p.Document.Kind.Name
		}
		p.Report(d)
	}
}

var arbitraryCode = &lint.Check{
	ID:       "arbitrary-code",
	Severity: lint.Info,
	Kinds:    settings.RuleKinds,
	Summary:  "An allow rule approves a program that runs whatever it is given.",
	Why: "`Bash(python *)`, `Bash(npx *)` or `Bash(sudo *)` is as broad as a bare `Bash`, and deny rules do not see inside an interpreter. " +
		"If that is not what you want, name the script or command. Nothing is reported while the sandbox is on.",
	Bad:  lint.Example{Project: `{ "permissions": { "allow": ["Bash(npx *)"] } }`},
	Good: lint.Example{Project: `{ "permissions": { "allow": ["Bash(npx eslint *)"] } }`},
	Run:  checkArbitraryCode,
}

// openPrefix returns the text before a rule's only wildcard, if that is at its end.
func openPrefix(rule *permission.Rule) (prefix string, ok bool) {
	if rule.Kind != permission.Command || rule.Form == permission.Exact {
		return "", false
	}
	prefix, ok = strings.CutSuffix(rule.Specifier, "*")
	return strings.TrimRight(prefix, `: '"`), ok && !strings.Contains(prefix, "*")
}

var runsAnyCode = newTrait(inAllow(func(rule *permission.Rule) bool { return codeRunner(rule) != "" }))

func checkArbitraryCode(p *lint.Pass) {
	if hasSandbox(p) {
		return
	}
	for rule := range runsAnyCode.in(p) {
		p.Report(lint.Diagnostic{
			Span: rule.Span, Consequence: "this lets Claude run any code unasked, through " + display.Code(codeRunner(&rule.Rule)),
			Remedy: "name the script or command that you need",
		})
	}
}

// codeRunner returns the program to which a rule lets Claude give any code, or "".
func codeRunner(rule *permission.Rule) string {
	prefix, ok := openPrefix(rule)
	if !ok {
		return ""
	}
	program, argument, _ := strings.Cut(prefix, " ")
	if known := schema.ProgramNamed(path.Base(program)); known.RunsCode && (argument == "" || known.CodeAfter.Has(argument)) {
		return prefix
	}
	return ""
}

// isTooBroad reports whether the checks of this file would have the author narrow an allow rule.
func isTooBroad(rule *permission.Rule) bool {
	if rule.Kind == permission.Domain {
		return admitsStrangers(strings.TrimPrefix(rule.Specifier, "domain:"))
	}
	return isBareShell(rule) || codeRunner(rule) != "" || rule.Kind == permission.Command && rule.Form != permission.Exact &&
		(rule.Problem == permission.WildcardBeforeSubcommand || rule.Problem == permission.WildcardInVariable || isOpenAssignment(rule) || rule.Specifier[0] == '*')
}

// admitsStrangers reports whether a pattern for hosts matches some that anyone can register, and does not say so.
func admitsStrangers(host string) bool {
	return host != "*" && !isDigit(host[0]) && (strings.HasSuffix(host, "*") || host[0] == '*' && host[1] != '.' && strings.Count(host, ".") == 1)
}

func hasSandbox(p *lint.Pass) bool { return p.Snapshot.Sandbox().Get("enabled").IsTrue() }

var broadWildcard = &lint.Check{
	ID:       "broad-wildcard",
	Severity: lint.Info,
	Kinds:    settings.RuleKinds,
	Summary:  "A wildcard in an allow rule stands for more than it seems to.",
	Why: "In a command, `*` spans any number of words, so before the subcommand it also stands for another subcommand, or for options that run code. " +
		"After `NAME=` it stands for a whole command, which is a warning if nothing follows. In a domain, `*example.com` takes in other owners' hosts.",
	Bad:  lint.Example{Project: `{ "permissions": { "allow": ["Bash(git * main)"] } }`},
	Good: lint.Example{Project: `{ "permissions": { "allow": ["Bash(git switch main)", "Bash(git merge main)"] } }`},
	Run:  checkBroadWildcards,
}

var broadGrant = newTrait(inAllow(func(rule *permission.Rule) bool { return excessOf(rule) != excess{} }))

func checkBroadWildcards(p *lint.Pass) {
	for rule := range broadGrant.in(p) {
		e := excessOf(&rule.Rule)
		d := lint.Diagnostic{Span: rule.Span, Severity: e.severity, Consequence: "this approves " + e.approves, Remedy: e.remedy}
		if e.meant != "" {
			d.Fixes = []lint.Fix{changeTo(rule.Node, rulesFor(rule.Name, e.meant), false)}
		}
		p.Report(d)
	}
}

// An excess is what a wildcard approves beyond its author's intent.
type excess struct {
	approves, remedy string
	// meant is a specifier without it, if one is known.
	meant    string
	severity lint.Severity
}

func excessOf(rule *permission.Rule) excess {
	switch {
	case rule.Kind == permission.Domain:
		if host := strings.TrimPrefix(rule.Specifier, "domain:"); admitsStrangers(host) {
			return excess{approves: "hosts that anyone can register, such as " + display.Code(strings.ReplaceAll(host, "*", "evil")), remedy: "name the domain, and `*.` before it for its subdomains"}
		}
	case rule.Form == permission.Exact:
	case rule.Problem == permission.WildcardBeforeSubcommand:
		if before, _, _ := strings.Cut(rule.Specifier, "*"); !strings.ContainsAny(before, `"'`) { // or it is a saved search pattern
			return excess{approves: "any subcommand or option in the place of the `*`, which spans any number of words", remedy: "put the fixed words first"}
		}
	case rule.Problem == permission.WildcardInVariable:
		return excess{approves: "other programs too: the `*` in the variable spans any number of words", remedy: "write the value out"}
	case isOpenAssignment(rule):
		return excess{approves: "any command that follows the variable: `*` spans any number of words", remedy: "write the value and the command out", severity: lint.Warning}
	case rule.Specifier[0] == '*':
		return excess{approves: "any program, if the rest of the text is among its arguments", remedy: "start with the program's name"}
	case rule.Form == permission.Wildcard && isOpenName(rule.Specifier):
		return excess{"any program whose name starts this way", "put a space before the `*`", strings.TrimSuffix(rule.Specifier, "*") + " *", lint.Hint}
	}
	return excess{}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isOpenAssignment recognises "NAME=*" and "NAME=value *" (mistake/variable-wildcard, mistake/variable-prefix).
func isOpenAssignment(rule *permission.Rule) bool {
	first, rest, _ := strings.Cut(commandText(rule), " ")
	name, value, assigns := strings.Cut(first, "=")
	return assigns && !isSpelledOut(name) && (rest == "*" || rest == "" && (rule.Form == permission.Prefix || strings.HasSuffix(value, "*")))
}

// isOpenName recognises a two-letter program name with a wildcard glued on: "sh*" also matches shred.
func isOpenName(pattern string) bool {
	name, open := strings.CutSuffix(pattern, "*")
	return open && len(name) <= len("sh") && !isSpelledOut(name) && !strings.Contains(name, "*")
}
