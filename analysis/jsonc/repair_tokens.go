package jsonc

import (
	"encoding/json"
	"strings"
	"unicode"
	"unicode/utf8"

	"settings-ls/analysis/source"
)

const blanks = " \t\r\n"

// lookAhead bounds every guess that scans forward, which keeps the pass linear.
const lookAhead = 4096

// skipBlank moves past white space and whatever people put between tokens.
func (r *repairer) skipBlank() {
	for r.pos < len(r.text) {
		switch r.text[r.pos] {
		case ' ', '\t', '\r', '\n':
			r.pos++
		case '"', ',', ':', '{', '}', '[', ']':
			return
		default:
			if !r.skipComments() && !r.skipMarkedLine() && !r.skipInvisible() {
				return
			}
		}
	}
}

func startsComment(text string) bool {
	return strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*") || strings.HasPrefix(text, "#")
}

// skipComments moves past the comments that follow each other, as a block that is commented out line by line.
func (r *repairer) skipComments() bool {
	start, first, end := r.pos, len(r.faults), r.pos
	for r.skipComment() {
		end, r.pos = r.pos, len(r.text)-len(strings.TrimLeft(r.text[r.pos:], blanks))
	}
	// A key between another and its value may be the one that the value belongs to.
	hidesKey := strings.HasSuffix(r.text[:r.lastEnd], ":") && strings.Contains(r.text[start:end], `":`)
	if hidesKey || hidesBoundary(r.text[start:end]) {
		r.faults[first].Doubt = r.file.Span(start, end)
	}
	return end > start
}

func (r *repairer) skipComment() bool {
	start := r.pos
	if !startsComment(r.text[start:]) {
		return false
	}
	lostItsEnd := false
	if body, isBlock := strings.CutPrefix(r.text[start:], "/*"); isBlock {
		body, after, closed := strings.Cut(body, "*/")
		r.pos = len(r.text) - len(after)
		lostItsEnd = !closed || nextComment.In(body)
	} else {
		r.pos = r.lineEnd(start)
	}
	r.patch(start, r.pos, "")
	r.fault(Comment, start, r.pos, false, source.Edit{Span: withItsLine(r.file.Span(start, r.pos))})
	r.doubtIf(lostItsEnd)
	return true
}

// skipMarkedLine drops code fences and merge markers. Of a conflict, the first side is read.
func (r *repairer) skipMarkedLine() bool {
	start, rest := r.pos, r.text[r.pos:]
	switch {
	case start > 0 && r.text[start-1] != '\n':
		return false
	case strings.HasPrefix(rest, "```"):
		r.drop(CodeFence, r.lineEnd(start)-start, false)
		return true
	case strings.HasPrefix(rest, "=======") || strings.HasPrefix(rest, "|||||||"):
		if i := strings.Index(rest[:min(len(rest), 16*lookAhead)], "\n>>>>>>>"); i >= 0 {
			r.pos += i + 1
		}
	case !strings.HasPrefix(rest, "<<<<<<<") && !strings.HasPrefix(rest, ">>>>>>>"):
		return false
	}
	r.pos = r.lineEnd(r.pos)
	r.patch(start, r.pos, "")
	if rest[0] == '<' || !r.inConflict {
		r.fault(MergeMarkers, start, r.lineEnd(start), true)
	}
	r.inConflict = true
	return true
}

func invisible(c rune) bool {
	return !strings.ContainsRune(blanks, c) && (unicode.IsSpace(c) || unicode.In(c, unicode.Cc, unicode.Cf))
}

func (r *repairer) skipInvisible() bool {
	start := r.pos
	r.pos = len(r.text) - len(strings.TrimLeftFunc(r.text[start:], invisible))
	if r.pos == start {
		return false
	}
	spaces := strings.Map(func(c rune) rune {
		if unicode.IsSpace(c) {
			return ' '
		}
		return -1
	}, r.text[start:r.pos])
	r.fault(InvisibleCharacter, start, r.pos, false, r.patch(start, r.pos, spaces))
	return true
}

func (r *repairer) skipStray() {
	followsKey := r.text[r.pos] == ':' || r.text[r.pos] == '='
	r.drop(StrayText, 1, true)
	r.doubtIf(followsKey)
}

func (r *repairer) startsValue() bool {
	switch r.text[r.pos] {
	case ',', ':', ';', '=', '}', ']':
		return false
	}
	return true
}

// startsMember reports whether a double-quoted name and a colon come next.
func (r *repairer) startsMember() bool {
	name, quoted := strings.CutPrefix(r.ahead(r.pos), `"`)
	if !quoted {
		return false
	}
	end := indexUnescaped(name, `"`)
	return end >= 0 && !strings.Contains(name[:end], "\n") && strings.HasPrefix(strings.TrimLeft(name[end+1:], " \t"), ":")
}

// word reads a literal, or text that lacks its quotes.
func (r *repairer) word(isKey bool) {
	start := r.pos
	text := r.text[start:]
	text = text[:wordLength(text, isKey)]
	r.advance(len(text))
	if !isKey && json.Valid([]byte(text)) {
		return
	}
	cause, repaired, guess := UnquotedValue, Quote(text), true
	rest, hasClosingQuote := strings.CutPrefix(r.ahead(r.pos), `"`)
	switch lower := strings.ToLower(text); {
	case hasClosingQuote && (isKey && strings.HasPrefix(rest, ":") || !isKey && endsValue(rest)):
		if r.advance(1); isKey {
			cause = UnquotedKey
		}
	case isKey:
		cause, guess = UnquotedKey, !strings.HasPrefix(strings.TrimLeft(r.ahead(r.pos), " "), ":")
	case lower == "true" || lower == "false" || lower == "null":
		cause, repaired, guess = ForeignLiteral, lower, false
	case text == "None" || text == "undefined":
		cause, repaired = ForeignLiteral, "null"
	}
	r.fault(cause, start, r.pos, guess, r.patch(start, r.pos, repaired))
	r.doubtIf(!isWhole(text) || !fitsWithoutQuotes(text))
}

// wordLength measures unquoted text. Spaces and commas belong to it only inside parentheses, as in Bash(npm test).
func wordLength(text string, isKey bool) int {
	depth := 0
	for i, c := range text {
		switch {
		case i == 0:
		case c == '\n' || c == '\r' || c == '"':
			return i
		case c == '(':
			depth++
		case depth > 0:
			if c == ')' {
				depth--
			}
		case strings.ContainsRune(" \t,;{}[]", c) || invisible(c) || isKey && (c == ':' || c == '='):
			return i
		case startsComment(text[i:]) && json.Valid([]byte(text[:min(i, 32)])):
			return i
		}
	}
	return len(text)
}

func (r *repairer) ahead(offset int) string {
	return r.text[offset:min(offset+lookAhead, len(r.text))]
}

func (r *repairer) lineEnd(offset int) int {
	if i := strings.IndexAny(r.text[offset:], "\r\n"); i >= 0 {
		return offset + i
	}
	return len(r.text)
}

func (r *repairer) lastRuneStart() int {
	_, size := utf8.DecodeLastRuneInString(r.text[:r.lastEnd])
	return r.lastEnd - size
}
