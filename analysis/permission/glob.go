package permission

import "strings"

// A glob is text in which "*" stands for any run of characters. A star that
// stands for itself is stored as literalStar, so plain text is a glob too, and
// one function answers both "does it match?" and "does it contain?".
type glob string

// literalStar cannot occur in valid UTF-8.
const literalStar = "\xff"

// literal returns the glob that matches only text.
func literal(text string) glob { return glob(strings.ReplaceAll(text, "*", literalStar)) }

// fill returns text that g matches, with each wildcard replaced by filler.
func (g glob) fill(filler string) string {
	return strings.ReplaceAll(strings.ReplaceAll(string(g), "*", filler), literalStar, "*")
}

func (g glob) isLiteral() bool { return strings.IndexByte(string(g), '*') < 0 }

// endsApartFrom reports whether the last characters show that no text matches both globs.
func (g glob) endsApartFrom(other glob) bool {
	if g == "" || other == "" {
		return false
	}
	a, b := g[len(g)-1], other[len(other)-1]
	return a != b && a != '*' && b != '*'
}

// ends returns what stands before the first wildcard and after the last. There must be one.
func (g glob) ends() (start, end string) {
	text := string(g)
	return text[:strings.IndexByte(text, '*')], text[strings.LastIndexByte(text, '*')+1:]
}

// contains reports whether g matches everything that other matches. Only a
// wildcard can absorb a wildcard, and taking the leftmost place for each piece
// never loses a match, so there is no backtracking.
func (g glob) contains(other glob) bool {
	piece, rest, wild := strings.Cut(string(g), "*")
	if !wild {
		return g == other
	}
	text, ok := strings.CutPrefix(string(other), piece)
	for ok {
		if piece, rest, wild = strings.Cut(rest, "*"); !wild {
			return strings.HasSuffix(text, piece)
		}
		_, text, ok = strings.Cut(text, piece)
	}
	return false
}

// MatchesStars reports whether text fits a pattern in which "*" stands for any run of characters.
func MatchesStars(pattern, text string) bool { return glob(pattern).contains(literal(text)) }
