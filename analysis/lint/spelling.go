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

// TypoDistance is the edit distance, except that two swapped letters are one slip.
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

// NameMeant is Closest, but overlooks any number of separators: pre_tool_use.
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
