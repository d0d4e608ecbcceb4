package jsonc

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// closingQuotes returns the characters that can end a string opened by c, or "" if c is no quote.
func closingQuotes(c rune) string {
	switch c {
	case '"':
		return `"`
	case '\'':
		return `'`
	case '“', '”', '„':
		return `”“"`
	case '‘', '’':
		return `’‘'`
	}
	return ""
}

func (r *repairer) startsString() bool {
	c, _ := utf8.DecodeRuneInString(r.text[r.pos:])
	return closingQuotes(c) != ""
}

// quoted reads the string that starts at r.pos.
func (r *repairer) quoted(isKey bool) {
	start := r.pos
	quote, size := utf8.DecodeRuneInString(r.text[start:])
	bodyStart := start + size
	bodyEnd, end, cause, faulty := r.endOfString(bodyStart, quote, isKey)
	r.advance(end - start)
	body := r.text[bodyStart:bodyEnd]
	flaw, flawCause := firstFlaw(body)
	if !faulty && flaw < 0 {
		return
	}
	fix := r.patch(start, end, requote(body, quote))
	if faulty {
		r.fault(cause, start, end, cause == UnclosedString, fix)
	} else {
		if cause = flawCause; strings.ContainsAny(body, "\r\n") {
			cause = LineBreakInString
		}
		r.fault(flawCause, bodyStart+flaw, bodyStart+flaw+1, cause == LineBreakInString, fix)
	}
	r.doubtIf(r.hasDoubtfulEnds(body, cause) || hasDoubtfulEscapes(body, quote, cause == UnescapedQuote))
}

// endOfString finds where the content and the whole of a string end, and what is wrong with its quotes.
func (r *repairer) endOfString(bodyStart int, quote rune, isKey bool) (bodyEnd, end int, cause Cause, faulty bool) {
	rest := r.text[bodyStart:]
	closers := closingQuotes(quote)
	i := indexUnescaped(rest, closers)
	if i < 0 {
		i = len(rest)
	} else if rest[i] != '\n' && rest[i] != '\r' {
		return r.closedString(bodyStart, bodyStart+i, quote, isKey)
	}

	line := strings.TrimRight(rest[:i], " \t,")
	if j := strings.LastIndexAny(line, `”“`); quote == '"' && j >= 0 && endsValue(line[j+len("”"):]) {
		return bodyStart + j, bodyStart + j + len("”"), SmartQuotes, true
	}
	if j := strings.LastIndex(line, `\"`); quote == '"' && j >= 0 && endsValue(line[j+2:]) && isWindowsPath(line) {
		return bodyStart + j + 1, bodyStart + j + 2, 0, false // its last backslash is the flaw
	}
	if j := strings.IndexByte(r.ahead(bodyStart+i), '"'); quote == '"' && !isKey && j >= 0 && rest[i+j-1] != '\\' &&
		strings.Trim(rest[i:i+j], blanks+",]}[{") != "" && endsValue(r.ahead(bodyStart+i+j+1)) {
		return bodyStart + i + j, bodyStart + i + j + 1, 0, false // its line break is the flaw
	}
	if !strings.ContainsAny(line, "[{") {
		line = strings.TrimRight(line, " \t,]}")
	}
	return bodyStart + len(line), bodyStart + len(line), UnclosedString, true
}

// closedString decides whether the quote at bodyEnd really ends its string.
func (r *repairer) closedString(bodyStart, bodyEnd int, quote rune, isKey bool) (int, int, Cause, bool) {
	_, size := utf8.DecodeRuneInString(r.text[bodyEnd:])
	end := bodyEnd + size
	switch {
	case quote == '\'':
		return bodyEnd, end, SingleQuotes, true
	case quote != '"':
		return bodyEnd, end, SmartQuotes, true
	case isKey || endsValue(r.text[end:]) || strings.HasPrefix(strings.TrimLeft(r.ahead(end), " \t"), ":") || strings.HasPrefix(r.text[end:], ` "`):
		return bodyEnd, end, 0, false
	case strings.HasPrefix(strings.TrimLeft(r.ahead(end), " \t"), `"`) && isWhole(r.text[bodyStart:bodyEnd]) && r.text[bodyEnd-1] != '=':
		return bodyEnd, end, 0, false // only a comma is missing
	}
	// Text follows the quote. If a later quote ends the value and those between pair up, they are content.
	rest := r.ahead(end)
	for inner, at := 1, 0; ; inner++ {
		i := indexUnescaped(rest[at:], `"`)
		if i < 0 || rest[at+i] != '"' || strings.HasPrefix(rest[at+i+1:], ":") && inner == 1 {
			break
		}
		if at += i + 1; inner%2 == 0 && endsValue(rest[at:]) {
			return end + at - 1, end + at, UnescapedQuote, true
		}
	}
	return bodyEnd, end, 0, false
}

// indexUnescaped returns the offset of the first line break, or of the first
// of chars that no backslash precedes, or -1.
func indexUnescaped(text, chars string) int {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\n', '\r':
			return i
		case '\\':
			if i+1 < len(text) && text[i+1] >= ' ' {
				i++
			}
		case '"', '\'', 0xe2: // the first bytes of all quotes
			if r, _ := utf8.DecodeRuneInString(text[i:]); strings.ContainsRune(chars, r) {
				return i
			}
		}
	}
	return -1
}

// endsValue reports whether text is what can follow a complete value.
func endsValue(text string) bool {
	for i := range len(text) {
		switch text[i] {
		case ' ', '\t':
		case ',', ']', '}', '\r', '\n':
			return true
		default:
			c, _ := utf8.DecodeRuneInString(text[i:])
			return invisible(c) || startsComment(text[i:])
		}
	}
	return true
}

// firstFlaw finds the first thing in a string's content that JSON forbids, or -1.
func firstFlaw(body string) (int, Cause) {
	for i := 0; i < len(body); i++ {
		switch c := body[i]; {
		case c == '\n' || c == '\r':
			return i, LineBreakInString
		case c < ' ':
			return i, ControlCharacter
		case c != '\\':
		case escapeLength(body[i:]) > 0:
			i++
		case isWindowsPath(body):
			return i, WindowsPath
		default:
			return i, BadEscape
		}
	}
	return -1, 0
}

// escapeLength returns the length of the JSON escape that starts text, or 0.
func escapeLength(text string) int {
	if len(text) >= 2 && strings.IndexByte(`"\/bfnrt`, text[1]) >= 0 {
		return 2
	}
	if len(text) >= 6 && text[1] == 'u' {
		if _, err := strconv.ParseUint(text[2:6], 16, 16); err == nil {
			return 6
		}
	}
	return 0
}

func isWindowsPath(body string) bool {
	return strings.Contains(body, `:\`) || strings.Contains(body, `%\`) || strings.HasPrefix(body, `.\`) ||
		strings.Contains(body, ` .\`) || strings.Contains(body, `~\`) || strings.Contains(body, `.claude\`)
}

// requote writes the content of a faulty string as JSON, keeping the escapes that it has.
func requote(body string, quote rune) string {
	// In C:\Users\new the \n is a separator too, although JSON would accept it.
	flaw, cause := firstFlaw(body)
	isPath := flaw >= 0 && cause == WindowsPath
	var out strings.Builder
	out.WriteByte('"')
	for i := 0; i < len(body); i++ {
		switch c := body[i]; {
		case c == '\r' && strings.HasPrefix(body[i+1:], "\n"):
		case c == '"' || c < ' ':
			escaped := Quote(string(rune(c)))
			out.WriteString(escaped[1 : len(escaped)-1])
		case c != '\\':
			out.WriteByte(c)
		case quote == '\'' && strings.HasPrefix(body[i+1:], "'"):
		case escapeLength(body[i:]) == 0 || isPath && body[i+1] != '\\' && body[i+1] != '"':
			out.WriteString(`\\`)
		default:
			out.WriteString(body[i : i+2])
			i++
		}
	}
	out.WriteByte('"')
	return out.String()
}
