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
	Bad:  hookExample("SessionStart", "", "export NODE_ENV=test"),
	Good: hookExample("SessionStart", "", `echo "export NODE_ENV=test" >> "$CLAUDE_ENV_FILE"`),
	Run:  checkIdleCommands,
}

func checkIdleCommands(p *lint.Pass) {
	for _, c := range lint.Memo(p, lint.CommandsOf) {
		if c.Hook == nil || c.Args != nil {
			continue
		}
		text := c.Node.Text
		program, _, _ := strings.Cut(text, " ")
		alone := !strings.ContainsAny(text, ";&|>\n`") && !strings.Contains(text, "$(")
		switch {
		case len(c.Arguments) > 0: // hook/arguments
			p.Report(lint.Diagnostic{Span: excerptSpan(c, c.Arguments[0]), Consequence: "hooks get no arguments, so this is empty", Remedy: "read the event from standard input, for example with `jq`"})
		case alone && (program == "export" || lint.IsOneOf(program, "source .") && strings.HasSuffix(text, "/activate")):
			p.Report(lint.Diagnostic{Span: c.Node.Span, Consequence: "this changes only the hook's own shell, so Claude's commands never see it", Remedy: "append the line to `$CLAUDE_ENV_FILE` in a SessionStart hook"})
		case isSlashCommand(p, program):
			p.Report(lint.Diagnostic{Span: excerptSpan(c, shell.Excerpt{End: len(program)}), Consequence: "a hook runs shell commands, not slash commands, so this one fails", Remedy: "run a script, or print a request for Claude"})
		}
	}
}

func isSlashCommand(p *lint.Pass, word string) bool {
	name, slashed := strings.CutPrefix(word, "/")
	if !slashed || name == "" || strings.ContainsAny(name, "/._$") {
		return false
	}
	_, err := p.Snapshot.FS.Lstat(word)
	return err != nil
}
