// Package frontmatter reads the block of fields that opens a skill, a command or an
// agent, as loosely as Claude Code does, into the same tree that JSON gives.
package frontmatter

import (
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
)

const (
	fence = "---"
	space = " \t\r\n"
	// maxSize bounds the block, and maxExpansion what its aliases make of it.
	maxSize, maxExpansion = 256 << 10, 1 << 20
	maxValues             = 10_000 // with keys
)

// Block returns the text between the fences. They count only at the very start of the
// file, and the next three dashes close the block wherever they are (front-matter/agents).
func Block(file *source.File) (source.Span, bool) {
	first, rest, _ := strings.Cut(file.Text, "\n")
	length := strings.Index(rest, fence)
	if strings.TrimRightFunc(first, isScriptSpace) != fence || length < 0 {
		return source.Span{}, false
	}
	return file.Span(len(first)+1, len(first)+1+length), true
}

// isScriptSpace reports whether JavaScript counts a character as white space.
func isScriptSpace(r rune) bool { return unicode.IsSpace(r) && r != '\u0085' || r == '\ufeff' }

// Head returns the start of a file, up to where its text can no longer change
// what Parse gives. It holds at least the first line, on which findings about the whole file stand.
func Head(file *source.File) string {
	if block, ok := Block(file); ok {
		return file.Text[:block.End+len(fence)]
	}
	if text := strings.TrimLeft(file.Text, space+"\ufeff"); strings.HasPrefix(text, fence) {
		return file.Text
	}
	return file.Line(1).Text()
}

// Parse parses any text. The root is an object, or nil if Claude Code reads no fields.
func Parse(file *source.File) *jsonc.Tree {
	failed := func(cause jsonc.Cause, at source.Span) *jsonc.Tree {
		return &jsonc.Tree{File: file, Faults: []jsonc.Fault{{Cause: cause, Span: at}}}
	}
	block, ok := Block(file)
	if !ok {
		text := strings.TrimLeft(file.Text, space)
		rest, fenced := strings.CutPrefix(text, fence)
		if start := len(file.Text) - len(text); fenced && valueStart(strings.TrimLeft(rest, space)) > 0 {
			return failed(jsonc.UnfencedYAML, file.Span(start, start+len(fence)))
		}
		return &jsonc.Tree{File: file}
	}
	if block.End-block.Start > maxSize {
		return failed(jsonc.TooMuchYAML, file.Span(0, len(fence)))
	}
	b := newBuilder(block)
	text := forLibrary(withLineFeeds(block.Text()))
	document, err := load(text)
	if strict := err; err != nil && !isPastLimit(err) {
		// The second try breaks every value under "|" or ">", so there the fault to mend is the first.
		if document, err = load(b.loosen(text)); err != nil && hasBlockScalar(text) {
			err = strict
		}
	}
	if isPastLimit(err) {
		return failed(jsonc.TooMuchYAML, file.Span(0, len(fence)))
	} else if err != nil {
		return failed(jsonc.InvalidYAML, b.line(lineOf(err)))
	}
	if len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		return &jsonc.Tree{File: file}
	}
	root := b.node(document.Content[0], 0)
	if b.budget < 0 {
		return failed(jsonc.TooMuchYAML, file.Span(0, len(fence)))
	}
	return &jsonc.Tree{File: file, Root: root}
}

// withLineFeeds replaces each carriage return that ends a line by itself, and so keeps all offsets.
func withLineFeeds(text string) string {
	lines := strings.Split(text, "\r\n")
	for i, line := range lines {
		lines[i] = strings.ReplaceAll(line, "\r", "\n")
	}
	return strings.Join(lines, "\r\n")
}

// loosen is Claude Code's second try: tabs indent, and a top-level value with
// YAML's punctuation in it is the rest of its line (front-matter/repairs).
func (b *builder) loosen(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		indented := strings.TrimLeft(line, "\t")
		lines[i] = strings.Repeat(" ", len(line)-len(indented)) + indented
		if start := valueStart(line); start > 0 && isLoose(strings.TrimRight(line[start:], space)) {
			lines[i], b.verbatim[i+1] = line[:start]+`""`, true
		}
	}
	return strings.Join(lines, "\n")
}

// valueStart returns the offset of the value in "key: value", or 0 for any other line.
func valueStart(line string) int {
	afterKey := strings.TrimLeftFunc(line, func(r rune) bool { return r == '_' || r == '-' || r < unicode.MaxASCII && unicode.IsLetter(r) })
	afterColon, ok := strings.CutPrefix(afterKey, ":")
	value := strings.TrimLeft(afterColon, " \t")
	if !ok || afterKey == line || value == afterColon {
		return 0
	}
	return len(line) - len(value)
}

func isLoose(value string) bool {
	if !strings.ContainsAny(value, "{}[]*&#!|>%@`") && !strings.Contains(value, ": ") {
		return false
	}
	switch first, last := value[0], value[len(value)-1]; {
	case first == '"' || first == '\'':
		return first != last
	case first == '[' && last == ']':
		_, err := load("list: " + value)
		return err != nil
	}
	return true
}

func hasBlockScalar(text string) bool {
	for line := range strings.Lines(text) {
		if start := valueStart(line); start > 0 && strings.IndexAny(line[start:], "|>") == 0 {
			return true
		}
	}
	return false
}
