package values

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

// faultFixes offers the value that the author most likely meant. It is safe only
// if it changes nothing: any other brings a value, or a whole file, into force.
func faultFixes(p *lint.Pass, fault *settings.Fault) []lint.Fix {
	n, key := fault.Node, fault.Key
	switch fault.Problem {
	case settings.UnknownEvent, settings.StrayHook:
		return eventFixes(p, fault)
	case settings.NotAnObject, settings.OfficialName, settings.Repeated:
		return nil
	case settings.NameMismatch:
		return lint.UnsafeFix("Use the entry's name", lint.Replacing(n, fault.Lost.Name()))
	case settings.MissingField:
		if misnamed := misnamedField(fault); misnamed != nil {
			return lint.UnsafeFix("Rename to "+fault.Fields[0], lint.Renaming(misnamed, fault.Fields[0]))
		}
	}
	for _, text := range rewritings(n, key) {
		if settings.Fits(jsonc.Parse(source.NewFile("", text)).Root, key) {
			title := "Rewrite it in the form that Claude Code reads"
			if len(text) <= 40 && n.Kind != jsonc.Object {
				title = "Change to " + display.Quotable(text)
			}
			safe := fault.Becomes != nil && isConversion(p, fault)
			return []lint.Fix{{Title: title, Safe: safe, Edits: func() []source.Edit { return jsonc.Replace(n, text) }}}
		}
	}
	meansUnset := n.Kind == jsonc.Null || n.Text == "false" && key.Enum != nil
	if meansUnset && (key.Parent == nil || !slices.Contains(p.Document.KeyOf(n.Parent).Required, n.Name())) {
		return lint.UnsafeFix("Remove it", lint.Removal(n))
	}
	return nil
}

// rewritings returns JSON texts that say what n seems to, best first. Not all of them fit key.
func rewritings(n *jsonc.Node, key *schema.Key) []string {
	text := n.Span.Text()
	var texts []string
	switch n.Kind {
	case jsonc.Missing, jsonc.Null:
		return nil
	case jsonc.String:
		texts = stringRewritings(n, key)
	case jsonc.Bool:
		if n.Text == "true" && slices.Equal(key.Enum, []string{"disable"}) {
			texts = []string{`"disable"`}
		} else if n.Text == "false" && key.Parent != nil && key.Parent.Path == "attribution" {
			texts = []string{`""`}
		}
	case jsonc.Array:
		texts = listRewritings(n, key)
	case jsonc.Object:
		texts = objectRewritings(n, key)
	}
	if key.Items != nil && n.Kind != jsonc.Array && (n.Kind != jsonc.Object || len(n.Children) > 0) {
		for _, element := range append([]string{text}, rewritings(n, key.Items)...) {
			texts = append(texts, "["+element+"]")
		}
	}
	return texts
}

func stringRewritings(n *jsonc.Node, key *schema.Key) []string {
	var texts []string
	if meant := valueMeant(n, key); meant != "" {
		texts = append(texts, jsonc.Quote(meant))
	}
	if word := strings.ToLower(n.Text); word == "true" || word == "false" {
		texts = append(texts, word)
	} else if number, err := strconv.Atoi(n.Text); err == nil {
		texts = append(texts, strconv.Itoa(number))
	}
	handler := `{"type": "command", "command": ` + n.Span.Text() + "}"
	if key.Path == groupPath {
		return []string{`{"hooks": [` + handler + "]}"}
	}
	if key.Properties != nil && key.Child("command") != nil && key.Child("type") != nil {
		return []string{handler}
	}
	return texts
}

func listRewritings(n *jsonc.Node, key *schema.Key) []string {
	var names, switches []string
	for _, element := range n.Children {
		if element.Kind != jsonc.String {
			return nil
		}
		names, switches = append(names, element.Text), append(switches, element.Span.Text()+": true")
	}
	switch {
	case key.Name == "matcher" && len(names) > 0:
		return []string{jsonc.Quote(strings.Join(names, "|"))}
	case key.Path == "enabledPlugins", len(names) == 0 && key.Entries != nil:
		return []string{"{" + strings.Join(switches, ", ") + "}"}
	case len(names) == 1:
		return []string{n.Children[0].Span.Text()}
	}
	return nil
}

func objectRewritings(n *jsonc.Node, key *schema.Key) []string {
	if key.Path == groupPath && n.Get("hooks") == nil { // a handler without its group
		var matcher string
		if m := n.Get("matcher"); m != nil {
			matcher = m.Entry().Text() + ", "
		}
		return []string{"{" + matcher + `"hooks": [` + typedHandler(n, "matcher") + "]}"}
	}
	if key.Properties["type"] != nil && n.Get("type") == nil {
		return []string{typedHandler(n, "")}
	}
	return nil
}

// typedHandler returns an object, less one member, with the type that its fields suggest.
func typedHandler(n *jsonc.Node, without string) string {
	var entries []string
	for _, kind := range [...]struct{ field, name string }{{"command", "command"}, {"url", "http"}, {"server", "mcp_tool"}, {"prompt", "prompt"}} {
		if entries == nil && n.Get("type") == nil && n.Get(kind.field) != nil {
			entries = []string{`"type": "` + kind.name + `"`}
		}
	}
	for _, member := range n.Members() {
		if member.Name() != without {
			entries = append(entries, member.Entry().Text())
		}
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

// valueMeant returns the allowed value that a string is a synonym, a misspelling or the start of, or "".
func valueMeant(n *jsonc.Node, key *schema.Key) string {
	if meant := key.Synonyms[n.Str()]; meant != "" {
		return meant
	}
	values := slices.Concat(key.Choices(), key.Examples)
	if meant := lint.NameMeant(n.Str(), values); meant != "" || len(n.Str()) < 2 {
		return meant
	}
	values = slices.DeleteFunc(values, func(value string) bool { return !strings.HasPrefix(lint.Squeeze(value), lint.Squeeze(n.Text)) })
	if len(values) == 1 {
		return values[0]
	}
	return ""
}

// misnamedField returns the member that stands where the one missing field should, or nil.
func misnamedField(fault *settings.Fault) *jsonc.Node {
	wanted := fault.Key.Child(fault.Fields[0])
	for _, member := range fault.Node.Members() {
		name := member.Name()
		isAlike := lint.NameMeant(name, fault.Fields) != "" || wanted.Name == "command" && slices.Contains([]string{"cmd", "script", "run", "exec"}, name)
		if len(fault.Fields) == 1 && fault.Key.Child(name) == nil && isAlike && settings.Fits(member, wanted) {
			return member
		}
	}
	return nil
}
