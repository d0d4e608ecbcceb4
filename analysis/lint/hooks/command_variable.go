package hooks

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/script"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/shell"
	"settings-ls/schema"
)

var pluginVariable = &lint.Check{
	ID:       "plugin-variable",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A command in a settings file uses a variable that only plugins get.",
	Why: "`CLAUDE_PLUGIN_ROOT` and `CLAUDE_PLUGIN_DATA` exist for the hooks that a plugin ships. In a settings file Claude Code does not run a " +
		"hook that has either in braces, and without braces they are empty. Use `\"$CLAUDE_PROJECT_DIR\"` or a path from `~`.",
	Bad:  guardExample(`"${CLAUDE_PLUGIN_ROOT}"/hooks/guard.sh`),
	Good: guardExample(quotedProjectDir + "/.claude/hooks/guard.sh"),
	Run:  checkPluginVariables,
}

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

var unsetVariable = &lint.Check{
	ID:       "unset-variable",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A script's path starts with a variable that nothing is known to set.",
	Why: "Unless the shell that starts Claude Code exports it, `$SKILLS_DIR/x.sh` becomes `/x.sh` and the command fails. Set the variable in " +
		"`env`, give it a default (`${SKILLS_DIR:-…}`), or start from `\"$CLAUDE_PROJECT_DIR\"`. Variables elsewhere in a command are left alone, " +
		"and the environment of the checker itself is never consulted.",
	Bad:  guardExample(`"$HOOKS_DIR"/guard.sh`),
	Good: guardExample(quotedProjectDir + "/.claude/hooks/guard.sh"),
	Run:  checkUnsetVariables,
}

var unquotedPath = &lint.Check{
	ID:       "unquoted-path",
	Severity: lint.Hint,
	Kinds:    settings.HookKinds,
	Summary:  "A path variable in a command has no quotes.",
	Why: "The shell splits the value at spaces, so the command fails for anyone whose project is in a folder such as `My Projects`. " +
		"It is a warning if this project's path has a space.",
	Bad:  guardExample("$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh"),
	Good: guardExample(quotedProjectDir + "/.claude/hooks/guard.sh"),
	Run:  checkUnquotedPaths,
}

func checkPluginVariables(p *lint.Pass) {
	if p.Document.PluginRoot() != "" {
		return
	}
	for _, c := range lint.Memo(p, lint.CommandsOf) {
		const remedy = "use `" + quotedProjectDir + "` or a path from `~`"
		words := append([]*jsonc.Node{c.Node}, c.Args.Elements()...)
		braced := slices.IndexFunc(words, func(n *jsonc.Node) bool { start, _ := bracedPluginVariable(n.Text); return start >= 0 })
		if braced >= 0 && c.Hook != nil {
			consequence, severity := failureOf(c)
			p.Report(lint.Diagnostic{
				Span: words[braced].SubSpan(bracedPluginVariable(words[braced].Text)), Severity: severity,
				Consequence: "only a plugin's hooks may use this variable, so " + consequence, Remedy: remedy,
			})
			continue
		}
		for _, use := range c.Variables {
			if isPluginVariable(use.Text) && isUnset(p, c, use) {
				p.Report(lint.Diagnostic{Span: excerptSpan(c, use.Excerpt), Consequence: display.Code(use.Text) + " is set only for a plugin's hooks, so it is empty here" + andFailure(c, use), Remedy: remedy})
			}
		}
	}
}

// andFailure continues a sentence about an empty variable, if a script's path starts with it.
func andFailure(c *settings.Command, use shell.VariableUse) string {
	for _, script := range c.Scripts {
		if script.Variable == use.Text && !script.Optional {
			consequence, _ := scriptFailure(c, script)
			return ": " + consequence
		}
	}
	return ""
}

func isPluginVariable(name string) bool {
	return name == "CLAUDE_PLUGIN_ROOT" || name == "CLAUDE_PLUGIN_DATA" || strings.HasPrefix(name, "CLAUDE_PLUGIN_OPTION_")
}

// bracedPluginVariable finds the spelling that stops a hook, even in quotes (hook/script/exec-form).
func bracedPluginVariable(text string) (start, end int) {
	for _, spelling := range []string{"${CLAUDE_PLUGIN_ROOT}", "${CLAUDE_PLUGIN_DATA}"} {
		if start := strings.Index(text, spelling); start >= 0 {
			return start, start + len(spelling)
		}
	}
	return -1, -1
}

// isUnset reports whether neither the files nor the command itself give a variable a value.
func isUnset(p *lint.Pass, c *settings.Command, use shell.VariableUse) bool {
	sourced := c.Sources && !strings.HasPrefix(use.Text, "CLAUDE_")
	return !use.Optional && !sourced && p.Snapshot.VariableFor(c, use.Text) == nil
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
		if f.command != c || !f.Argued || f.Diverted || use.Start < f.End || strings.ContainsAny(c.Node.Text[f.End:use.Start], ";&|") || f.text == nil {
			return false
		}
		code := script.Parse(f.path, f.Interpreter, string(f.text))
		return code != nil && (len(code.Reads) > 0 || !script.ContainsAny(code.Text, "$1", "${1", "$2", "${2", "$@", "$*", "arg"))
	})
}

// isStandardVariable reports whether systems, shells or common tools set a variable to a folder.
func isStandardVariable(name string) bool {
	return strings.HasPrefix(name, "XDG_") || slices.Contains([]string{
		"HOME", "PWD", "OLDPWD", "TMPDIR", "TMP", "TEMP", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "PROGRAMFILES", "SYSTEMROOT", "WINDIR",
		"HOMEDRIVE", "HOMEPATH", "HOMEBREW_PREFIX", "VIRTUAL_ENV", "CONDA_PREFIX", "NVM_DIR", "NVM_BIN", "PNPM_HOME", "BUN_INSTALL", "GOPATH", "GOROOT", "JAVA_HOME",
		"CARGO_HOME", "GITHUB_WORKSPACE", "CLAUDE_ENV_FILE", settings.ProjectDirVariable,
	}, name)
}

func checkUnsetVariables(p *lint.Pass) {
	for c, script := range scriptsOf(p) {
		name := script.Variable
		if name == "" || script.Optional || !strings.HasPrefix(script.Text, "/") || isStandardVariable(name) || isPluginVariable(name) ||
			!isUnset(p, c, shell.VariableUse{Excerpt: shell.Excerpt{Text: name}, Optional: script.Defaulted}) {
			continue
		}
		if consequence, _, _ := assumption(c, name); consequence != "" || name == "CLAUDE_CONFIG_DIR" && p.Snapshot.ConfigDir != "" && !p.Snapshot.Isolated {
			continue
		}
		consequence, _ := scriptFailure(c, script)
		p.Report(lint.Diagnostic{
			Span: c.SpanOf(script),
			Consequence: "neither Claude Code nor `env` gives this command " + display.Code(name) + "; unless your shell exports it, the path is " + display.Code(script.Text) +
				", so " + consequence,
			Remedy: "set it in `env`, or start from " + display.Code(quotedProjectDir),
		})
	}
}

func checkUnquotedPaths(p *lint.Pass) {
	for _, c := range lint.Memo(p, lint.CommandsOf) {
		for _, use := range c.Variables {
			startsScript := slices.ContainsFunc(c.Scripts, func(s shell.Script) bool { return s.Start == use.Start })
			folder := p.Snapshot.Dir
			switch {
			case !use.Splits, isHelper(c):
				continue
			case use.Text == "HOME" && startsScript:
				folder = p.Snapshot.Home
			case use.Text != settings.ProjectDirVariable:
				continue
			}
			edits := rewrite(c.Node, use.Start, use.End, `"`+c.Node.Text[use.Start:use.End]+`"`)
			d := lint.Diagnostic{
				Span:        excerptSpan(c, use.Excerpt),
				Consequence: "this breaks in a folder whose path has a space",
				Remedy:      "put the variable in double quotes",
				Fixes:       lint.SafeFix("Quote the variable", edits),
			}
			if strings.Contains(folder, " ") {
				consequence, _ := failureOf(c)
				d.Severity, d.Consequence, d.Remedy = lint.Warning, "the shell splits "+display.Code(folder)+" at its space, so "+consequence, "put the variable in double quotes"
				d.Fixes = lint.UnsafeFix("Quote the variable", edits) // it switches the command on
			}
			p.Report(d)
		}
	}
}
