package jsonc

import (
	"encoding/json"
	"slices"
	"strings"

	"settings-ls/analysis/source"
)

// Quote returns text as a JSON string.
func Quote(text string) string { return Marshal(text) }

// Marshal returns a value of JSON's types as compact JSON, with &, < and > left as they are.
func Marshal(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		return "null" // an infinite number, which JavaScript writes likewise
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// The functions below take values as JSON text. A value written on one line
// stays so; one with a line break is indented like its new surroundings.

// Replace puts value in the place of n.
func Replace(n *Node, value string) []source.Edit {
	return []source.Edit{{Span: n.Span, Text: layoutAround(n).format(value)}}
}

// ReplaceText replaces n.Text[start:end] of a string with plain text.
func ReplaceText(n *Node, start, end int, text string) []source.Edit {
	return ReplaceTexts(n, [][2]int{{start, end}}, []string{text})
}

// ReplaceTexts is ReplaceText for parts that are in order and do not overlap.
func ReplaceTexts(n *Node, parts [][2]int, texts []string) []source.Edit {
	edits := make([]source.Edit, len(parts))
	for i, span := range n.SubSpans(parts) {
		quoted := Quote(texts[i])
		edits[i] = source.Edit{Span: span, Text: quoted[1 : len(quoted)-1]}
	}
	return edits
}

// Rename gives the member whose value is n another name.
func Rename(n *Node, name string) []source.Edit {
	return []source.Edit{{Span: n.Key.Span, Text: Quote(name)}}
}

// Remove deletes a member or element with its comma. Comments beside it stay.
func Remove(n *Node) []source.Edit {
	file, parent, entry := n.Span.File, n.Parent, n.Entry()
	i, last := n.Index(), len(parent.Children)-1
	if inside := file.Span(parent.Span.Start+1, parent.Span.End-1); last == 0 && inside.Start <= entry.Start && entry.End <= inside.End &&
		strings.Trim(file.Text[inside.Start:entry.Start]+file.Text[entry.End:inside.End], blanks+",") == "" {
		return []source.Edit{{Span: inside}}
	}
	if comma := commaAfter(n); comma >= 0 {
		entry.End = comma + 1
		if whole := withItsLine(entry); whole.End > entry.End {
			return []source.Edit{{Span: whole}}
		}
		entry.End = len(file.Text) - len(strings.TrimLeft(file.Text[entry.End:], " \t"))
		return []source.Edit{{Span: entry}}
	}
	edits := []source.Edit{{Span: withItsLine(entry)}}
	if i == last && i > 0 {
		if comma := commaAfter(parent.Children[i-1]); comma >= 0 {
			edits = slices.Insert(edits, 0, source.Edit{Span: file.Span(comma, comma+1)})
		}
	}
	return edits
}

// RemoveElements deletes elements of one array with their commas. It may take comments along.
func RemoveElements(elements []*Node) []source.Edit {
	if len(elements) == 0 {
		return nil
	}
	array, gone := elements[0].Parent, map[*Node]bool{}
	for _, n := range elements {
		gone[n] = true
	}
	file, all, kept := array.Span.File, array.Children, len(array.Children)
	for kept > 0 && gone[all[kept-1]] {
		kept--
	}
	if kept == 0 {
		return []source.Edit{{Span: file.Span(array.Span.Start+1, array.Span.End-1)}}
	}
	var edits []source.Edit
	for i := 0; i < kept; i++ {
		if !gone[all[i]] {
			continue
		}
		// Of the gaps in and around a run, the widest stays: it may set groups apart.
		before, widest := i-1, i-1
		for ; gone[all[i]]; i++ {
			if before >= 0 && lineBreaksAfter(all[i]) > lineBreaksAfter(all[widest]) {
				widest = i
			}
		}
		if widest > before {
			edits = append(edits, source.Edit{Span: file.Span(all[before].Span.End, all[widest].Span.End)})
		}
		if widest+1 < i {
			edits = append(edits, source.Edit{Span: file.Span(all[widest+1].Span.Start, all[i].Span.Start)})
		}
	}
	if kept < len(all) {
		edits = append(edits, source.Edit{Span: file.Span(all[kept-1].Span.End, all[len(all)-1].Span.End)})
	}
	return edits
}

// lineBreaksAfter counts those between an element and the next.
func lineBreaksAfter(n *Node) int {
	return strings.Count(n.Span.File.Text[n.Span.End:n.Parent.Children[n.Index()+1].Span.Start], "\n")
}

// Set puts value at a path of member names under object, creating what is
// missing. It returns nil if something on the way is not an object.
func Set(object *Node, path []string, value string) []source.Edit {
	n, missing := descend(object, path)
	switch {
	case len(missing) == 0:
		return Replace(n, value)
	case n.Kind != Object:
		return nil
	}
	return insert(n, layoutInside(n).member(missing, value))
}

// Append adds values to the array at a path under n, creating what is missing.
// It returns nil if something of another kind is in the way.
func Append(n *Node, path []string, values ...string) []source.Edit {
	array, missing := descend(n, path)
	switch {
	case len(missing) > 0:
		return Set(n, path, "[\n"+strings.Join(values, ",")+"]")
	case array.Kind != Array:
		return nil
	}
	l := layoutInside(array)
	entries := make([]string, len(values))
	for i, value := range values {
		entries[i] = l.format(value)
	}
	return insert(array, entries...)
}

// InsertAfter adds elements to an array, after the element n.
func InsertAfter(n *Node, values ...string) []source.Edit {
	l, text := layoutAround(n), ""
	for _, value := range values {
		text += l.separator() + l.format(value)
	}
	return []source.Edit{{Span: n.Span.File.Span(n.Span.End, n.Span.End), Text: text}}
}

// InsertBefore adds elements to an array, before the element n.
func InsertBefore(n *Node, values ...string) []source.Edit {
	l, text := layoutAround(n), ""
	for _, value := range values {
		text += l.format(value) + l.separator()
	}
	return []source.Edit{{Span: n.Span.File.Span(n.Span.Start, n.Span.Start), Text: text}}
}

// Copy merges the value n into a path under object, which may be in another
// file: arrays are joined and objects merged. It reports false if that would
// replace a different value.
func Copy(n, object *Node, path []string) ([]source.Edit, bool) {
	target, missing := descend(object, path)
	if len(missing) > 0 {
		edits := Set(object, path, n.Span.Text())
		return edits, edits != nil
	}
	if target.Kind != n.Kind {
		return nil, false
	}
	var edits []source.Edit
	var entries []string
	l := layoutInside(target)
	switch n.Kind {
	case Array:
		present := map[string]bool{}
		for _, element := range target.Children {
			present[Marshal(element.Value())] = true
		}
		for _, element := range n.Children {
			// The order of "!" exceptions matters, so one is never a repeat.
			if !present[Marshal(element.Value())] || strings.Contains(element.Text, "(!") {
				entries = append(entries, l.format(element.Span.Text()))
			}
		}
	case Object:
		for _, member := range n.Members() {
			if target.Get(member.Name()) == nil {
				entries = append(entries, l.member([]string{member.Name()}, member.Span.Text()))
				continue
			}
			inner, ok := Copy(member, target, []string{member.Name()})
			if !ok {
				return nil, false
			}
			edits = append(edits, inner...)
		}
	default:
		return nil, n.Text == target.Text
	}
	return append(edits, insert(target, entries...)...), true
}

// Move is Copy and Remove together. It returns nil where Copy fails.
func Move(n, object *Node, path []string) []source.Edit {
	if container, missing := descend(object, path); container == n.Parent && container.Kind == Object && len(missing) > 0 {
		return []source.Edit{{Span: n.Entry(), Text: layoutAround(n).member(missing, n.Span.Text())}}
	}
	edits, ok := Copy(n, object, path)
	if !ok || slices.ContainsFunc(edits, func(e source.Edit) bool { return e.Span.Overlaps(n.Entry()) }) {
		return nil
	}
	// What is added right after n, at the end of its own parent, takes its place.
	if i := slices.IndexFunc(edits, func(e source.Edit) bool { return e.Span == n.Span.File.Span(n.Span.End, n.Span.End) }); i >= 0 {
		edits[i] = source.Edit{Span: n.Entry(), Text: strings.TrimPrefix(edits[i].Text, layoutAround(n).separator())}
		return edits
	}
	return append(edits, Remove(n)...)
}

// descend follows path as far as it exists.
func descend(n *Node, path []string) (deepest *Node, missing []string) {
	for len(path) > 0 && n.Get(path[0]) != nil {
		n, path = n.Get(path[0]), path[1:]
	}
	return n, path
}

// insert adds entries, already laid out, at the end of a container.
func insert(container *Node, entries ...string) []source.Edit {
	if len(entries) == 0 {
		return nil
	}
	file, l := container.Span.File, layoutInside(container)
	text := strings.Join(entries, l.separator())
	if count := len(container.Children); count > 0 {
		end := container.Children[count-1].Span.End
		return []source.Edit{{Span: file.Span(end, end), Text: l.separator() + text}}
	}
	inside := file.Span(container.Span.Start+1, container.Span.Start+1)
	rest := file.Text[inside.Start:container.Span.End]
	inside.End += len(rest) - len(strings.TrimLeft(rest, blanks))
	if l.lineEnd != "" {
		text = l.lineEnd + l.indent + text + l.lineEnd + indentAt(file.Text, container.Span.Start)
	}
	return []source.Edit{{Span: inside, Text: text}}
}

// commaAfter returns the offset of the comma that follows n, or -1.
func commaAfter(n *Node) int {
	r := repairer{file: n.Span.File, text: n.Span.File.Text, pos: n.Span.End}
	if r.skipBlank(); strings.HasPrefix(r.text[r.pos:], ",") {
		return r.pos
	}
	return -1
}
