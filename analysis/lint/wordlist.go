package lint

import (
	"slices"
	"strings"

	"settings-ls/schema"
)

// IsOneOf reports whether word is among the space-separated words.
func IsOneOf(word, words string) bool { return schema.Words(words).Has(word) }

// IsAmong reports whether text is one of the words, but for letter case and spaces around it.
func IsAmong(text string, words ...string) bool {
	return slices.Contains(words, strings.ToLower(strings.TrimSpace(text)))
}
