package display

import (
	"strings"

	"settings-ls/analysis/secret"
)

// longestQuote is the most characters of the user's text that are shown in one piece.
const longestQuote = 120

// Quotable returns the user's text masked, shortened and on one line.
func Quotable(text string) string {
	return Printable(Shorten(secret.Mask(text), longestQuote))
}

// MarkdownQuote writes the user's text as a code span: masked, shortened and on one line.
func MarkdownQuote(text string) string { return MarkdownVerbatim(Quotable(text)) }

// MarkdownVerbatim writes one line as a code span, which nothing in it can end. It masks nothing.
func MarkdownVerbatim(text string) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if fence != "`" || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// MarkdownText writes a sentence that may hold the user's words so that none of it is markup or a link.
func MarkdownText(text string) string {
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
