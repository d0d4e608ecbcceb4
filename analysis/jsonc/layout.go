package jsonc

import (
	"bytes"
	"encoding/json"
	"strings"

	"settings-ls/analysis/source"
)

// A layout is how the entries of one container are written.
type layout struct {
	lineEnd      string // empty if they share a line
	indent, unit string
}

func layoutAround(n *Node) layout {
	if n.Parent == nil {
		return layout{lineEnd: n.Span.File.LineEnd(), unit: indentUnit(n)}
	}
	return layoutInside(n.Parent)
}

func layoutInside(container *Node) layout {
	file := container.Span.File
	l := layout{lineEnd: file.LineEnd(), unit: indentUnit(container)}
	if len(container.Children) == 0 {
		if layoutAround(container).lineEnd == "" {
			return layout{}
		}
		l.indent = indentAt(file.Text, container.Span.Start) + l.unit
		return l
	}
	first := container.Children[0].Entry().Start
	if !strings.Contains(file.Text[container.Span.Start:first], "\n") {
		return layout{}
	}
	l.indent = indentAt(file.Text, first)
	return l
}

func (l layout) separator() string {
	if l.lineEnd == "" {
		return ", "
	}
	return "," + l.lineEnd + l.indent
}

func (l layout) format(value string) string {
	if !strings.Contains(value, "\n") {
		return value
	}
	var out bytes.Buffer
	if l.lineEnd == "" && json.Compact(&out, []byte(value)) == nil {
		return out.String()
	}
	if json.Indent(&out, []byte(value), l.indent, l.unit) != nil {
		return value // it holds a comment or another fault
	}
	return strings.ReplaceAll(out.String(), "\n", l.lineEnd)
}

// member writes value under the nested names of path.
func (l layout) member(path []string, value string) string {
	name := Quote(path[0]) + ": "
	switch {
	case len(path) == 1:
		return name + l.format(value)
	case l.lineEnd == "":
		return name + "{" + l.member(path[1:], value) + "}"
	}
	inner := layout{l.lineEnd, l.indent + l.unit, l.unit}
	return name + "{" + l.lineEnd + inner.indent + inner.member(path[1:], value) + l.lineEnd + l.indent + "}"
}

// indentUnit returns one step of indentation in n's file.
func indentUnit(n *Node) string {
	for n.Parent != nil {
		n = n.Parent
	}
	if len(n.Children) > 0 {
		if indent := indentAt(n.Span.File.Text, n.Children[0].Entry().Start); indent != "" {
			return indent
		}
	}
	return "  "
}

// indentAt returns the white space that starts the line holding offset.
func indentAt(text string, offset int) string {
	from := max(offset-lookAhead, 0)
	line := text[from+strings.LastIndexByte(text[from:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// withItsLine widens a span that is to be deleted: to whole lines if it stands
// alone on them, and otherwise over the spaces before it.
func withItsLine(span source.Span) source.Span {
	text := span.File.Text
	before := strings.TrimRight(text[:span.Start], " \t")
	startsLine := before == "" || strings.HasSuffix(before, "\n")
	after, endsLine := strings.CutPrefix(strings.TrimLeft(text[span.End:], " \t\r"), "\n")
	switch {
	case startsLine && endsLine:
		span.Start, span.End = len(before), len(text)-len(after)
	case !startsLine:
		span.Start = len(before)
	}
	return span
}
