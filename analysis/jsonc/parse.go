package jsonc

import (
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"

	"settings-ls/analysis/source"
)

// MaxDepth is the deepest nesting that is parsed. hujson recurses, and would
// overflow its stack on a file of brackets.
const MaxDepth = 256

// MaxNodes bounds memory: 2 MiB of "0," are a million values, while 2 MiB of real rules are about 50,000.
const MaxNodes = 200_000

// A Tree is what a file says, or would say with its faults repaired.
type Tree struct {
	File *source.File
	// Root is nil if the text holds no value, or is past MaxDepth or MaxNodes.
	Root *Node
	// Faults is empty exactly when the text is strict JSON or blank.
	Faults []Fault

	size int // the number of nodes
}

// Parse parses any text.
func Parse(file *source.File) *Tree {
	r := repair(file)
	tree := &Tree{File: file, Faults: r.faults, size: r.nodes}
	if r.refusal != nil {
		return tree
	}
	source.SortEdits(r.patches)
	if r.nodes > 0 {
		tree.Root = r.build()
	}
	if len(tree.Faults) > 0 {
		tree.withholdFixes(r.patches)
	}
	return tree
}

func (r *repairer) build() *Node {
	file := r.file
	text := source.Apply(file.Text, r.patches)
	value, err := hujson.Parse([]byte(text))
	if err != nil {
		panic("jsonc: the repair pass left invalid JSON") // hujson's error would quote the file
	}
	b := builder{file: file, text: text, offsets: newOffsetMap(r.patches), free: make([]Node, r.nodes)}
	return b.build(&value, nil)
}

// A builder converts hujson's tree of the repaired text to nodes with spans in the original.
type builder struct {
	file    *source.File
	text    string
	offsets offsetMap
	free    []Node // all nodes come from one allocation
}

func (b *builder) build(value *hujson.Value, parent *Node) *Node {
	n := &b.free[0]
	b.free = b.free[1:]
	n.Parent = parent
	n.Span = b.file.Span(b.offsets.start(value.StartOffset), b.offsets.end(value.EndOffset))
	switch v := value.Value.(type) {
	case *hujson.Object:
		n.Kind, n.Children = Object, make([]*Node, len(v.Members))
		for i := range v.Members {
			member := b.build(&v.Members[i].Value, n)
			member.Key = b.build(&v.Members[i].Name, member)
			n.Children[i] = member
		}
	case *hujson.Array:
		n.Kind, n.Children = Array, make([]*Node, len(v.Elements))
		for i := range v.Elements {
			n.Children[i] = b.build(&v.Elements[i], n)
		}
	case hujson.Literal:
		n.Kind, n.Text = literal(v, b.text[value.StartOffset:value.EndOffset])
		if n.Span.End <= n.Span.Start && n.Kind == Null {
			n.Kind, n.Text = Missing, ""
		}
	}
	n.Span.Start = min(n.Span.Start, n.Span.End)
	return n
}

func literal(v hujson.Literal, text string) (Kind, string) {
	switch v.Kind() {
	case 'n':
		return Null, text
	case 't', 'f':
		return Bool, text
	case '0':
		return Number, text
	}
	if !utf8.ValidString(text) {
		// As in JavaScript, and unlike in Go, a cut-off sequence becomes one U+FFFD (syntax/cut-off-utf8).
		text, _ = unicode.UTF8.NewDecoder().String(text)
	}
	if strings.IndexByte(text, '\\') < 0 {
		return String, text[1 : len(text)-1]
	}
	return String, hujson.Literal(text).String()
}

// An offsetMap takes offsets in the repaired text back to the original.
type offsetMap []movedPatch

// A movedPatch is a patch's span in the original text and in the repaired one.
type movedPatch struct{ oldStart, oldEnd, newStart, newEnd int }

func newOffsetMap(patches []source.Edit) offsetMap {
	m := make(offsetMap, len(patches))
	shift := 0
	for i, patch := range patches {
		start := patch.Span.Start + shift
		m[i] = movedPatch{patch.Span.Start, patch.Span.End, start, start + len(patch.Text)}
		shift = m[i].newEnd - m[i].oldEnd
	}
	return m
}

// start maps the offset at which a value starts: after any text deleted there.
func (m offsetMap) start(offset int) int {
	i := sort.Search(len(m), func(i int) bool { return m[i].newStart > offset }) - 1
	switch {
	case i < 0:
		return offset
	case offset < m[i].newEnd:
		return m[i].oldStart
	}
	return m[i].oldEnd + offset - m[i].newEnd
}

// end maps the offset at which a value ends: before any text deleted there.
func (m offsetMap) end(offset int) int {
	i := sort.Search(len(m), func(i int) bool { return m[i].newStart >= offset }) - 1
	if i < 0 {
		return offset
	}
	return m[i].oldEnd + max(offset-m[i].newEnd, 0)
}
