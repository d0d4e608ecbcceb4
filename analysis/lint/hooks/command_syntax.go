package hooks

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/shell"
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

var commandBackslashes = &lint.Check{
	ID:       "command-backslashes",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A Windows path in a command loses its backslashes.",
	Why: "On Windows, commands run in Git Bash, which removes unquoted backslashes: `C:\\Users\\dev\\a.js` becomes `C:Usersdeva.js`. " +
		"Forward slashes work everywhere, and need no doubling in JSON either.",
	Bad:  hookExample("Stop", "", `node C:\tools\notify.js`),
	Good: hookExample("Stop", "", `node C:/tools/notify.js`),
	Run:  checkBackslashes,
}

var commandNotExpanded = &lint.Check{
	ID:       "command-not-expanded",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A command holds a variable, `~` or placeholder that nothing replaces.",
	Why: "Single quotes keep `$VAR` literal, any quotes keep `~` literal, and `%VAR%` belongs to cmd.exe. PowerShell reads `$env:VAR`. With `args`, only " +
		"`${CLAUDE_PROJECT_DIR}` is replaced, in exactly that spelling. Claude Code fills in no templates such as `{{file}}` or " +
		"`${tool.params.file_path}`: the event arrives as JSON on standard input.",
	Bad:  guardExample(`'$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh'`),
	Good: guardExample(`"$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh"`),
	Run:  checkNotExpanded,
}

var commandNeedsBash = &lint.Check{
	ID:       "command-needs-bash",
	Severity: lint.Info,
	Kinds:    settings.HookKinds,
	Summary:  "A command uses Bash syntax, but runs under `/bin/sh`.",
	Why: "On Debian, Ubuntu and most containers `/bin/sh` is dash, even with `\"shell\": \"bash\"`. There `[[ … ]]` is always false and `&>` puts " +
		"the command in the background, so a hook written on macOS quietly stops working. For a guard hook this is a warning.",
	Bad:  hookExample("Stop", "", `[[ -f Makefile ]] && make fmt`),
	Good: hookExample("Stop", "", `[ -f Makefile ] && make fmt`),
	Run:  checkBashisms,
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
	for _, c := range lint.Memo(p, lint.CommandsOf) {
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

func checkBackslashes(p *lint.Pass) {
	for _, c := range lint.Memo(p, lint.CommandsOf) {
		for _, path := range c.Backslashed {
			consequence, _ := failureOf(c)
			written := c.Node.Text[path.Start:path.End]
			p.Report(lint.Diagnostic{
				Span:        excerptSpan(c, path),
				Consequence: "the shell removes the backslashes from this path, so " + consequence,
				Remedy:      "use forward slashes",
				Fixes:       lint.UnsafeFix("Use forward slashes", rewrite(c.Node, path.Start, path.End, strings.ReplaceAll(written, `\`, "/"))),
			})
		}
		if len(c.Backslashed) == 0 {
			lint.ReportEscapedPath(p, c.Node)
		}
	}
}

// findTemplate finds a placeholder for part of the event, as other tools and invented examples write them.
func findTemplate(text string) (start, end int) {
	for offset := 0; ; {
		brace := strings.IndexByte(text[offset:], '{')
		if brace < 0 {
			return -1, -1
		}
		start, offset = offset+brace, offset+brace+1
		inner, _, closed := strings.Cut(text[offset:min(offset+100, len(text))], "}")
		name, doubled := strings.CutPrefix(inner, "{")
		root, _, dotted := strings.Cut(strings.TrimSpace(name), ".")
		ofEvent := slices.Contains([]string{"tool", "tool_input", "tool_response", "tool_name", "file_path", "filePath", "file", "notification"}, root)
		switch {
		case closed && ofEvent && doubled:
			return start, min(offset+len(inner)+2, len(text))
		case closed && ofEvent && dotted && start > 0 && text[start-1] == '$' && !strings.Contains(text[:start], "`"): // not in JavaScript
			return start - 1, offset + len(inner) + 1
		}
	}
}

func checkNotExpanded(p *lint.Pass) {
	for _, c := range lint.Memo(p, lint.CommandsOf) {
		checkPowerShellVariables(p, c)
		if start, end := findTemplate(c.Node.Text); start >= 0 && c.Hook != nil {
			p.Report(lint.Diagnostic{Span: c.Node.SubSpan(start, end), Consequence: "Claude Code fills in no placeholders, so the command never gets this value", Remedy: "read the JSON on standard input, for example with `jq`"})
		}
		for _, script := range c.Scripts {
			if start, _ := bracedPluginVariable(script.Text); start >= 0 || script.Variable != "" || script.Text == "" {
				continue
			}
			if cause, remedy, fixed := unexpandedPath(c, script); cause != "" {
				consequence, severity := scriptFailure(c, script)
				d := lint.Diagnostic{Span: c.SpanOf(script), Severity: severity, Consequence: cause + ", so " + consequence, Remedy: remedy}
				if fixed != "" {
					d.Fixes = lint.UnsafeFix("Change to "+fixed, rewrite(c.NodeOf(script), script.Start, script.End, fixed))
				}
				p.Report(d)
			}
		}
	}
}

// unexpandedPath explains a script's path that still starts with what the author meant to be replaced.
func unexpandedPath(c *settings.Command, script shell.Script) (cause, remedy, fixed string) {
	switch first := script.Text[0]; {
	case c.Args != nil && strings.IndexByte(`$~%"'`, first) >= 0:
		if rest, ok := strings.CutPrefix(strings.NewReplacer(`"`, "", "'", "", "{", "", "}", "").Replace(script.Text), "$"+settings.ProjectDirVariable); ok {
			fixed = "${" + settings.ProjectDirVariable + "}" + rest
		}
		return "with `args` no shell reads this path", "only `${CLAUDE_PROJECT_DIR}`, without quotes, is replaced", fixed
	case !script.Exact:
	case strings.HasPrefix(script.Text, "~/"):
		if isPlainPath(strings.ReplaceAll(script.Text, " ", "")) {
			fixed = `"$HOME` + script.Text[1:] + `"`
		}
		return "`~` is not expanded in quotes", "use `$HOME`", fixed
	case first == '$':
		if !strings.ContainsAny(script.Text, "\"`\\") {
			fixed = `"` + script.Text + `"`
		}
		return "the quoting keeps this variable literal", "put it in double quotes", fixed
	case first == '%':
		return "the shell does not expand `%NAME%`", "write `$NAME`", ""
	}
	return "", "", ""
}

func checkBashisms(p *lint.Pass) {
	for _, c := range lint.Memo(p, lint.CommandsOf) {
		// Elsewhere sh is Bash. A personal file stays on its machine, and a shared one is checked for each system in use.
		if len(c.Bashisms) == 0 || p.Snapshot.OS != target.Linux && (p.Document.Layer.IsPersonal() || lint.SystemsInUse(p) != nil) {
			continue
		}
		d := lint.Diagnostic{
			Span:        excerptSpan(c, c.Bashisms[0]),
			Consequence: "commands run under `/bin/sh`, which on Debian and Ubuntu lacks " + display.Code(c.Bashisms[0].Text),
			Remedy:      "use POSIX syntax, or run this with `bash -c`",
		}
		if !strings.Contains(c.Node.Text, "sh -c") {
			d.Fixes = lint.UnsafeFix("Run with bash -c", rewrite(c.Node, 0, len(c.Node.Text), "bash -c '"+strings.ReplaceAll(c.Node.Text, "'", `'\''`)+"'"))
		}
		if isGuard(c) && strings.Contains(c.Node.Text, "exit 2") {
			d.Severity = lint.Warning
		}
		p.Report(d)
	}
}
