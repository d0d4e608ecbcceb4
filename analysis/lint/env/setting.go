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
	"settings-ls/schema/constraint"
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
	i := slices.IndexFunc(values, func(value any) bool { return constraint.Check(key, value) == constraint.Valid })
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
