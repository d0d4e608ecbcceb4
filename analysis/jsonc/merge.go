package jsonc

import (
	"slices"
	"strings"

	"settings-ls/analysis/source"
)

// Merge folds earlier values, in the order of the text, into last and removes them: arrays
// are joined and objects merged. It returns nil if a value would replace a different one.
func Merge(earlier []*Node, last *Node) []source.Edit {
	edits, ok := fold(earlier, last)
	if !ok {
		return nil
	}
	for _, n := range earlier {
		edits = append(edits, Remove(n)...)
	}
	return edits
}

// fold returns the edits inside last that put what the earlier values hold before its own entries.
func fold(earlier []*Node, last *Node) (edits []source.Edit, ok bool) {
	var children []*Node
	for _, n := range earlier {
		if n.Kind != last.Kind || n.Text != last.Text {
			return nil, false
		}
		children = append(children, n.Children...)
	}
	// Of equal elements the last stays, as it may undo a "!" exception before it.
	identity := (*Node).Name
	if last.Kind == Array {
		identity = func(n *Node) string { return Marshal(n.Value()) }
	}
	keeper, repeats := map[string]*Node{}, map[*Node][]*Node{}
	for _, child := range slices.Concat(children, last.Children) {
		keeper[identity(child)] = child
	}
	for _, child := range children {
		if kept := keeper[identity(child)]; kept != child && last.Kind == Object {
			repeats[kept] = append(repeats[kept], child)
		}
	}
	var entries []string
	l := layoutInside(last)
	for _, child := range slices.Concat(children, last.Children) {
		var inner []source.Edit
		if repeats[child] != nil {
			if inner, ok = fold(repeats[child], child); !ok {
				return nil, false
			}
		}
		switch {
		case child.Parent == last:
			edits = append(edits, inner...)
		case keeper[identity(child)] != child:
		case last.Kind == Array:
			entries = append(entries, l.format(child.Span.Text()))
		default:
			entries = append(entries, l.member([]string{child.Name()}, editedText(child, inner)))
		}
	}
	return append(edits, prepend(last, entries)...), true
}

// editedText returns the text of n after edits that lie inside it.
func editedText(n *Node, edits []source.Edit) string {
	for i := range edits {
		edits[i].Span.Start -= n.Span.Start
		edits[i].Span.End -= n.Span.Start
	}
	return source.Apply(n.Span.Text(), edits)
}

// prepend adds entries, already laid out, at the start of a container.
func prepend(container *Node, entries []string) []source.Edit {
	if len(entries) == 0 || len(container.Children) == 0 {
		return insert(container, entries...)
	}
	start, separator := container.Children[0].Entry().Start, layoutInside(container).separator()
	return []source.Edit{{Span: container.Span.File.Span(start, start), Text: strings.Join(entries, separator) + separator}}
}
