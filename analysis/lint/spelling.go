package lint

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Closest returns the candidate that word is likely a misspelling of, or "".
func Closest(word string, candidates []string) string {
	best, limit := "", min(len(word)/4, 3)
	word = strings.ToLower(word)
	for _, candidate := range candidates {
		if !MayBeNear(word, candidate, limit) {
			continue
		}
		if distance := TypoDistance(word, strings.ToLower(candidate)); distance <= limit {
			best, limit = candidate, distance-1
		}
	}
	return best
}

// MayBeNear rules out, at little cost, most words that are more than limit slips apart in any letter case.
func MayBeNear(a, b string, limit int) bool {
	if max(len(a)-len(b), len(b)-len(a)) > limit {
		return false
	}
	inA, inB := lettersOf(a), lettersOf(b)
	return max(bits.OnesCount32(inA&^inB), bits.OnesCount32(inB&^inA)) <= limit
}

// lettersOf has a bit for each ASCII character that Squeeze keeps. A letter has the same one in either case.
func lettersOf(word string) (letters uint32) {
	for _, c := range []byte(word) {
		if c < utf8.RuneSelf && !isSeparator(rune(c)) {
			letters |= 1 << (c % 32)
		}
	}
	return letters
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
	letters := lettersOf(word)
	if i := slices.IndexFunc(candidates, func(candidate string) bool {
		return lettersOf(candidate) == letters && Squeeze(candidate) == Squeeze(word)
	}); i >= 0 {
		return candidates[i]
	}
	return Closest(word, candidates)
}

// Squeeze drops what people vary in a name: letter case and separators.
func Squeeze(word string) string {
	return strings.Map(func(r rune) rune {
		if isSeparator(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, word)
}

func isSeparator(r rune) bool { return r == '_' || r == '-' || r == ' ' }
