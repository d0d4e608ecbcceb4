package jsonc

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"settings-ls/analysis/source"
)

// Past these limits, which keep the pass linear, the repair of a bracket stays in doubt.
const (
	maxSearch   = 4 * lookAhead // bytes of text in which every place for a bracket is tried
	maxBrackets = 100           // faulty brackets that are compared with the indentation
)

// doubtBrackets doubts the repairs of brackets, unless the indentation shows
// where each belongs, or there is one and no other place for it gives JSON.
func (t *Tree) doubtBrackets(patches []source.Edit) {
	var brackets []*Fault
	otherGuess, openAtEnd := false, 0
	for i := range t.Faults {
		f := &t.Faults[i]
		switch {
		case f.Cause == UnclosedBracket || f.Cause == ExtraBracket || f.Cause == MissingBraces:
			brackets = append(brackets, f)
		case f.Guess:
			otherGuess = true
		}
		if t.Root != nil && (f.Cause == UnclosedBracket && f.Fix[0].Span.Start == t.Root.Span.End || f.Cause == TrailingComma && f.Span.Start >= t.Root.Span.End) {
			openAtEnd++
		}
	}
	if len(brackets) == 0 || t.Root == nil {
		return
	}
	indented := len(t.Root.Children) > 0 && indentAt(t.File.Text, t.Root.Children[0].Entry().Start) != ""
	switch cutOff := openAtEnd > 1; {
	case otherGuess || cutOff || len(brackets) > maxBrackets || t.hidesBracket(brackets):
	case len(brackets) == 1 && brackets[0].Cause == MissingBraces:
		// The root has no line of its own to be indented from.
		if !slices.ContainsFunc(t.Root.Children, func(n *Node) bool { return !followsIndentation(n) }) {
			return
		}
	case indented && !followsIndentation(t.Root):
	case indented && !slices.ContainsFunc(brackets, func(f *Fault) bool { return !t.showsInIndentation(f) }),
		len(brackets) == 1 && hasOnePlace(brackets[0], patches):
		return
	}
	for _, f := range brackets {
		f.Doubt = f.Span
		if f.Cause == UnclosedBracket {
			f.Doubt.End = f.Fix[0].Span.End
		}
	}
}

// hidesBracket reports whether a string or comment may hold the bracket that seems to be missing.
func (t *Tree) hidesBracket(brackets []*Fault) bool {
	surplus := func(text string) [2]int {
		return [2]int{strings.Count(text, "{") - strings.Count(text, "}"), strings.Count(text, "[") - strings.Count(text, "]")}
	}
	total := surplus(t.File.Text)
	for _, f := range brackets {
		for _, edit := range f.Fix {
			added, removed := surplus(edit.Text), surplus(edit.Span.Text())
			total = [2]int{total[0] + added[0] - removed[0], total[1] + added[1] - removed[1]}
		}
	}
	return total != [2]int{}
}

// followsIndentation reports whether each entry that starts a line is indented as its place in the tree says.
func followsIndentation(root *Node) bool {
	text := root.Span.File.Text
	for n := range root.Walk() {
		if n.Key != nil && startsLine(n.Span) && indentAt(text, n.Span.Start) != indentAt(text, n.Key.Span.Start) {
			return false
		}
		siblings := ""
		for _, child := range n.Children {
			if !startsLine(child.Entry()) {
				continue
			}
			indent := indentAt(text, child.Entry().Start)
			if len(indent) <= len(indentAt(text, n.Span.Start)) || siblings != "" && indent != siblings {
				return false
			}
			siblings = indent
		}
	}
	return true
}

// showsInIndentation reports whether the bracket belongs to a container with one entry a line.
func (t *Tree) showsInIndentation(f *Fault) bool {
	container := t.Root.At(f.Span.End)
	for container != nil && (container.Kind < Array || f.Cause == UnclosedBracket && container.Span.Start != f.Span.Start) {
		container = container.Parent
	}
	if container == nil {
		container = t.Root
	}
	if f.Cause == MissingBraces || f.Cause == ExtraBracket && strings.Trim(t.File.Line(f.Span.Line()).Text(), blanks+",]}") != "" {
		return false
	}
	return len(container.Children) > 0 && !slices.ContainsFunc(container.Children, func(n *Node) bool { return !startsLine(n.Entry()) })
}

func startsLine(span source.Span) bool {
	return strings.HasSuffix(strings.TrimRight(span.File.Text[:span.Start], " \t"), "\n")
}

// hasOnePlace tries each other way to balance the text with one bracket, and reports whether all that give JSON give the same.
func hasOnePlace(f *Fault, patches []source.Edit) bool {
	repaired := source.Apply(f.Span.File.Text, patches)
	bracket := strings.Trim(f.Fix[0].Text+f.Fix[0].Span.Text(), blanks)
	own := slices.IndexFunc(patches, func(p source.Edit) bool {
		return p == f.Fix[0] || f.Cause == ExtraBracket && p.Span.Start == f.Span.Start && p.Span.End > p.Span.Start
	})
	if len(bracket) != 1 || len(repaired) > maxSearch {
		return false
	}
	text := source.Apply(f.Span.File.Text, slices.Delete(slices.Clone(patches), own, own+1))
	opener := map[string]string{"]": "[", "}": "{"}[bracket]
	want := compact(repaired)
	for i := 1; i < len(text); i++ {
		before, after := text[:i], text[i:]
		var other string
		switch missing := f.Cause == UnclosedBracket; {
		case missing && strings.ContainsAny(after[:1], ",]}"):
			other = before + bracket + after
		case missing && after[:1] == opener && strings.HasSuffix(strings.TrimRight(before, blanks), opener), !missing && after[:1] == bracket:
			other = before + after[1:]
		case !missing && strings.HasSuffix(before, ":") && !strings.HasPrefix(strings.TrimLeft(after, blanks), opener):
			other = before + opener + after
		default:
			continue
		}
		if reading := compact(other); reading != "" && reading != want {
			return false
		}
	}
	return true
}

// compact returns JSON without its white space, and "" for any other text.
func compact(text string) string {
	var out bytes.Buffer
	if json.Compact(&out, []byte(text)) != nil {
		return ""
	}
	return out.String()
}
