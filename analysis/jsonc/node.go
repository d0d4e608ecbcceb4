// Package jsonc turns any text into a JSON tree with offsets, names each way
// in which the text is not strict JSON, and builds layout-preserving edits.
package jsonc

import (
	"iter"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"settings-ls/analysis/lazy"
	"settings-ls/analysis/source"
)

// A Kind is the type of a JSON value.
type Kind uint8

// The kinds of node.
const (
	Missing Kind = iota // a member whose value is not typed yet
	Null
	Bool
	Number
	String
	Array
	Object
)

func (k Kind) String() string {
	return [...]string{"nothing", "null", "boolean", "number", "string", "array", "object"}[k]
}

// A Node is an immutable JSON value or member name. Its methods that look
// things up accept a nil node, so that lookups chain.
type Node struct {
	Kind  Kind
	Style Style
	// Facts is where package secret remembers what follows from Text alone. Reparse keeps it.
	Facts lazy.Facts
	// Text is a string's decoded content, or another scalar's literal.
	Text string
	// Span covers the value, with its quotes or brackets.
	Span source.Span
	// Key is the member's name, if Parent is an object. A key's own Parent is
	// the value that it names.
	Key    *Node
	Parent *Node
	// Children are the elements or member values in order, duplicates included.
	Children []*Node
}

// Is reports whether n exists and is of the given kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Name returns the name of the member whose value is n, or "".
func (n *Node) Name() string {
	if n == nil || n.Key == nil {
		return ""
	}
	return n.Key.Text
}

// Str returns the content of a string, and "" for any other node.
func (n *Node) Str() string {
	if !n.Is(String) {
		return ""
	}
	return n.Text
}

// Float returns the value of a number, infinite if it overflows, and 0 for any other node.
func (n *Node) Float() float64 {
	if !n.Is(Number) {
		return 0
	}
	value, _ := strconv.ParseFloat(n.Text, 64)
	return value
}

// IsKey reports whether n is a member's name.
func (n *Node) IsKey() bool { return n != nil && n.Parent != nil && n.Parent.Key == n }

// Get follows member names down from n. Of duplicate names the last wins, as in JavaScript.
func (n *Node) Get(names ...string) *Node {
	for _, name := range names {
		if !n.Is(Object) {
			return nil
		}
		members := n.Children
		n = nil
		for _, member := range slices.Backward(members) {
			if member.Key.Text == name {
				n = member
				break
			}
		}
	}
	return n
}

// Elements returns an array's elements, and nil for any other node.
func (n *Node) Elements() []*Node {
	if !n.Is(Array) {
		return nil
	}
	return n.Children
}

// Members returns an object's member values without those that a later
// duplicate replaces, and nil for any other node.
func (n *Node) Members() []*Node {
	if !n.Is(Object) {
		return nil
	}
	if len(n.Children) <= 16 && !slices.ContainsFunc(n.Children, func(member *Node) bool { return n.Get(member.Key.Text) != member }) {
		return n.Children // faster than the map
	}
	last := make(map[string]*Node, len(n.Children))
	for _, member := range n.Children {
		last[member.Key.Text] = member
	}
	if len(last) == len(n.Children) {
		return n.Children
	}
	return slices.DeleteFunc(slices.Clone(n.Children), func(member *Node) bool { return last[member.Key.Text] != member })
}

// Index returns the place of a value among its parent's children.
func (n *Node) Index() int {
	siblings := n.Parent.Children
	i := sort.Search(len(siblings), func(i int) bool { return siblings[i].Span.Start >= n.Span.Start })
	if n.Style != JSON && (i == len(siblings) || siblings[i] != n) { // aliases and merges are out of the order of the text
		return max(slices.Index(siblings, n), 0)
	}
	return i
}

// Path returns the member names and decimal indexes that lead from the root to n.
func (n *Node) Path() []string {
	var path []string
	for ; n != nil && n.Parent != nil; n = n.Parent {
		if n.Key != nil {
			path = append(path, n.Key.Text)
		} else if !n.IsKey() {
			path = append(path, strconv.Itoa(n.Index()))
		}
	}
	slices.Reverse(path)
	return path
}

// DottedPath returns n's path as people write it: hooks.Stop[0].matcher.
func (n *Node) DottedPath() string {
	switch {
	case n == nil || n.Parent == nil:
		return ""
	case n.IsKey():
		return n.Parent.DottedPath()
	case n.Key == nil:
		return n.Parent.DottedPath() + "[" + strconv.Itoa(n.Index()) + "]"
	case n.Parent.Parent == nil:
		return n.Key.Text
	}
	return n.Parent.DottedPath() + "." + n.Key.Text
}

// Entry returns the span of n together with its member name, if it has one.
func (n *Node) Entry() source.Span {
	span := n.Span
	if n.Key != nil {
		span.Start = n.Key.Span.Start
	}
	return span
}

// Value returns n as encoding/json would decode it. Members without a value are left out.
func (n *Node) Value() any {
	if n == nil {
		return nil
	}
	switch n.Kind {
	case Bool:
		return n.Text == "true"
	case Number:
		return n.Float()
	case String:
		return n.Text
	case Array:
		elements := make([]any, len(n.Children))
		for i, element := range n.Children {
			elements[i] = element.Value()
		}
		return elements
	case Object:
		members := make(map[string]any, len(n.Children))
		for _, member := range n.Children {
			if member.Kind != Missing {
				members[member.Key.Text] = member.Value()
			}
		}
		return members
	}
	return nil
}

// At returns the innermost value or member name that a cursor at offset
// touches. Between a name and its value, that is the enclosing object.
func (n *Node) At(offset int) *Node {
	if n == nil || !n.Span.Contains(offset) {
		return nil
	}
	i := sort.Search(len(n.Children), func(i int) bool { return n.Children[i].Span.End >= offset })
	if i < len(n.Children) {
		child := n.Children[i]
		if child.Key != nil && child.Key.Span.Contains(offset) {
			return child.Key
		}
		if inner := child.At(offset); inner != nil {
			return inner
		}
	}
	return n
}

// Walk yields n and every value under it, in the order of the text.
func (n *Node) Walk() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if n != nil {
			n.walk(yield)
		}
	}
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, child := range n.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// SubSpan returns where n.Text[start:end] of a string is written, escapes included.
func (n *Node) SubSpan(start, end int) source.Span {
	return n.SubSpans([][2]int{{start, end}})[0]
}

// SubSpans is SubSpan for parts that are in order and do not overlap, in one walk along the string.
func (n *Node) SubSpans(parts [][2]int) []source.Span {
	spans := make([]source.Span, 0, len(parts))
	span := source.Span{File: n.Span.File, Start: n.Span.End, End: n.Span.End}
	for inText, inFile := range n.offsets() {
		span.End = inFile
		for len(spans) < len(parts) {
			part := parts[len(spans)]
			if inText <= part[0] {
				span.Start = inFile
			}
			if inText < part[1] {
				break
			}
			spans = append(spans, span)
		}
		if len(spans) == len(parts) {
			break
		}
	}
	return append(spans, slices.Repeat([]source.Span{span}, len(parts)-len(spans))...)
}

// TextOffset converts an offset in the file to one in a string's Text.
func (n *Node) TextOffset(offset int) int {
	for inText, inFile := range n.offsets() {
		if inFile >= offset {
			return inText
		}
	}
	return len(n.Text)
}

// offsets yields, for each character of a string and for its end, the offsets in Text and in the file.
func (n *Node) offsets() iter.Seq2[int, int] {
	if n.Style != JSON {
		return n.yamlOffsets
	}
	return func(yield func(int, int) bool) {
		raw := n.Span.Text()
		if quote, size := utf8.DecodeRuneInString(raw); closingQuotes(quote) != "" {
			raw = raw[size:]
		}
		for i, r := range n.Text {
			if !yield(i, n.Span.End-len(raw)) {
				return
			}
			_, size := utf8.DecodeRuneInString(raw)
			switch {
			case !strings.HasPrefix(raw, `\`) || r == '\\' && !strings.HasPrefix(raw, `\\`) && !strings.HasPrefix(strings.ToLower(raw[:min(6, len(raw))]), `\u005c`):
			case !strings.HasPrefix(raw, `\u`):
				size = len(`\n`)
			case r > 0xffff:
				size = len(`\ud83d\ude00`)
			default:
				size = len(`\u00e9`)
			}
			raw = raw[min(size, len(raw)):]
		}
		yield(len(n.Text), n.Span.End-len(raw))
	}
}
