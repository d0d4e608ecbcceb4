// Package display decides how any value is shown: quoted, masked, shortened and safe to print.
package display

import (
	"strconv"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/secret"
	"settings-ls/schema"
)

// Code quotes the user's text in a message: masked, shortened and on one line.
func Code(text string) string {
	return "`" + Printable(Shorten(secret.Mask(text), 80)) + "`"
}

// CodeOf is Code for a value, which may be secret by its name alone.
func CodeOf(n *jsonc.Node) string {
	value := secret.MaskAt(n, n.Value())
	if text, ok := value.(string); ok && text != "" {
		return Code(text)
	}
	return Code(jsonc.Marshal(value))
}

// Count writes "1 hook" or "2 hooks".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Join writes "a, b and c" with the given conjunction.
func Join(items []string, conjunction string) string { return schema.Enumerate(items, conjunction) }

// CodeList quotes each text as Code does, and joins them as Join does.
func CodeList(texts []string, conjunction string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = Code(text)
	}
	return Join(quoted, conjunction)
}

// Capitalize starts our own words with a capital.
func Capitalize(words string) string { return strings.ToUpper(words[:1]) + words[1:] }
