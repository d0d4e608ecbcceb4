package ide

import (
	"slices"
	"strings"

	"settings-ls/analysis"
	"settings-ls/analysis/display"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/source"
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
	switch rule := ruleAt(v.Document, n); {
	case v.ConfigFile != nil:
		paragraphs = describeConfig(n)
	case rule != nil && secret.MaskAt(n, rule.Text) != secret.Mask(rule.Text): // a flag before it marks it as a credential
	case rule != nil:
		title := bold(rule.Text) + " · " + rule.List.String() + " rule in " + v.originOf(v.Document, n)
		path, _ := settingPath(v.Document, n)
		paragraphs = slices.Concat([]string{title, v.whyIgnored(n)}, v.describeRule(rule), []string{v.notesOn(path), v.keyFacts(n)})
	default:
		paragraphs = slices.Concat(v.describeValue(n), []string{v.describeName(n), v.describeScript(offset)}, v.describeKey(n), []string{v.keyFacts(n)})
	}
	paragraphs = slices.DeleteFunc(paragraphs, func(paragraph string) bool { return paragraph == "" })
	return Hover{span, strings.Join(paragraphs, "\n\n")}
}

func bold(text string) string { return "**" + display.MarkdownQuote(text) + "**" }

func (v hoverer) describeScript(offset int) string {
	if path := scriptAt(v.View, offset); path != "" {
		return "Runs " + markdownLink(v.Snapshot.Env, path, 0) + "."
	}
	return ""
}
