package script

import (
	"slices"
	"strings"

	"settings-ls/analysis/shell"
)

// A token is a piece of Python or JavaScript. The Text of a string is its
// content, with holes, and that of a group is its opening bracket.
type token struct {
	shell.Excerpt
	kind  tokenKind
	inner []token
	// indent is the column of a token that starts a line, and otherwise -1.
	indent int
}

type tokenKind uint8

const (
	nameToken tokenKind = iota // or a number
	stringToken
	markToken
	groupToken
)

func (t token) is(texts ...string) bool {
	return t.kind != stringToken && slices.Contains(texts, t.Text)
}

// at returns a token, or one that is nothing beyond either end.
func at(tokens []token, i int) token {
	if i < 0 || i >= len(tokens) {
		return token{kind: markToken}
	}
	return tokens[i]
}

func indexOf(tokens []token, texts ...string) int {
	return slices.IndexFunc(tokens, func(t token) bool { return t.is(texts...) })
}

// split returns the runs between separators, without empty ones.
func split(tokens []token, separators ...string) (parts [][]token) {
	for len(tokens) > 0 {
		end := indexOf(tokens, separators...)
		if end < 0 {
			return append(parts, tokens)
		}
		if end > 0 {
			parts = append(parts, tokens[:end])
		}
		tokens = tokens[end+1:]
	}
	return parts
}

type tokenizer struct {
	text           string
	offset         int
	python, failed bool
}

// tokenize reports false if brackets or quotes do not match.
func tokenize(text string, python bool) ([]token, bool) {
	t := &tokenizer{text: text, python: python}
	tokens := t.until(0, 0)
	return tokens, !t.failed
}

func (t *tokenizer) until(closer byte, depth int) (tokens []token) {
	for lineStart := t.offset; t.offset < len(t.text) && !t.failed; {
		start, rest := t.offset, t.text[t.offset:]
		next := token{kind: markToken, indent: -1}
		switch c := rest[0]; {
		case c == '\n':
			t.offset++
			lineStart = t.offset
			continue
		case c == ' ', c == '\t', c == '\r':
			t.offset++
			continue
		case c == '\\':
			t.skipPast("\n")
			continue
		case c == '#' && (t.python || start == 0), !t.python && strings.HasPrefix(rest, "//"):
			t.skipPast("\n")
			lineStart = t.offset
			continue
		case !t.python && strings.HasPrefix(rest, "/*"):
			t.skipPast("*/")
			continue
		case c == closer && depth > 0:
			t.offset++
			return tokens
		case strings.IndexByte(")]}", c) >= 0, depth > maxDepth:
			t.failed = true
		case strings.IndexByte("([{", c) >= 0:
			t.offset++
			next.kind, next.Text, next.inner = groupToken, rest[:1], t.until(")]}"[strings.IndexByte("([{", c)], depth+1)
		case c == '"', c == '\'', c == '`':
			next.kind, next.Text = stringToken, t.quoted(c == '`', depth)
		case c == '/' && !t.python && expectsOperand(at(tokens, len(tokens)-1)):
			next.kind, next.Text = stringToken, hole
			t.skipExpression()
		case isNameByte(c):
			for t.offset < len(t.text) && isNameByte(t.text[t.offset]) {
				t.offset++
			}
			next.kind, next.Text = nameToken, t.text[start:t.offset]
			if after := t.text[t.offset:]; t.python && len(next.Text) <= 2 && strings.Trim(next.Text, "fFrRbu") == "" && strings.IndexAny(after[:min(1, len(after))], `"'`) == 0 {
				next.kind, next.Text = stringToken, t.quoted(strings.ContainsAny(next.Text, "fF"), depth)
			}
		default:
			t.offset++
			for _, mark := range []string{"===", "!==", "...", "==", "!=", "<=", ">=", "=>", "+=", "&&", "||", "??", "?.", "++", "--"} {
				if strings.HasPrefix(rest, mark) {
					t.offset = start + len(mark)
					break
				}
			}
			next.Text = t.text[start:t.offset]
		}
		if next.Start, next.End = start, t.offset; lineStart >= 0 {
			next.indent, lineStart = start-lineStart, -1
		}
		tokens = append(tokens, next)
	}
	t.failed = t.failed || depth > 0
	return tokens
}

func isNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c == '$' || c >= 0x80
}

func expectsOperand(previous token) bool {
	return previous.kind == markToken && !previous.is("++", "--") || previous.is("return")
}

func (t *tokenizer) skipPast(end string) {
	_, rest, _ := strings.Cut(t.text[t.offset:], end)
	t.offset = len(t.text) - len(rest)
}

// skipExpression passes a regular expression of JavaScript.
func (t *tokenizer) skipExpression() {
	inClass := false
	for t.offset++; t.offset < len(t.text) && t.text[t.offset] != '\n'; t.offset++ {
		switch c := t.text[t.offset]; {
		case c == '\\':
			t.offset++
		case c == '[', c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			t.offset++
			return
		}
	}
	t.offset, t.failed = len(t.text), true
}

// quoted returns the content of a string.
func (t *tokenizer) quoted(interpolates bool, depth int) string {
	quote := t.text[t.offset : t.offset+1]
	if triple := strings.Repeat(quote, 3); t.python && strings.HasPrefix(t.text[t.offset:], triple) {
		quote = triple
	}
	var content strings.Builder
	for t.offset += len(quote); t.offset < len(t.text) && !t.failed; {
		switch rest := t.text[t.offset:]; {
		case strings.HasPrefix(rest, quote):
			t.offset += len(quote)
			return content.String()
		case len(rest) > 1 && (rest[0] == '\\' || interpolates && t.python && (rest[:2] == "{{" || rest[:2] == "}}")):
			content.WriteString(strings.Replace(rest[1:2], "n", "\n", 1))
			t.offset += 2
		case interpolates && (t.python && rest[0] == '{' || !t.python && strings.HasPrefix(rest, "${")):
			t.skipPast("{")
			t.until('}', depth+1)
			content.WriteString(hole)
		default:
			content.WriteByte(rest[0])
			t.offset++
		}
	}
	t.failed = true
	return ""
}
