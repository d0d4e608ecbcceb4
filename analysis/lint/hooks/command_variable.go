package hooks

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/shell"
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
	for _, c := range p.Document.Commands() {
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
	for _, c := range p.Document.Commands() {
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
