package hooks

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/script"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/shell"
	"settings-ls/schema"
)

var assumedVariable = &lint.Check{
	ID:       "assumed-variable",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A command or a hook's script expects Claude Code to set a variable that it does not set.",
	Why: "Many published hooks use `$CLAUDE_FILE_PATH`, `$TOOL_INPUT` and the like. They are empty, so a formatter gets no file and a guard sees " +
		"nothing to refuse. The event arrives as JSON on standard input: read it with `jq`. `CLAUDE_ENV_FILE` is set on four events only, and " +
		"`apiKeyHelper` gets no `CLAUDE_PROJECT_DIR`.",
	Bad:       hookExample("PostToolUse", "Edit|Write", `prettier --write "$CLAUDE_FILE_PATH"`),
	Good:      hookExample("PostToolUse", "Edit|Write", `prettier --write "$(jq -r .tool_input.file_path)"`),
	InScripts: true,
	Run:       checkAssumedVariables,
}

// insteadOf returns, for a variable that people assume, the real variable or
// the jq filter that gives what they want.
func insteadOf(name string) (variable, filter string) {
	bare, branded := strings.CutPrefix(name, "CLAUDE_")
	bare = strings.TrimPrefix(strings.TrimPrefix(bare, "CODE_"), "HOOK_")
	switch bare {
	case "FILE_PATH", "FILE_PATHS", "TOOL_FILE_PATH", "EDITED_FILE", "MODIFIED_FILE", "CHANGED_FILES":
		return "", ".tool_input.file_path"
	case "TOOL_INPUT", "TOOL_ARGS", "TOOL_PARAMS":
		return "", ".tool_input"
	case "TOOL_OUTPUT", "TOOL_RESULT", "TOOL_RESPONSE":
		return "", ".tool_response"
	case "TOOL_NAME":
		return "", ".tool_name"
	case "TOOL_COMMAND":
		return "", ".tool_input.command"
	case "USER_PROMPT":
		return "", ".prompt"
	case "STDIN_JSON", "ARGUMENTS":
		return "", "."
	}
	if field, ok := strings.CutPrefix(bare, "TOOL_INPUT_"); ok {
		return "", ".tool_input." + strings.ToLower(field)
	}
	if !branded {
		return "", ""
	}
	switch bare {
	case "PROJECT_DIR", "PROJECT_ROOT", "PROJECT_PATH", "PROJECT", "WORKING_DIR", "WORKSPACE", "WORKSPACE_DIR", "ROOT", "REPO_ROOT":
		return settings.ProjectDirVariable, ""
	case "SESSION_ID":
		return "CLAUDE_CODE_SESSION_ID", ""
	case "CWD":
		return "PWD", ""
	case "FILE", "FILES":
		return "", ".tool_input.file_path"
	case "COMMAND", "BASH_COMMAND":
		return "", ".tool_input.command"
	case "NOTIFICATION", "MESSAGE", "NOTIFICATION_MESSAGE":
		return "", ".message"
	case "PROMPT", "TRANSCRIPT_PATH":
		return "", "." + strings.ToLower(bare)
	case "EVENT", "EVENT_TYPE", "EVENT_NAME":
		return "", ".hook_event_name"
	case "INPUT", "TOOL":
		return "", "."
	}
	return lint.Closest(name, []string{settings.ProjectDirVariable}), ""
}

// assumption says why a variable that the author expects from Claude Code is empty in c, or "".
func assumption(c *settings.Command, name string) (consequence, remedy, replacement string) {
	switch {
	case name == settings.ProjectDirVariable && c.Key == "apiKeyHelper": // hook/script/environment
		return "`apiKeyHelper` does not get " + display.Code(name) + ", so it is empty", "write the path in full", ""
	case name == "CLAUDE_ENV_FILE" && c.Hook != nil && !c.Event.EnvFile:
		return display.Code(name) + " is empty on " + c.Event.Name, "only SessionStart, Setup, CwdChanged and FileChanged hooks get it", ""
	case name == settings.ProjectDirVariable, isHelper(c), strings.HasPrefix(name, "CLAUDE") && schema.LookupVariable(name) != nil:
		return "", "", ""
	}
	consequence = "Claude Code does not set " + display.Code(name) + ", so it is empty"
	switch variable, filter := insteadOf(name); {
	case variable != "":
		return consequence, "use " + display.Code("$"+variable), "${" + variable + "}"
	case filter != "" && c.Hook != nil:
		return consequence, "read the JSON on standard input with " + display.Code("jq -r "+filter), "$(jq -r " + filter + ")"
	}
	return "", "", ""
}

// isEmpty reports whether a use of a variable gets nothing from a run, and the code has no other way to the same value.
func (s subject) isEmpty(p *lint.Pass, c *settings.Command, use shell.VariableUse) bool {
	if _, filter := insteadOf(use.Text); filter != "" {
		readsInstead := slices.ContainsFunc(s.Reads, func(read script.Read) bool { return strings.HasPrefix(dotted(read.Path), filter) })
		use.Optional = s.ReadsInput && (use.Optional || readsInstead || script.ContainsAny(s.Text, `-n "$`+use.Text, `-z "$`+use.Text, `-n "${`+use.Text, `-z "${`+use.Text))
	}
	return isUnset(p, c, use) && (s.inline != nil || !s.Borrows && !strings.Contains(c.Node.Text, use.Text+"="))
}

func checkAssumedVariables(p *lint.Pass) {
	for _, s := range lint.Memo(p, subjectsOf) {
		var reported []string
		for _, use := range s.Variables {
			var consequence, remedy, replacement string
			if slices.Contains(reported, use.Text) || !all(s.runs, func(r settings.Run) bool {
				consequence, remedy, replacement = assumption(r.Command, use.Text)
				return consequence != "" && s.isEmpty(p, r.Command, use)
			}) {
				continue
			}
			reported = append(reported, use.Text)
			d, c := lint.Diagnostic{Span: s.span(use.Excerpt), Consequence: consequence, Remedy: remedy}, s.inline
			if c == nil {
				if _, field := insteadOf(use.Text); field != "" {
					d.Remedy = "take " + display.Code(field) + " from the JSON on standard input"
				}
				p.Report(d)
				continue
			}
			if d.Consequence += andFailure(c, use); isSpareArgument(p, c, use) {
				d.Severity = lint.Info
			}
			// Standard input can be read once, so jq serves only a command's single use.
			readsInput := strings.HasPrefix(replacement, "$(")
			alone := len(c.Variables) == 1 && len(s.Reads) == 0 && !strings.ContainsAny(c.Node.Text[:use.Start], "|<")
			if replacement != "" && c.Node.Text[use.Start] == '$' && (!readsInput || alone) && !strings.ContainsAny(c.Node.Text[use.Start:use.End], "#%/:") {
				if !use.Quoted {
					replacement = `"` + replacement + `"`
				}
				d.Broken, d.Fixes = true, lint.UnsafeFix("Change to "+replacement, rewrite(c.Node, use.Start, use.End, replacement))
			}
			p.Report(d)
		}
	}
}

// isSpareArgument reports whether a variable is only passed to a script that reads the event itself, or takes no arguments.
func isSpareArgument(p *lint.Pass, c *settings.Command, use shell.VariableUse) bool {
	return slices.ContainsFunc(lint.Memo(p, scriptFilesOf), func(f scriptFile) bool {
		if f.command != c || !f.Argued || f.Diverted || use.Start < f.End || strings.ContainsAny(c.Node.Text[f.End:use.Start], ";&|") || !f.isRead() {
			return false
		}
		code := recentScript([...]string{f.path, f.Interpreter, f.text})
		return code != nil && (len(code.Reads) > 0 || !script.ContainsAny(code.Text, "$1", "${1", "$2", "${2", "$@", "$*", "arg"))
	})
}
