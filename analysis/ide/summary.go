package ide

import (
	"fmt"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
)

// summary writes a value in a few words: a scalar as masked JSON, a list or object by its size.
func summary(value *settings.Value) string {
	switch value.Kind {
	case jsonc.Array:
		return "[" + display.Count(len(value.Children()), "item") + "]"
	case jsonc.Object:
		return "{" + display.Count(len(value.Children()), "key") + "}"
	}
	return jsonc.Marshal(secret.MaskAt(value.Node, value.Plain()))
}

// summaryOfNode is summary for a value as a file has it.
func summaryOfNode(n *jsonc.Node) string {
	return summary((&settings.Value{Kind: n.Kind, Text: n.Text, Node: n}).With(make([]*settings.Value, len(n.Members())+len(n.Elements()))))
}

// labelOf names a list's element by the text that best tells it from the others, masked.
func labelOf(element *jsonc.Node) string {
	if !isContainer(element) {
		return fmt.Sprint(secret.MaskAt(element, element.Text))
	}
	for _, name := range []string{"matcher", "command", "url", "prompt", "tool", "serverName", "name", "check"} {
		if member := element.Get(name); member.Str() != "" {
			return labelOf(member)
		}
	}
	if handlers := element.Get("hooks").Elements(); len(handlers) > 0 {
		return labelOf(handlers[0])
	}
	return summaryOfNode(element)
}
