package values

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

var unusableModel = &lint.Check{
	ID:       "unusable-model",
	Severity: lint.Warning,
	Kinds:    []*settings.Kind{settings.SettingsKind, settings.SkillKind, settings.CommandKind, settings.AgentKind},
	Summary:  "A model's name is misspelt, or `availableModels` rules the model out.",
	Why: "Claude Code sends any name that is not an alias to the API as it is, so a display name such as `Opus 4.6` makes every request fail. " +
		"Only near misses of known models are reported, and none where `env` names a gateway or a cloud provider. " +
		"A model outside `availableModels` gives way to the default one.",
	Bad:  lint.Example{User: `{ "model": "Opus 4.6" }`},
	Good: lint.Example{User: `{ "model": "claude-opus-4-6" }`},
	Run:  checkModels,
}

func checkModels(p *lint.Pass) {
	for _, value := range []*settings.Value{p.Document.Lookup("model"), p.Document.Variable("ANTHROPIC_MODEL")} {
		if value.Str() == "" {
			continue
		}
		if model := schema.LookupModel(value.Text); model != nil {
			reportUnavailable(p, value.Node, model)
		} else if meant := modelMeant(value.Text); meant != "" && !hasOwnModelNames(p) {
			d := lint.Diagnostic{
				Span: value.Node.Span, Fixes: lint.UnsafeFix("Change to "+meant, lint.Replacing(value.Node, meant)),
				Consequence: "Claude Code sends this name as it is, and Anthropic's API has no such model",
				Remedy:      "write " + display.Code(meant),
			}
			if strings.HasPrefix(value.Text, "claude-") {
				d.Severity = lint.Info // a gateway that the shell names may spell it so
			}
			p.Report(d)
		}
	}
}

// modelMeant returns the ID or alias that an unknown name respells, or "".
func modelMeant(name string) string {
	name, long := strings.CutSuffix(strings.ToLower(name), "[1m]")
	words := strings.FieldsFunc(name, func(c rune) bool { return strings.ContainsRune(" ._-", c) })
	words = slices.DeleteFunc(words, func(word string) bool { return word == "claude" })
	slices.Sort(words)
	for _, model := range schema.Models() {
		meant := lint.Closest(strings.Join(words, ""), model.Aliases)
		if slices.Equal(words, slices.Sorted(strings.SplitSeq(strings.TrimPrefix(model.ID, "claude-"), "-"))) {
			meant = model.ID
		} else if strings.ContainsAny(name, "0123456789") {
			continue // a version that we do not know
		}
		if meant != "" && long {
			return meant + "[1m]"
		} else if meant != "" {
			return meant
		}
	}
	return ""
}

// hasOwnModelNames reports whether requests go somewhere that may name models differently.
func hasOwnModelNames(p *lint.Pass) bool {
	return p.Snapshot.Lookup("modelOverrides") != nil || slices.ContainsFunc(p.Snapshot.Variables(), func(v *settings.Value) bool {
		return v.Name == "ANTHROPIC_BASE_URL" || strings.HasPrefix(v.Name, "CLAUDE_CODE_USE_") && settings.SwitchedOn(v.Text)
	})
}

// reportUnavailable reports a model only if the allowlist has nothing of its family.
func reportUnavailable(p *lint.Pass, n *jsonc.Node, model *schema.Model) {
	list := p.Snapshot.Lookup("availableModels")
	if list == nil || p.Document.Kind != settings.SettingsKind || hasOwnModelNames(p) || !p.Snapshot.StatusOf(n).InForce() {
		return
	}
	family := strings.Trim(strings.TrimPrefix(model.ID, "claude-"), "-0123456789")
	if slices.ContainsFunc(list.Strings(), func(entry string) bool {
		return strings.Contains(strings.ToLower(entry), family) || strings.EqualFold(entry, n.Text)
	}) {
		return
	}
	d := blaming(p, settings.Status{By: list.Node, ByLayer: list.Document.Layer}, n.Span, lint.Warning, "the models allowed")
	d.Consequence, d.Remedy = "`availableModels` in "+list.Document.Layer.InWords()+" settings leaves this model out, so sessions start on the default one", "choose a model from that list"
	p.Report(d)
}
