package hooks

import (
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
)

var commandSyntax = &lint.Check{
	ID:       "command-syntax",
	Severity: lint.Warning,
	Kinds:    settings.AllKinds,
	Summary:  "A command is empty, or is not valid shell.",
	Why: "The shell reports a syntax error with status 2, which Claude Code reads as a block: one unclosed quote in a `PreToolUse` hook refuses " +
		"every matching call. With `args` there is no shell, and `command` must be the program alone. For PowerShell, set `\"shell\": \"powershell\"`.",
	Bad:  hookExample("Stop", "", `echo 'Claude's done'`),
	Good: hookExample("Stop", "", `echo "Claude's done"`),
	Run:  checkCommandSyntax,
}

// programHasArguments reports whether a hook with args has more than a program in its command.
func programHasArguments(c *settings.Command) bool {
	if c.Args == nil {
		return false
	}
	program, rest, _ := strings.Cut(c.Node.Text, " ")
	return rest != "" && (!strings.ContainsAny(program, `/\`) || strings.HasPrefix(rest, "-") || strings.Contains(program[strings.LastIndexAny(program, `/\`):], "."))
}

func checkCommandSyntax(p *lint.Pass) {
	for _, c := range p.Document.Commands() {
		start, _ := findTemplate(c.Node.Text)
		switch {
		case strings.TrimSpace(c.Node.Text) == "" && c.Hook != nil:
			p.Report(lint.Diagnostic{Span: c.Node.Span, Consequence: "this hook runs nothing", Remedy: "give it a command or remove it", Unnecessary: true})
		case programHasArguments(c):
			consequence, severity := failureOf(c)
			p.Report(lint.Diagnostic{Span: c.Node.Span, Severity: severity, Consequence: "with `args`, all of this is taken as one program's name, so " + consequence, Remedy: "move the arguments into `args`"})
		case c.Invalid != nil && start < 0:
			consequence, _ := statusTwoOf(c)
			d := lint.Diagnostic{Span: excerptSpan(c, *c.Invalid), Consequence: "the shell cannot parse this (" + display.Printable(display.Shorten(secret.Mask(c.Invalid.Text), 80)) + "), so " + consequence, Remedy: "correct the command"}
			if p.Snapshot.OS == target.Windows {
				d.Severity = lint.Info // without Git Bash, PowerShell runs it
			}
			p.Report(d)
		}
	}
}
