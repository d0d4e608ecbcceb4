package permission

import (
	"slices"
	"strings"
)

// A gram is four bytes of one word, which is padded with a space at each end.
// A word of one letter makes a gram of three bytes.
type gram uint32

func (g gram) hash() uint32 { return uint32(g) * 0x9E3779B1 }

// terms are what the literal text of a pattern, or a call, is made of. If a
// pattern matches a call or covers another pattern, the other has all its grams.
type terms struct {
	text  string
	grams []gram
	// signature has a bit for each gram, to rule out most pairs with one comparison.
	signature uint64
	// word is the longest run of literal text, for patterns too short to have grams.
	word string
}

var unquoting = strings.NewReplacer("\\\n", " ", `"`, "", `'`, "", `\`, "")

// termsOf splits text into words wherever a command could be cut or unwrapped, and drops quotes.
func termsOf(text string) terms {
	t := terms{text: text, grams: make([]gram, 0, len(text))}
	if strings.ContainsAny(text, `"'\`) {
		t.text = unquoting.Replace(text)
	}
	window, filled, start := gram(' '), 1, 0
	for i := 0; i <= len(t.text); i++ {
		c := byte(' ')
		if i < len(t.text) && !isSeparator(t.text[i]) {
			c = t.text[i]
		}
		window, filled = window<<8|gram(c), filled+1
		if oneLetter := filled == 3 && c == ' ' && byte(window>>16) == ' '; oneLetter || filled >= 4 && c != '*' {
			g := window & (1<<(8*min(filled, 4)) - 1)
			t.grams = append(t.grams, g)
			t.signature |= 1 << (g.hash() >> 26)
		}
		if c != ' ' && c != '*' {
			continue
		}
		if i-start > len(t.word) {
			t.word = t.text[start:i]
		}
		filled, start = 0, i+1
		if c == ' ' {
			filled = 1
		}
	}
	return t
}

// among reports whether a and b together have t's grams. Of a long text it tries only the last few.
func (t *terms) among(a, b *terms) bool {
	if t == a { // only for speed: every rule finds itself
		return true
	}
	for _, g := range slices.Backward(t.grams[max(0, len(t.grams)-32):]) {
		if !slices.Contains(a.grams, g) && !slices.Contains(b.grams, g) {
			return false
		}
	}
	return true
}

func isSeparator(c byte) bool {
	switch c {
	case ' ', '\t', '\n', '\r', '/', ';', '&', '|', '(', ')', '<', '>', '`':
		return true
	}
	return false
}

// indexTerms returns the terms of a compiled pattern.
func (p *Pattern) indexTerms(builtIn bool) terms {
	switch {
	case p.Dead():
		return terms{}
	case !builtIn && p.Kind == Parameter:
		return termsOf(p.Tool)
	case !builtIn && (strings.HasPrefix(p.Tool, mcpPrefix) || p.glob.isLiteral()):
		return termsOf(string(p.glob))
	case p.Kind == Command || p.Kind == Named:
		return termsOf(string(p.glob))
	case p.Kind == Path || p.Kind == Domain:
		var buffer [96]byte
		text := buffer[:0]
		for _, s := range p.segments {
			text = append(append(text, s.glob...), '/')
		}
		return termsOf(string(text))
	}
	return terms{}
}
