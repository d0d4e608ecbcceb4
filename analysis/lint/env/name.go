package env

import (
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

var unknownVariable = &lint.Check{
	ID:       "unknown-variable",
	Severity: lint.Warning,
	Summary:  "A name in `env` looks like one of Claude Code's variables, but is not.",
	Why: "Claude Code passes any name on without a word, so a slip in spelling or prefix does nothing. A `CLAUDE_CODE_` name that resembles no " +
		"known one is only an info, as it may be new or undocumented. Other programs' variables are left alone.",
	Bad:  lint.Example{Project: `{ "env": { "CLAUDE_CODE_MAX_OUTPUT_TOKEN": "32000" } }`},
	Good: lint.Example{Project: `{ "env": { "CLAUDE_CODE_MAX_OUTPUT_TOKENS": "32000" } }`},
	Run:  checkVariableNames,
}

var variableIgnored = &lint.Check{
	ID:       "variable-ignored",
	Severity: lint.Warning,
	Summary:  "Claude Code does not take this variable from this file.",
	Why: "A repository may not redirect telemetry, or move the home, temporary, configuration or plugin folders, so the project and local files " +
		"cannot set those variables: use the user file or your shell. Some variables Claude Code sets itself, and some no longer do anything.",
	Bad:  lint.Example{Project: `{ "env": { "CLAUDE_CODE_TMPDIR": "/scratch" } }`},
	Good: lint.Example{User: `{ "env": { "CLAUDE_CODE_TMPDIR": "/scratch" } }`},
	Run:  checkIgnoredVariables,
}

var colorVariable = &lint.Check{
	ID:       "color-variable",
	Severity: lint.Hint,
	Summary:  "`NO_COLOR` or `FORCE_COLOR` in `env` does not change Claude Code's own colors.",
	Why:      "It reaches only the commands that Claude Code starts. To change the interface, export it in the shell before you start Claude Code.",
	Bad:      lint.Example{User: `{ "env": { "NO_COLOR": "1" } }`},
	Good:     lint.Example{User: `{ "theme": "dark-ansi" }`},
	Run: func(p *lint.Pass) {
		for _, n := range p.Document.Variables() {
			if n.Name() == "NO_COLOR" || n.Name() == "FORCE_COLOR" {
				p.Report(lint.Diagnostic{Span: n.Key.Span, Consequence: "this reaches only the commands that Claude Code starts", Remedy: "for its own interface, export it in your shell"})
			}
		}
	},
}

func checkVariableNames(p *lint.Pass) {
	for _, n := range p.Document.Variables() {
		name := n.Name()
		upper := strings.ToUpper(strings.TrimSpace(name))
		if !looksLikeOurs(upper) || schema.LookupVariable(name) != nil || lint.Memo(p, ownVariablesOf)[name] {
			continue
		}
		d := lint.Diagnostic{Span: n.Key.Span, Consequence: "Claude Code does not read " + display.Code(name)}
		meant, sure := variableMeant(upper)
		switch {
		case meant != "" && n.Parent.Get(meant) == nil:
			d.Remedy = "did you mean " + display.Code(meant) + "?"
			d.Fixes = lint.UnsafeFix("Rename to "+meant, lint.Renaming(n, meant))
		case strings.HasPrefix(name, "CLAUDE_CODE_"):
			d.Consequence, sure = display.Code(name)+" is not a documented variable of Claude Code "+p.Snapshot.Version+", so it may do nothing", false
		default:
			continue
		}
		if !sure {
			d.Severity = lint.Info
		}
		p.Report(d)
	}
}

// ownVariables are the names that the file's commands read, which makes them the author's own.
type ownVariables map[string]bool

func ownVariablesOf(p *lint.Pass) ownVariables {
	names := ownVariables{}
	for _, c := range p.Document.Commands() {
		for _, use := range c.Variables {
			names[use.Text] = true
		}
	}
	return names
}

func looksLikeOurs(name string) bool {
	for _, prefix := range []string{"CLAUD", "CALUDE", "ANT", "DISABLE_", "ENABLE_", "BASH_", "MCP_", "MAX_", "EFFORT", "USE_", "API_TIME"} {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

// variableMeant returns the variable that an unknown name resembles. It is
// sure unless the name could well belong to another program.
func variableMeant(name string) (meant string, sure bool) {
	branded := strings.HasPrefix(name, "CLAUDE_CODE_") || strings.HasPrefix(name, "ANTHROPIC_")
	if schema.LookupVariable(name) != nil {
		return name, true
	}
	stem := name
	for _, prefix := range []string{"CLAUDE_CODE_", "CLAUDE_", "ANTHROPIC_"} {
		stem = strings.TrimPrefix(stem, prefix)
	}
	for _, other := range []string{"CLAUDE_CODE_" + stem, "ANTHROPIC_" + stem, "CLAUDE_" + stem, stem, name + "_MS"} {
		if v := schema.LookupVariable(other); v != nil && !v.Removed && !v.Provided && name != "MAX_RETRIES" && name != "ENABLE_TELEMETRY" {
			return other, branded || stem == "EFFORT_LEVEL"
		}
	}
	// Names that differ in a digit are for different models or sizes.
	if strings.ContainsAny(name, "0123456789") || len(name) < 12 {
		return "", false
	}
	best := 3
	for _, other := range schema.VariableNames() {
		if lint.MayBeNear(name, other, best-1) {
			if distance := lint.TypoDistance(name, other); distance < best {
				meant, best = other, distance
			}
		}
	}
	return meant, true
}

func checkIgnoredVariables(p *lint.Pass) {
	for _, n := range p.Document.Variables() {
		v := schema.LookupVariable(n.Name())
		if v == nil {
			continue
		}
		d := lint.Diagnostic{Span: n.Key.Span, Unnecessary: true}
		refused := p.Snapshot.StatusOf(n).Reason == settings.WrongLayer
		switch {
		case v.Name == "CLAUDE_EFFORT":
			d.Consequence, d.Remedy = "Claude Code sets this variable itself and does not read it", "use "+display.Code(settings.EffortVariable)
		case v.Reach == schema.FromNoFile:
			d.Consequence, d.Remedy, d.Fixes = "Claude Code ignores this variable in settings files", "remove it", lint.UnsafeFix("Remove the variable", lint.Removal(n))
		case refused && v.ProjectMinimum > 0:
			d.Span, d.Consequence, d.Remedy = n.Span, "project and local settings cannot set this below "+jsonc.Marshal(v.ProjectMinimum)+" milliseconds, so it is ignored", "raise it, or move it to `~/.claude/settings.json`"
		case refused:
			d.Consequence, d.Remedy = "project and local settings cannot set "+display.Code(v.Name)+", so it is ignored", "move it to `~/.claude/settings.json` or your shell"
			if v.Kind == schema.SwitchVariable && switchedOff(n.Text) {
				d.Severity = lint.Info // off is the default anyway
			}
		case v.Provided && v.Name != "CLAUDE_ENV_FILE": // that one is also read
			d.Severity, d.Consequence, d.Remedy = lint.Info, "Claude Code sets this variable itself for the commands that it starts", "remove it"
		case v.Removed:
			d.Severity, d.Consequence, d.Remedy, d.Fixes = lint.Info, "this variable no longer does anything", "remove it", lint.UnsafeFix("Remove the variable", lint.Removal(n))
		case v.Successor != "" && n.Parent.Get(v.Successor) == nil:
			d = lint.Diagnostic{Span: n.Key.Span, Severity: lint.Info, Deprecated: true, Consequence: "this variable is deprecated", Remedy: "use " + display.Code(v.Successor)}
			d.Fixes = lint.UnsafeFix("Rename to "+v.Successor, lint.Renaming(n, v.Successor))
		default:
			continue
		}
		p.Report(d)
	}
}
