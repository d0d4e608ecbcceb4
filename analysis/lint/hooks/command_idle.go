package hooks

import (
	"strings"

	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/shell"
)

var idleCommand = &lint.Check{
	ID:       "idle-command",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A hook's command expects to run inside the session, or to be given arguments.",
	Why: "Each hook runs in a shell of its own, without arguments: `$1` is empty, and what it exports or activates ends with it. " +
		"The event arrives on standard input. To set variables for Claude's commands, append them to `$CLAUDE_ENV_FILE` in a `SessionStart` hook. " +
		"A hook cannot run a slash command.",
	Bad:       hookExample("SessionStart", "", "export NODE_ENV=test"),
	Good:      hookExample("SessionStart", "", `echo "export NODE_ENV=test" >> "$CLAUDE_ENV_FILE"`),
	InScripts: true,
	Run:       checkIdleCommands,
}

func checkIdleCommands(p *lint.Pass) {
	for _, s := range lint.Memo(p, subjectsOf) {
		if s.expectsArguments() { // hook/arguments
			p.Report(lint.Diagnostic{Span: s.span(s.Arguments[0]), Consequence: "hooks get no arguments, so this is empty", Remedy: "read the JSON on standard input, for example with `jq`"})
			continue
		}
		c := s.inline
		if c == nil || c.Hook == nil {
			continue
		}
		text := c.Node.Text
		program, _, _ := strings.Cut(text, " ")
		alone := !strings.ContainsAny(text, ";&|>\n`") && !strings.Contains(text, "$(")
		switch {
		case alone && (program == "export" || lint.IsOneOf(program, "source .") && strings.HasSuffix(text, "/activate")):
			p.Report(lint.Diagnostic{Span: c.Node.Span, Consequence: "this changes only the hook's own shell, so Claude's commands never see it", Remedy: "append the line to `$CLAUDE_ENV_FILE` in a SessionStart hook"})
		case isSlashCommand(p, program):
			p.Report(lint.Diagnostic{Span: excerptSpan(c, shell.Excerpt{End: len(program)}), Consequence: "a hook runs shell commands, not slash commands, so this one fails", Remedy: "run a script, or print a request for Claude"})
		}
	}
}

// expectsArguments spares a script that may take arguments only when someone runs it by hand.
func (s subject) expectsArguments() bool {
	return len(s.Arguments) > 0 && all(s.runs, func(r settings.Run) bool {
		return r.Hook != nil && (s.inline != nil || !r.Argued && !s.ReadsInput && (r.Event.AboutTool() || r.Event.Name == "UserPromptSubmit") && !s.isTested(s.Arguments[0]))
	})
}

// isTested reports whether an excerpt is part of a comparison.
func (s subject) isTested(e shell.Excerpt) bool {
	after := strings.TrimLeft(s.Text[e.End:], `" `)
	return strings.HasPrefix(after, "=") || strings.HasPrefix(after, "!=") || strings.HasPrefix(after, "in")
}

func isSlashCommand(p *lint.Pass, word string) bool {
	name, slashed := strings.CutPrefix(word, "/")
	if !slashed || name == "" || strings.ContainsAny(name, "/._$") {
		return false
	}
	_, err := p.Snapshot.FS.Lstat(word)
	return err != nil
}
