package values

import (
	"cmp"
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/schema"
)

var effortIgnored = &lint.Check{
	ID:       "effort-ignored",
	Severity: lint.Warning,
	Summary:  "An effort level does not take effect.",
	Why: "`max` cannot be saved in `effortLevel`: only `CLAUDE_CODE_EFFORT_LEVEL` takes it. The newest models ignore the top-level key of the " +
		"user file, and read `modelSettings` there. Older models lack some levels, or all.",
	Bad:  lint.Example{User: `{ "effortLevel": "high" }`},
	Good: lint.Example{User: `{ "modelSettings": { "claude-opus-5-6": { "effortLevel": "high" } } }`},
	Run: func(p *lint.Pass) {
		checkMaxEffort(p)
		checkUnreadEffort(p)
		checkLoweredEffort(p)
	},
}

func checkMaxEffort(p *lint.Pass) {
	for _, fault := range p.Document.Faults {
		n := fault.Node
		if n.Name() != "effortLevel" || fault.Problem != settings.NotInEnum || !strings.EqualFold(n.Text, "max") {
			continue
		}
		d := lint.Diagnostic{
			Span: n.Span, Fixes: lint.UnsafeFix(`Change to "xhigh"`, lint.Replacing(n, "xhigh")),
			Consequence: "`max` cannot be saved, so Claude Code skips it silently",
			Remedy:      "use `xhigh`, or set " + display.Code(settings.EffortVariable) + " in `env`",
		}
		if env := p.Root.Get("env"); n.Parent == p.Root && env.Get(settings.EffortVariable) == nil && (env == nil || env.Is(jsonc.Object)) {
			d.Fixes = append(lint.UnsafeFix("Set "+settings.EffortVariable+" instead", func() []source.Edit {
				return jsonc.Move(n, p.Root, []string{"env", settings.EffortVariable})
			}), d.Fixes...)
		}
		p.Report(d)
	}
}

func checkUnreadEffort(p *lint.Pass) {
	effort := p.Snapshot.Effort
	for _, status := range ignoredBecause(p, settings.EffortIgnored) {
		n, model := status.Node, effort.Model
		d := blaming(p, status, n.Entry(), lint.Warning, "this chooses the model")
		if len(model.Efforts) == 0 {
			d.Consequence, d.Remedy = display.Code(model.ID)+" has no effort levels, so this does nothing", "remove it, or choose another model"
			p.Report(d)
			continue
		}
		if slices.ContainsFunc(p.Document.Lookup("modelSettings").Members(), func(entry *settings.Value) bool {
			return schema.LookupModel(entry.Name) == model && entry.Get("effortLevel") != nil
		}) {
			continue // the key still serves older models
		}
		if from := effort.From; from != nil && from.Name != "effortLevel" && from.Document.Layer.ServesAll() {
			d = blaming(p, settings.Status{By: from.Node, ByLayer: from.Document.Layer}, n.Entry(), lint.Info, "this wins")
			d.Consequence, d.Remedy = display.Code(from.Name)+" in "+from.Document.Layer.InWords()+" settings sets the level for every model", "remove this key"
			p.Report(d)
			continue
		}
		if n.Text == cmp.Or(effort.Level, model.DefaultEffort) {
			continue // it applies anyway
		}
		// Unless the user's own file names an older model, the key fails in every project.
		if own := schema.LookupModel(p.Document.Lookup("model").Str()); own != nil && own.IgnoresUserEffort {
			d.Severity = lint.Warning
		}
		d.Unnecessary = false
		d.Consequence, d.Remedy = display.Code(model.ID)+" ignores the top-level `effortLevel` in user settings", "set it under "+display.Code("modelSettings."+model.ID)
		if edits := jsonc.Set(p.Root, []string{"modelSettings", model.ID, "effortLevel"}, n.Span.Text()); edits != nil {
			d.Fixes = lint.UnsafeFix("Set it for "+model.ID+" too", func() []source.Edit { return edits })
		}
		p.Report(d)
	}
}

func checkLoweredEffort(p *lint.Pass) {
	effort := p.Snapshot.Effort
	if effort.From == nil || effort.From.Document != p.Document || effort.Level == "" || strings.EqualFold(effort.From.Text, effort.Level) {
		return
	}
	by, reason := effort.Cap, "`maxEffortLevel` caps it"
	if model := effort.Model; model != nil && !slices.Contains(model.Efforts, strings.ToLower(effort.From.Text)) {
		by, reason = effort.ModelFrom, display.Code(model.ID)+" has no such level"
	}
	d := blaming(p, settings.Status{By: by.Node, ByLayer: by.Document.Layer}, effort.From.Node.Span, lint.Info, "the limit")
	d.Consequence, d.Remedy, d.Unnecessary = reason+", so sessions run at "+display.Code(effort.Level), "choose that level", false
	p.Report(d)
}
