package jsonc

import (
	"strings"

	"settings-ls/analysis/source"
)

// NoteKey is the top-level key that takes the text of comments.
const NoteKey = "$comment"

// KeepComments returns the edits that move the text of every comment under
// NoteKey. It returns nil if there is no object to hold it. A line with a
// credential leaves behind what marks it, so it goes under a key that does.
func (t *Tree) KeepComments(holdsSecret func(source.Span) bool) []source.Edit {
	var edits []source.Edit
	var lines []string
	for _, f := range t.Faults {
		if f.Cause == Comment {
			edits, lines = append(edits, f.Fix...), append(lines, noteLines(f.Span, holdsSecret)...)
		}
	}
	switch {
	case len(lines) == 0:
		return edits
	case t.Root == nil:
		l := layout{lineEnd: t.File.LineEnd(), unit: "  "}
		return append(edits, source.Edit{Span: t.File.Span(0, 0), Text: l.format("{\n"+Quote(NoteKey)+":"+noteValue(lines)+"}") + l.lineEnd})
	case t.Root.Kind != Object || t.File.Text[t.Root.Span.Start] != '{' || t.size+3*len(lines)+2 > MaxNodes:
		return nil
	}
	return append(edits, addNote(t.Root, NoteKey, lines)...)
}

// noteLines returns the lines of a comment as JSON, without its markers.
func noteLines(comment source.Span, holdsSecret func(source.Span) bool) (lines []string) {
	text, isBlock := strings.CutPrefix(comment.Text(), "/*")
	if !isBlock {
		text = strings.TrimLeft(text, text[:1])
	}
	end := comment.End - len(text)
	if isBlock {
		text = strings.TrimSuffix(text, "*/")
	}
	for line := range strings.Lines(text) {
		span := comment.File.Span(end, end+len(line))
		switch end, line = span.End, strings.TrimSpace(line); {
		case line == "":
		case holdsSecret(span):
			lines = append(lines, `{"secret": `+Quote(line)+"}")
		default:
			lines = append(lines, Quote(line))
		}
	}
	return lines
}

func noteValue(lines []string) string {
	if len(lines) == 1 && lines[0][0] == '"' {
		return lines[0]
	}
	return "[\n" + strings.Join(lines, ",") + "]"
}

// addNote only inserts text or replaces a string, so that it cannot overlap the removal of a comment.
func addNote(root *Node, name string, lines []string) []source.Edit {
	atStart := func(container *Node, text string) []source.Edit {
		return []source.Edit{{Span: root.Span.File.Span(container.Span.Start+1, container.Span.Start+1), Text: text}}
	}
	switch note := root.Get(name); {
	case note == nil:
		l := layoutInside(root)
		text := l.lineEnd + l.indent + l.member([]string{name}, noteValue(lines))
		if len(root.Children) > 0 {
			text += ","
		}
		return atStart(root, text)
	case note.Kind == String:
		return Replace(note, noteValue(append([]string{Quote(note.Text)}, lines...)))
	case note.Kind != Array:
		return addNote(root, name+"s", lines)
	case len(note.Children) == 0:
		return atStart(note, strings.Join(lines, ", "))
	default:
		return Append(note, nil, lines...)
	}
}
