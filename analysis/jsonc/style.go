package jsonc

import (
	"strings"
	"unicode/utf8"
)

// A Style is the notation that a string is written in.
type Style uint8

// The styles. This package's edits are for JSON alone.
const (
	JSON     Style = iota
	YAMLBare       // plain, or a block
	YAMLSingleQuoted
	YAMLDoubleQuoted
)

const yamlSpace = " \t\r\n"

// yamlOffsets is offsets for YAML, where folding and indentation only ever take white space away.
func (n *Node) yamlOffsets(yield func(int, int) bool) {
	raw := n.Span.Text()
	escapes := n.Style == YAMLDoubleQuoted
	if n.Style != YAMLBare {
		raw = strings.TrimPrefix(raw, [...]string{YAMLSingleQuoted: `'`, YAMLDoubleQuoted: `"`}[n.Style])
	}
	for i, r := range n.Text {
		for escapes && (strings.HasPrefix(raw, "\\\n") || strings.HasPrefix(raw, "\\\r")) {
			raw = strings.TrimLeft(raw[1:], yamlSpace)
		}
		isSpace := strings.ContainsRune(yamlSpace, r)
		if !isSpace {
			raw = strings.TrimLeft(raw, yamlSpace)
		}
		if !yield(i, n.Span.End-len(raw)) {
			return
		}
		written, size := utf8.DecodeRuneInString(raw)
		switch {
		case escapes && r > 0xffff && strings.HasPrefix(raw, `\u`):
			size = len(`\ud83d\ude00`)
		case escapes && written == '\\' && len(raw) > 1:
			size = [...]int{len(`\n`), len(`\xe9`), len(`\u00e9`), len(`\U0001f600`)}[strings.IndexByte("xuU", raw[1])+1]
		case n.Style == YAMLSingleQuoted && r == '\'':
			size = len(`''`)
		case isSpace && !strings.ContainsRune(yamlSpace, written):
			size = 0
		}
		raw = raw[min(size, len(raw)):]
	}
	yield(len(n.Text), n.Span.End-len(raw))
}
