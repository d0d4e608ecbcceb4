package values

import (
	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

var deprecatedKey = &lint.Check{
	ID:       "deprecated-key",
	Severity: lint.Info,
	Summary:  "A key is deprecated.",
	Why:      "It has a successor, will stop working, or already does nothing. The finding says which.",
	Bad:      lint.Example{User: `{ "includeCoAuthoredBy": false }`},
	Good:     lint.Example{User: `{ "attribution": { "commit": "", "pr": "" } }`},
	Run:      checkDeprecated,
}

func checkDeprecated(p *lint.Pass) {
	for _, n := range p.Root.Members() {
		key := p.Document.Catalog.Lookup(n.Name())
		if key == nil || !key.Deprecated || !settings.Fits(n, key) {
			continue
		}
		d := lint.Diagnostic{Span: n.Key.Span, Deprecated: true, Consequence: display.Code(key.Name) + " is deprecated"}
		switch {
		case key.Inert:
			d.Consequence, d.Remedy, d.Fixes = display.Code(key.Name)+" no longer does anything", "remove it", lint.SafeFix("Remove "+key.Name, lint.Removal(n))
		case key.Replacement == "":
			d.Consequence += " and will stop working"
			d.Remedy = "plan to do without it"
		default:
			d.Remedy = "use " + display.Code(key.Replacement)
			d.Fixes = successorFix(p, n)
		}
		p.Report(d)
	}
}

// successorFix rewrites a deprecated switch. It is unsafe because the two keys merge apart across files.
func successorFix(p *lint.Pass, n *jsonc.Node) []lint.Fix {
	var name, value string
	switch n.Name() + " " + n.Text {
	case "includeCoAuthoredBy false":
		name, value = "attribution", `{"commit": "", "pr": ""}`
	case "disableArtifact true":
		name, value = "enableArtifact", "false"
	case "voiceEnabled true", "voiceEnabled false":
		name, value = "voice", `{"enabled": `+n.Text+"}"
	}
	if name == "" || p.Root.Get(name) != nil {
		return lint.UnsafeFix("Remove "+n.Name(), lint.Removal(n))
	}
	return lint.UnsafeFix("Replace with "+name, func() []source.Edit { return append(jsonc.Rename(n, name), jsonc.Replace(n, value)...) })
}
