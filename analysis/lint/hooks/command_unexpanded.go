package hooks

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lazy"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/shell"
)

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
	for _, c := range p.Document.Commands() {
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

var startsWithVariable = lazy.Compile(`^\$[\w{(]`)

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
	case startsWithVariable.In(script.Text):
		if !strings.ContainsAny(script.Text, "\"`\\") {
			fixed = `"` + script.Text + `"`
		}
		return "the quoting keeps this variable literal", "put it in double quotes", fixed
	case first == '%':
		return "the shell does not expand `%NAME%`", "write `$NAME`", ""
	}
	return "", "", ""
}

var (
	foreignVariable = lazy.Compile(`\$CLAUDE_(PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA)\b|%(CLAUDE_[A-Z_]+|USERPROFILE|APPDATA|LOCALAPPDATA)%`)
	// passedOn finds where PowerShell sets such a variable, or hands its text to a shell that knows it.
	passedOn = lazy.Compile(`(?i)\$CLAUDE_\w+\s*=|\b(cmd|bash|sh|wsl)(\.exe)?["']?\s+[-/]|ExpandEnvironmentVariables`)
)

// checkPowerShellVariables finds the spellings of other shells. Claude Code rewrites only ${NAME}.
func checkPowerShellVariables(p *lint.Pass, c *settings.Command) {
	if c.Hook == nil || c.Args != nil || c.Hook.Handler.Get("shell").Str() != "powershell" || passedOn.In(c.Node.Text) {
		return
	}
	for _, at := range foreignVariable().FindAllStringIndex(c.Node.Text, -1) {
		written := c.Node.Text[at[0]:at[1]]
		meant := "${env:" + strings.Trim(written, "$%") + "}"
		p.Report(lint.Diagnostic{
			Span: c.Node.SubSpan(at[0], at[1]), Consequence: "PowerShell does not read " + display.Code(written) + " from the environment", Remedy: "write " + display.Code(meant),
			Fixes: lint.UnsafeFix("Change to "+meant, rewrite(c.Node, at[0], at[1], meant)),
		})
	}
}
