package jsonc

import (
	"strings"

	"github.com/tailscale/hujson"

	"settings-ls/analysis/source"
)

// Reparse returns the same as Parse. Most keystrokes stay inside one string of
// a sound text; then only that string is parsed, and the rest of old is reused.
func Reparse(old *Tree, file *source.File) *Tree {
	if old == nil || len(old.Faults) > 0 {
		return Parse(file)
	}
	before, after := old.File.Text, file.Text
	edited := old.Root.At(commonPrefixLength(before, after))
	growth := len(after) - len(before)
	if !edited.Is(String) || edited.Span.End+growth <= edited.Span.Start ||
		!strings.HasSuffix(after, before[edited.Span.End:]) {
		return Parse(file)
	}
	// A clone, or the trees of later edits would keep this whole text alive.
	written := strings.Clone(after[edited.Span.Start : edited.Span.End+growth])
	part := hujson.Literal(written)
	if part.Kind() != '"' || !part.IsValid() {
		return Parse(file)
	}
	_, text := literal(part, written)
	file.TakeLines(old.File, edited.Span.Start)
	m := mover{file, edited, text, growth, make([]Node, old.size)}
	return &Tree{File: file, Root: m.move(old.Root, nil), size: old.size}
}

func commonPrefixLength(a, b string) int {
	const block = 256 // whole strings compare much faster than bytes in a loop
	n, limit := 0, min(len(a), len(b))
	for n+block <= limit && a[n:n+block] == b[n:n+block] {
		n += block
	}
	for n < limit && a[n] == b[n] {
		n++
	}
	return n
}

// A mover copies a tree to a file in which one string has changed.
type mover struct {
	file   *source.File
	edited *Node
	text   string
	growth int
	free   []Node
}

func (m *mover) move(old, parent *Node) *Node {
	n := &m.free[0]
	m.free = m.free[1:]
	n.Kind, n.Text, n.Parent = old.Kind, m.text, parent
	n.Span = m.file.Span(m.shift(old.Span.Start), m.shift(old.Span.End))
	if old != m.edited {
		n.Text, n.Facts = old.Text, old.Facts.Copy()
	}
	if old.Key != nil {
		n.Key = m.move(old.Key, n)
	}
	if old.Children != nil {
		n.Children = make([]*Node, len(old.Children))
		for i, child := range old.Children {
			n.Children[i] = m.move(child, n)
		}
	}
	return n
}

func (m *mover) shift(offset int) int {
	if offset >= m.edited.Span.End {
		return offset + m.growth
	}
	return offset
}
