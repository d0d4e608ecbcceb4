package display

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable returns text as one line that a terminal shows and does not obey:
// control characters, direction overrides and invalid bytes become escapes.
func Printable(text string) string {
	if !strings.ContainsFunc(text, Unprintable) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if Unprintable(r) && r != utf8.RuneError {
			quoted := strconv.QuoteRuneToASCII(r)
			out.WriteString(quoted[1 : len(quoted)-1])
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Unprintable reports whether a terminal could obey r instead of showing it.
func Unprintable(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Shorten cuts text to at most limit characters, ending it in an ellipsis.
// Mask secrets first: half a secret is no longer recognised.
func Shorten(text string, limit int) string {
	count, cut := 0, 0
	for i := range text {
		if count++; count == limit {
			cut = i
		} else if count > limit {
			return text[:cut] + "…"
		}
	}
	return text
}
