package analysis

import (
	"net/url"
	"strconv"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

// longestQuote is the most characters of the user's text that are shown in one piece.
const longestQuote = 120

// quotable returns the user's text masked, shortened and on one line.
func quotable(text string) string {
	return source.Printable(source.Shorten(secret.Mask(text), longestQuote))
}

// markdownCode is MarkdownCode for text that has yet to be masked and shortened.
func markdownCode(text string) string { return MarkdownCode(quotable(text)) }

// MarkdownCode writes one line of the user's text as a code span, which nothing in it can end.
func MarkdownCode(text string) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if fence != "`" || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// markdownText writes a sentence that may hold the user's words so that none of it is markup or a link.
func markdownText(text string) string {
	var out strings.Builder
	for i, c := range text {
		inWord := i > 0 && i+1 < len(text) && text[i-1] != ' ' && text[i+1] != ' '
		if strings.ContainsRune("\\`*[]<>&~$@", c) || c == '_' || inWord && (c == ':' || c == '.' && strings.HasSuffix(text[:i], "www")) {
			out.WriteByte('\\')
		}
		out.WriteRune(c)
	}
	return out.String()
}

// markdownLink links to a line of a file, or with line 0 to the file.
func markdownLink(env settings.Env, path string, line int) string {
	label, target := shortPath(env, path), url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(env.OS.ToSlash(path), "/")}
	if line > 0 {
		label, target.Fragment = label+":"+strconv.Itoa(line), "L"+strconv.Itoa(line)
	}
	return "[" + markdownCode(label) + "](" + target.String() + ")"
}

// linkTo links to the line of a value, or of its name.
func (v *View) linkTo(n *jsonc.Node) string {
	return markdownLink(v.Snapshot.Env, n.Span.File.Path, n.Entry().Line())
}

// shortPath writes a path from the start folder or the home folder, if it is in one.
func shortPath(env settings.Env, path string) string {
	fromHome, inHome := env.OS.Below(path, env.Home)
	inHome = inHome && env.Home != ""
	if relative, ok := env.OS.Below(path, env.Dir); ok && (!inHome || len(env.Dir) > len(env.Home)) {
		return relative
	}
	if inHome {
		return env.OS.Join("~", fromHome)
	}
	return path
}

// summary writes a value in a few words: a scalar as masked JSON, a list or object by its size.
func summary(value *settings.Value) string {
	switch value.Kind {
	case jsonc.Array:
		return "[" + lint.Count(len(value.Children), "item") + "]"
	case jsonc.Object:
		return "{" + lint.Count(len(value.Children), "key") + "}"
	}
	return jsonc.Marshal(secret.MaskAt(value.Node, value.Plain()))
}

// summaryOfNode is summary for a value as a file has it.
func summaryOfNode(n *jsonc.Node) string {
	return summary(&settings.Value{Kind: n.Kind, Text: n.Text, Node: n, Children: make([]*settings.Value, len(n.Members())+len(n.Elements()))})
}
