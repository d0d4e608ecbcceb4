package secret

import (
	"strings"

	"settings-ls/analysis/lazy"
)

// valueExtent returns the bounds of the shell word, quoted text or bracketed list at start, without quotes.
func valueExtent(text string, start int) (from, to int) {
	if quote := quoteAt(text, start); quote != "" {
		return start + len(quote), quotedEnd(text, start+len(quote), quote)
	}
	if nested := nestedValue().FindString(window(text, start)); nested != "" {
		return start, start + len(nested)
	}
	return start, wordEnd(text, start)
}

var (
	nestedValue = lazy.Compile(`^(\{[\s/]*\\*["'][^}]*\}|\[[\s/]*\\*["'][^\]]*\])`)
	// A command that computes part of a value stays visible, as a reviewer must see what runs.
	substitution = lazy.Compile("^(\\$\\(|`)(<|[a-z./~$][a-z\\d./_$A-Z-]* .*[)`])")
	// Another command or parameter follows the operator, and not more of a password.
	nextClause = lazy.Compile(`^[;&|]+([a-z./_~$-]*([\s"'\\)\x00]|$)|[\w.\[\]-]+( \w+)?=)`)
)

// window returns the text from an offset, as far as a pattern may look.
func window(text string, from int) string { return text[from:min(from+longestShown, len(text))] }

func startsCommand(text string, i int) bool {
	if text[i] != '$' && text[i] != '`' {
		return false
	}
	command := substitution().FindString(window(text, i))
	program, _, _ := strings.Cut(command, " ")
	return command != "" && !hasRandomWord(program)
}

// quoteAt returns the quote at an offset with the backslashes that escape it, or "".
func quoteAt(text string, start int) string {
	i := skipWhile(text, start, func(c byte) bool { return c == '\\' })
	if i < len(text) && isQuoteByte(text[i]) {
		return text[start : i+1]
	}
	return ""
}

// quoteBefore is quoteAt for a quote that ends at the offset.
func quoteBefore(text string, end int) string {
	if end == 0 || text[end-1] == '\\' || !isQuoteByte(text[end-1]) {
		return ""
	}
	return text[len(strings.TrimRight(text[:end-1], `\`)):end]
}

// quotedEnd finds the quote that ends a value. One in the middle of a word does not, and the end of
// the line does, as a JSON string may lack its quote.
func quotedEnd(text string, start int, quote string) int {
	for i := start; i < len(text); i++ {
		if (text[i] == '\n' || text[i] == '\r') && quote != "'" || startsCommand(text, i) {
			return i
		}
		// Each level of quoting doubles the backslashes of the one inside.
		if q := quoteBefore(text, i+1); q != "" && text[i] == quote[len(quote)-1] && len(q)%(2*len(quote)) == len(quote) && endsWord(text, i) {
			return max(i+1-len(quote), start)
		}
	}
	return len(text)
}

// endsWord reports whether nothing of a word follows the quotes at an offset.
func endsWord(text string, i int) bool {
	rest := window(text, i)
	rest = rest[skipWhile(rest, 0, isQuoteByte):]
	if rest == "" || rest[0] <= ' ' {
		return true
	}
	return (strings.IndexByte(",;)}]&|:>", rest[0]) >= 0 || rest[0] == '$' && leadingReference.In(rest)) &&
		!hasRandomWord(rest[:skipWhile(rest, 1, isWordByte)])
}

// wordEnd finds the end of an unquoted value, before the punctuation of the rule or JSON around it.
func wordEnd(text string, start int) int {
	if start == len(text) || startsCommand(text, start) {
		return start
	}
	start += len(leadingReference().FindString(window(text, start)))
	end := start
	for ; end < len(text) && text[end] > ' ' && !startsCommand(text, end); end++ {
		c := text[end]
		if c == '\\' && quoteAt(text, end) == "" { // it escapes a blank or an operator
			end = min(skipWhile(text, end, func(c byte) bool { return c == '\\' }), len(text)-1)
		} else if isQuoteByte(c) && (endsWord(text, end) || strings.HasSuffix(text[:end], ",")) || strings.IndexByte(";&|", c) >= 0 && nextClause.In(window(text, end)) {
			break
		}
	}
	return start + len(strings.TrimSuffix(strings.TrimRight(text[start:end], ",})"), ":*"))
}

func skipWhile(text string, i int, in func(byte) bool) int {
	for i < len(text) && in(text[i]) {
		i++
	}
	return i
}

var wordBytes = func() (table [256]bool) {
	for c := range byte(128) {
		table[c] = isLetter(c) || isDigit(c) || c == '_' || c == '-'
	}
	return table
}()

// argumentQuote encloses an element of an argument list. No command line can hold it.
const argumentQuote = "\x00"

func isWordByte(c byte) bool  { return wordBytes[c] }
func isLetter(c byte) bool    { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isUpper(c byte) bool     { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool     { return '0' <= c && c <= '9' }
func isBlank(c byte) bool     { return c == ' ' || c == '\t' }
func isQuoteByte(c byte) bool { return c == '"' || c == '\'' || c == '\\' || c == argumentQuote[0] }
