package env

import (
	"slices"
	"strconv"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

var envNotExpanded = &lint.Check{
	ID:       "env-not-expanded",
	Severity: lint.Warning,
	Kinds:    settings.VariableKinds,
	Summary:  "A value in `env` expects `$VAR`, `$(…)` or `~` to be expanded.",
	Why: "Values are taken literally, and replace what your shell exported. `\"PATH\": \"/x:$PATH\"` therefore loses the whole old path, and " +
		"`\"TOKEN\": \"$TOKEN\"` overwrites the real token. Write the value out, or export it from a `SessionStart` hook through `$CLAUDE_ENV_FILE`.",
	Bad:  lint.Example{User: `{ "env": { "GOPATH": "$HOME/go" } }`},
	Good: lint.Example{User: `{ "env": { "GOPATH": "/home/dev/go" } }`},
	Run:  checkEnvExpansion,
}

var envValue = &lint.Check{
	ID:       "env-value",
	Severity: lint.Warning,
	Summary:  "Claude Code reads a variable's value differently than it looks.",
	Why: "A switch is on for `1`, `true`, `yes` and `on`, and for nothing else. A few, such as `DISABLE_TELEMETRY`, are on for any value at all, " +
		"even `0`. Timeouts are milliseconds, and numbers take no unit. A value that is not a string is turned into one, so `null` becomes " +
		"the text `null` and unsets nothing.",
	Bad:  lint.Example{User: `{ "env": { "BASH_DEFAULT_TIMEOUT_MS": "300" } }`},
	Good: lint.Example{User: `{ "env": { "BASH_DEFAULT_TIMEOUT_MS": "300000" } }`},
	Run:  checkEnvValues,
}

// holdsShellCode reports whether the variable's reader hands it to a shell, which then expands it.
func holdsShellCode(name string) bool {
	return slices.Contains([]string{"BASH_ENV", "ENV", "PS1", "PS4", "CLAUDE_CODE_SHELL_PREFIX", "MAKEFLAGS"}, name) ||
		slices.ContainsFunc([]string{"COMMAND", "_CMD", "EDITOR", "PAGER", "TEMPLATE", "FORMAT"}, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

func checkEnvExpansion(p *lint.Pass) {
	for _, n := range p.Document.Variables() {
		lint.ReportEscapedPath(p, n)
		if p.Document.Kind != settings.SettingsKind {
			continue // server-not-expanded's
		}
		start, end := lint.FirstExpansion(n.Str())
		if end == 0 || holdsShellCode(n.Name()) {
			continue
		}
		d := lint.Diagnostic{Span: n.SubSpan(start, end), Consequence: "`env` values are not expanded, so programs get this text as it is", Remedy: "write the value out"}
		switch {
		case n.Name() == "PATH":
			d.Consequence, d.Remedy = "`env` values are not expanded, so this replaces the search path and commands are no longer found", "extend `PATH` in your shell, or from a SessionStart hook"
		case strings.Trim(n.Text, "${}") == n.Name():
			d.Consequence, d.Remedy = "`env` values are not expanded, so this text overwrites the value from your shell", "remove the entry and the variable is inherited"
			d.Fixes = lint.UnsafeFix("Remove the variable", lint.Removal(n))
		case n.Text[start] == '~' && schema.LookupVariable(n.Name()) == nil:
			d.Severity = lint.Info // some programs expand it themselves
		}
		p.Report(d)
	}
}

func switchedOff(text string) bool { return lint.IsAmong(text, "0", "false", "no", "off") }

func checkEnvValues(p *lint.Pass) {
	for _, n := range p.Document.Variables() {
		if _, end := lint.FirstExpansion(n.Str()); end > 0 || n.Kind == jsonc.Missing || settingNamed(p, n.Name()) != nil || p.Snapshot.StatusOf(n).Reason == settings.WrongLayer {
			continue
		}
		d := misreadValue(n)
		if d.Consequence == "" {
			d = convertedValue(n)
		}
		if d.Consequence != "" {
			d.Span = n.Span
			p.Report(d)
		}
	}
}

// misreadValue judges a scalar by what its variable takes. The message is empty if it is fine.
func misreadValue(n *jsonc.Node) lint.Diagnostic {
	v, text := schema.LookupVariable(n.Name()), n.Text
	if n.Name() == "PATH" && strings.HasPrefix(text, "/") && !slices.ContainsFunc(strings.Split(text, ":"), isSystemFolder) {
		return lint.Diagnostic{Consequence: "this replaces the whole search path, so `git` and other usual commands are not found", Remedy: "list the system's folders too"}
	}
	if strings.Contains(n.Name(), "=") {
		return lint.Diagnostic{Consequence: "a variable's name cannot hold `=`, so this does not set what it seems to", Remedy: "write `\"NAME\": \"value\"`"}
	}
	if v == nil || text == "" || n.Kind == jsonc.Null {
		return lint.Diagnostic{}
	}
	number, err := strconv.ParseFloat(strings.ReplaceAll(strings.ReplaceAll(strings.TrimSpace(text), "_", ""), ",", ""), 64)
	switch {
	case v.Kind == schema.PresenceVariable && switchedOff(text):
		return lint.Diagnostic{Consequence: "any value switches " + display.Code(v.Name) + " on, even this one", Remedy: "make it empty, or remove it", Fixes: lint.UnsafeFix("Make it empty", lint.Replacing(n, ""))}
	case v.Kind == schema.SwitchVariable && !settings.SwitchedOn(text) && !switchedOff(text):
		return lint.Diagnostic{Consequence: "Claude Code reads this as neither on nor off, so the default applies", Remedy: "write `1` or `0`"}
	case v.Values != nil && !lint.IsAmong(text, v.Values...):
		return lint.Diagnostic{Consequence: "Claude Code skips this value", Remedy: "use " + display.Join(v.Values, "or")}
	case (v.Kind == schema.NumberVariable || v.Kind == schema.TimeoutVariable) && err != nil:
		return lint.Diagnostic{Consequence: display.Code(v.Name) + " takes a plain number, so this is misread or skipped", Remedy: "write digits only"}
	case v.Name == "ANTHROPIC_BASE_URL" && strings.HasSuffix(strings.TrimSuffix(strings.TrimRight(text, "/"), "/messages"), "/v1"):
		return lint.Diagnostic{Severity: lint.Info, Consequence: "Claude Code appends `/v1/messages` itself, so requests go to a path with `/v1` twice", Remedy: "end the address before `/v1`"}
	case v.Name == "ANTHROPIC_BASE_URL" && !strings.Contains(text, "://") && strings.Contains(text, "."):
		return lint.Diagnostic{Consequence: "this is not a URL, so requests fail", Remedy: "start it with `https://`"}
	case (v.Name == "HTTPS_PROXY" || v.Name == "HTTP_PROXY") && strings.HasPrefix(text, "socks"):
		return lint.Diagnostic{Consequence: "Claude Code does not support SOCKS proxies", Remedy: "name an HTTP proxy"}
	case v.Name == "CLAUDE_AUTOCOMPACT_PCT_OVERRIDE" && (number < 1 || number > 100):
		return lint.Diagnostic{Consequence: "this is a percentage that can only make compaction come sooner", Remedy: "use a number from 1 to 100"}
	case v.Kind == schema.TimeoutVariable && 0 < number && number < 1000:
		meant := jsonc.Marshal(number * 1000)
		return lint.Diagnostic{Consequence: "this is in milliseconds, so it allows less than a second", Remedy: "did you mean " + display.Code(meant) + "?", Fixes: lint.UnsafeFix("Change to "+meant, lint.Replacing(n, meant))}
	}
	return lint.Diagnostic{}
}

func isSystemFolder(dir string) bool {
	return dir == "/bin" || dir == "/usr/bin" || dir == "/run/current-system/sw/bin"
}

// convertedValue says what becomes of a value that is not a string.
func convertedValue(n *jsonc.Node) lint.Diagnostic {
	switch n.Kind {
	case jsonc.Null:
		return lint.Diagnostic{Consequence: "this sets the variable to the text `null`", Remedy: "use `\"\"` to blank it", Fixes: lint.UnsafeFix("Make it empty", lint.Replacing(n, ""))}
	case jsonc.Object:
		return lint.Diagnostic{Consequence: "this sets the variable to the text `[object Object]`", Remedy: "write the value as a string"}
	case jsonc.Array:
		return lint.Diagnostic{Consequence: "this list is joined with commas into one text", Remedy: "write the value as a string"}
	case jsonc.Bool, jsonc.Number:
		// Marshal spells a number as JavaScript does: 3.10 arrives as 3.1.
		text := jsonc.Marshal(n.Value())
		if text != n.Text {
			return lint.Diagnostic{Consequence: "this number changes when it is turned into text", Remedy: "put it in quotes", Fixes: lint.UnsafeFix("Put it in quotes", lint.Replacing(n, n.Text))}
		}
		return lint.Diagnostic{Severity: lint.Hint, Consequence: "Claude Code turns this into text, but `env` values should be strings", Remedy: "put it in quotes", Fixes: lint.SafeFix("Put it in quotes", lint.Replacing(n, text))}
	}
	return lint.Diagnostic{}
}
