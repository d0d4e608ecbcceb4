package ide

import (
	"slices"
	"strings"

	"settings-ls/analysis"
	"settings-ls/analysis/config"
	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint/checks"
	"settings-ls/analysis/lint/configuration"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/schema"
)

// A Hover explains the key or value that Span covers. Markdown is empty if there is nothing to say.
type Hover struct {
	Span     source.Span
	Markdown string
}

type hoverer struct{ *analysis.View }

// HoverAt explains what a cursor at offset touches.
func HoverAt(view *analysis.View, offset int) Hover {
	v := hoverer{view}
	n, span := valueAt(v.Tree().Root, offset)
	if n == nil || n.Key != nil && labelOf(n.Key) != n.Name() { // the name holds a credential
		return Hover{}
	}
	var paragraphs []string
	switch {
	case v.ConfigFile != nil:
		paragraphs = describeConfig(n)
	case v.IsNeighbour():
		paragraphs = slices.Concat([]string{v.whyUnused(n)}, v.describePlace(n), []string{v.describeName(n), v.describeScript(offset)}, v.keyFacts(n))
	default:
		paragraphs = slices.Concat(
			[]string{v.whyIgnored(n)},
			v.describePlace(n),
			v.describeValue(n),
			[]string{v.describeName(n), v.describeScript(offset)},
			v.keyFacts(n),
		)
	}
	paragraphs = slices.DeleteFunc(paragraphs, func(paragraph string) bool { return paragraph == "" })
	return Hover{span, strings.Join(paragraphs, "\n\n")}
}

// describePlace says what a rule does, or else what the key is for.
func (v hoverer) describePlace(n *jsonc.Node) []string {
	if i := slices.IndexFunc(v.Document.Rules, func(rule *settings.Rule) bool { return rule.Node == n }); i >= 0 {
		return v.describeRule(&v.Document.Rules[i].Rule)
	}
	return v.describeKey(n)
}

func (v hoverer) describeScript(offset int) string {
	if path := scriptAt(v.View, offset); path != "" {
		return "Runs " + markdownLink(v.Snapshot.Env, path, 0) + "."
	}
	return ""
}

func configKeyOf(n *jsonc.Node) *schema.Key { return config.KeyOf(configuration.Schema(checks.All), n) }

func describeConfig(n *jsonc.Node) []string {
	id := n.Name()
	if id == "check" {
		id = n.Str()
	}
	if check := checks.All.Lookup(id); check != nil {
		return []string{"**" + display.MarkdownQuote(id) + "** · " + check.Severity.String() + " by default", check.Summary, check.Why}
	}
	if n.Key == nil {
		n = n.Parent
	}
	if key := configKeyOf(n); key != nil && key.Description != "" {
		return []string{"**" + display.MarkdownQuote(n.DottedPath()) + "**", key.Description}
	}
	return nil
}
