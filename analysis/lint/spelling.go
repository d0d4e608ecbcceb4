package lint

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// Closest returns the candidate that word is likely a misspelling of, or "".
func Closest(word string, candidates []string) string {
	best, limit := "", min(len(word)/4, 3)
	word = strings.ToLower(word)
	for _, candidate := range candidates {
		if max(len(word)-len(candidate), len(candidate)-len(word)) > limit {
			continue
		}
		if distance := TypoDistance(word, strings.ToLower(candidate)); distance <= limit {
			best, limit = candidate, distance-1
		}
	}
	return best
}

// TypoDistance is the edit distance, except that two swapped neighbors are one slip.
func TypoDistance(a, b string) int {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			if a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
				return 1
			}
			break
		}
	}
	return levenshtein.ComputeDistance(a, b)
}

// NameMeant is closest, but overlooks any number of separators: pre_tool_use.
func NameMeant(word string, candidates []string) string {
	squeezed := Squeeze(word)
	if i := slices.IndexFunc(candidates, func(candidate string) bool { return Squeeze(candidate) == squeezed }); i >= 0 {
		return candidates[i]
	}
	return Closest(word, candidates)
}

// Squeeze drops what people vary in a name: letter case and separators.
func Squeeze(word string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}, word)
}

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
