package analysis

import (
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

// A Hover explains the key or value that Span covers. Markdown is empty if there is nothing to say.
type Hover struct {
	Span     source.Span
	Markdown string
}

// Hover explains what a cursor at offset touches.
func (v *View) Hover(offset int) Hover {
	n, span := valueAt(v.Tree().Root, offset)
	if n == nil || n.Key != nil && labelOf(n.Key) != n.Name() { // the name holds a credential
		return Hover{}
	}
	var paragraphs []string
	if v.ConfigFile != nil {
		paragraphs = describeConfig(n)
	} else {
		paragraphs = slices.Concat(
			[]string{v.whyIgnored(n)},
			v.describePlace(n),
			v.describeValue(n),
			[]string{v.describeScript(offset)},
			keyFacts(n),
		)
	}
	paragraphs = slices.DeleteFunc(paragraphs, func(paragraph string) bool { return paragraph == "" })
	return Hover{span, strings.Join(paragraphs, "\n\n")}
}

// valueAt returns the value whose name, text or bracket a cursor touches, and
// the span of that token. It returns nil between tokens, and for the root.
func valueAt(root *jsonc.Node, offset int) (*jsonc.Node, source.Span) {
	n := root.At(offset)
	switch {
	case n == nil || n == root || n.Kind == jsonc.Missing:
		return nil, source.Span{}
	case n.IsKey():
		return n.Parent, n.Span
	case !isContainer(n):
		return n, n.Span
	case offset == n.Span.Start || offset == n.Span.End-1:
		return n, n.Span.File.Span(offset, offset+1)
	}
	return nil, source.Span{}
}

// describePlace says what a rule does, or else what the key is for.
func (v *View) describePlace(n *jsonc.Node) []string {
	if i := slices.IndexFunc(v.Document.Rules, func(rule *settings.Rule) bool { return rule.Node == n }); i >= 0 {
		return v.describeRule(&v.Document.Rules[i].Rule)
	}
	return describeKey(n)
}

func isContainer(n *jsonc.Node) bool { return n.Is(jsonc.Object) || n.Is(jsonc.Array) }

func (v *View) describeScript(offset int) string {
	if path := v.scriptAt(offset); path != "" {
		return "Runs " + markdownLink(v.Snapshot.Env, path, 0) + "."
	}
	return ""
}

func configFieldOf(n *jsonc.Node) *lint.ConfigField {
	field := lint.ConfigShape()
	for _, name := range n.Path() {
		field = field.Field(name)
	}
	return field
}

func describeConfig(n *jsonc.Node) []string {
	id := n.Name()
	if id == "check" {
		id = n.Str()
	}
	if check := lint.Lookup(id); check != nil {
		return []string{"**" + markdownCode(id) + "** · " + check.Severity.String() + " by default", check.Summary, check.Why}
	}
	if n.Key == nil {
		n = n.Parent
	}
	if field := configFieldOf(n); field != nil && field.Description != "" {
		return []string{"**" + markdownCode(n.DottedPath()) + "**", field.Description}
	}
	return nil
}
