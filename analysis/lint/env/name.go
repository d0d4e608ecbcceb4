package env

import (
	"slices"
	"strconv"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/schema"
)

var settingInEnv = &lint.Check{
	ID:       "setting-in-env",
	Severity: lint.Warning,
	Summary:  "A settings key, such as `effortLevel`, is inside `env`.",
	Why: "There it is only an environment variable that nothing reads. Move it to the top level. `effortLevel` needs more care: the top-level " +
		"key does not take `max`, and in the user file the newest models ignore it. In those cases the fix renames it to " +
		"`CLAUDE_CODE_EFFORT_LEVEL`, which also overrides `/effort`; `modelSettings` sets a level for one model and does not.",
	Bad:  lint.Example{Project: `{ "env": { "effortLevel": "high" } }`},
	Good: lint.Example{Project: `{ "effortLevel": "high" }`},
	Run:  checkSettingsInEnv,
}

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

// moving takes a variable out of env and sets a key to value instead.
func moving(p *lint.Pass, n *jsonc.Node, value string, path ...string) func() []source.Edit {
	return func() []source.Edit {
		if env := n.Parent; len(env.Children) == 1 && len(path) == 1 && !strings.Contains(env.Span.Text(), "/") {
			return append(jsonc.Rename(env, path[0]), jsonc.Replace(env, value)...) // leave no empty env behind
		}
		if set := jsonc.Set(p.Root, path, value); set != nil {
			return append(set, jsonc.Remove(n)...)
		}
		return nil
	}
}

// settingNamed returns the key that a name in env stands for, or nil.
func settingNamed(p *lint.Pass, name string) *schema.Key {
	if name == "" || name[0] < 'a' || name[0] > 'z' {
		return nil
	}
	if key := p.Document.Catalog.Lookup(name); key != nil || name == strings.ToLower(name) {
		return key
	}
	return p.Document.Catalog.Lookup("permissions", name)
}

func checkSettingsInEnv(p *lint.Pass) {
	for _, n := range p.Document.Variables() {
		key := settingNamed(p, n.Name())
		if key == nil {
			continue
		}
		d := lint.Diagnostic{Span: n.Key.Span, Consequence: display.Code(n.Name()) + " does nothing inside `env`"}
		path := strings.Split(key.Path, ".")
		switch {
		case key.Path == "effortLevel":
			d.Remedy, d.Fixes = effortRemedy(p, n)
		case !key.WorksIn(p.Document.Layer):
			d.Remedy = "it is a setting, and one that " + p.Document.Layer.InWords() + " settings cannot hold"
		default:
			place := "to the top level"
			if len(path) > 1 {
				place = "into " + display.Code(path[0])
			}
			d.Remedy = "it is a setting, so move it " + place
			if value, ok := asSetting(n, key); ok && p.Root.Get(path...) == nil {
				d.Fixes = lint.UnsafeFix("Move out of env", moving(p, n, value, path...))
			}
		}
		p.Report(d)
	}
}

// asSetting converts a variable's value to JSON that the key accepts: a wrong type could cost the file.
func asSetting(n *jsonc.Node, key *schema.Key) (string, bool) {
	values := []any{n.Value()}
	if number, err := strconv.Atoi(n.Text); err == nil {
		values = append(values, float64(number))
	} else if n.Text == "true" || n.Text == "false" {
		values = append(values, n.Text == "true")
	}
	i := slices.IndexFunc(values, func(value any) bool { return key.Validate(value) == schema.Valid })
	if i < 0 || n.Kind < jsonc.Bool || n.Kind > jsonc.String {
		return "", false
	}
	return jsonc.Marshal(values[i]), true
}

// effortRemedy chooses a place for the level in which it takes effect.
func effortRemedy(p *lint.Pass, n *jsonc.Node) (string, []lint.Fix) {
	level := strings.ToLower(n.Str())
	saved := slices.Contains(p.Document.Catalog.Lookup("effortLevel").Enum, level)
	rename := lint.SafeFix("Rename to "+settings.EffortVariable, lint.Renaming(n, settings.EffortVariable))
	other := p.Snapshot.Variable(settings.EffortVariable)
	switch existing := p.Root.Get("effortLevel"); {
	case !slices.Contains(schema.LookupVariable(settings.EffortVariable).Values, level):
		return "set the top-level `effortLevel` to low, medium, high or xhigh", nil
	case n.Parent.Get(settings.EffortVariable) != nil:
		return display.Code(settings.EffortVariable) + " beside it already sets the level, so remove it", lint.UnsafeFix("Remove effortLevel", lint.Removal(n))
	case !saved:
		return "rename it to " + display.Code(settings.EffortVariable) + ", as only that takes " + display.Code(level), rename
	case p.Document.Layer == settings.User:
		if model := p.Snapshot.Effort.Model; model != nil && slices.Contains(model.Efforts, level) && other == nil {
			rename = append(rename, lint.UnsafeFix("Set it for "+model.ID+" in modelSettings", moving(p, n, jsonc.Quote(level), "modelSettings", model.ID, "effortLevel"))...)
		}
		return "rename it to " + display.Code(settings.EffortVariable) + " or use `modelSettings`, as the newest models ignore the top-level key in user settings", rename
	case other != nil && other.Document.Layer < p.Document.Layer:
		rename[0].Safe = false
		return "rename it to " + display.Code(settings.EffortVariable) + ", as that variable in " + other.Document.Layer.InWords() + " settings beats the top-level key", rename
	case existing.Str() == level:
		return "the top level already has it, so remove this one", lint.SafeFix("Remove effortLevel", lint.Removal(n))
	case existing != nil:
		return "put the level in the top-level `effortLevel`", lint.UnsafeFix("Replace the top-level effortLevel", func() []source.Edit {
			return append(jsonc.Replace(existing, jsonc.Quote(level)), jsonc.Remove(n)...)
		})
	}
	return "move it to the top level", lint.SafeFix("Move to the top level", moving(p, n, jsonc.Quote(level), "effortLevel"))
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
	for _, c := range lint.Memo(p, lint.CommandsOf) {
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
		if max(len(other)-len(name), len(name)-len(other)) < best {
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
