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
	"settings-ls/analysis/permission"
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
	switch rule := v.ruleAt(n); {
	case v.ConfigFile != nil:
		paragraphs = describeConfig(n)
	case rule != nil:
		title := bold(rule.Text) + " · " + rule.List.String() + " rule in " + v.originOf(v.Document, n)
		path, _ := settingPath(v.Document, n)
		paragraphs = slices.Concat([]string{title, v.whyIgnored(n)}, v.describeRule(rule), []string{v.notesOn(path)}, v.keyFacts(n))
	default:
		paragraphs = slices.Concat(v.describeValue(n), []string{v.describeName(n), v.describeScript(offset)}, v.describeKey(n), v.keyFacts(n))
	}
	paragraphs = slices.DeleteFunc(paragraphs, func(paragraph string) bool { return paragraph == "" })
	return Hover{span, strings.Join(paragraphs, "\n\n")}
}

// ruleAt returns the permission rule that a value is, or nil.
func (v hoverer) ruleAt(n *jsonc.Node) *permission.Rule {
	if v.Document != nil {
		if i := slices.IndexFunc(v.Document.Rules, func(rule *settings.Rule) bool { return rule.Node == n }); i >= 0 {
			return &v.Document.Rules[i].Rule
		}
	}
	return nil
}

func bold(text string) string { return "**" + display.MarkdownQuote(text) + "**" }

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
		return []string{bold(id) + " · " + check.Severity.String() + " by default", check.Summary, check.Why}
	}
	if n.Key == nil {
		n = n.Parent
	}
	if key := configKeyOf(n); key != nil && key.Description != "" {
		return []string{bold(n.DottedPath()), key.Description}
	}
	return nil
}
