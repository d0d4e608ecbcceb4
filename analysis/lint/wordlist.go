package lint

import (
	"slices"
	"strings"
)

// IsOneOf reports whether word is among the space-separated words.
func IsOneOf(word, words string) bool {
	for rest := words; word != ""; {
		before, after, found := strings.Cut(rest, word)
		if !found {
			break
		}
		at := len(words) - len(rest) + len(before)
		if (at == 0 || words[at-1] == ' ') && (after == "" || after[0] == ' ') {
			return !strings.Contains(word, " ")
		}
		rest = after
	}
	return false
}

// IsAmong reports whether text is one of the words, but for letter case and spaces around it.
func IsAmong(text string, words ...string) bool {
	return slices.Contains(words, strings.ToLower(strings.TrimSpace(text)))
}
