package ide

import (
	"net/url"
	"strconv"
	"strings"

	"settings-ls/analysis"
	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
)

// markdownLink links to a line of a file, or with line 0 to the file.
func markdownLink(env settings.Env, path string, line int) string {
	label, target := display.ShortPath(env.Dir, env.Home, path), url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(target.Disk.ToSlash(path), "/")}
	if line > 0 {
		label, target.Fragment = label+":"+strconv.Itoa(line), "L"+strconv.Itoa(line)
	}
	return "[" + display.MarkdownQuote(label) + "](" + target.String() + ")"
}

// linkTo links to the line of a value, or of its name.
func linkTo(v *analysis.View, n *jsonc.Node) string {
	return markdownLink(v.Snapshot.Env, n.Span.File.Path, n.Entry().Line())
}

// summary writes a value in a few words: a scalar as masked JSON, a list or object by its size.
func summary(value *settings.Value) string {
	switch value.Kind {
	case jsonc.Array:
		return "[" + display.Count(len(value.Children), "item") + "]"
	case jsonc.Object:
		return "{" + display.Count(len(value.Children), "key") + "}"
	}
	return jsonc.Marshal(secret.MaskAt(value.Node, value.Plain()))
}

// summaryOfNode is summary for a value as a file has it.
func summaryOfNode(n *jsonc.Node) string {
	return summary(&settings.Value{Kind: n.Kind, Text: n.Text, Node: n, Children: make([]*settings.Value, len(n.Members())+len(n.Elements()))})
}
