// Package source holds the text of files, and spans, positions and edits in it.
package source

import (
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"
)

// A File is the immutable text of one file, without its byte order mark.
type File struct {
	Path string
	Text string

	indexed    sync.Once
	lineStarts []int

	// marks has a cursor for every markStep bytes, so that no position costs a walk along a whole long line.
	marked sync.Once
	marks  []cursor
}

const markStep = 256

// A cursor is an offset with its distance from the start of its line.
type cursor struct{ offset, runes, units int }

// NewFile returns the file at path with the given text.
func NewFile(path, text string) *File { return &File{Path: path, Text: text} }

// A Position counts lines and characters (code points) from 1.
type Position struct{ Line, Column int }

// Span returns the part of f between two byte offsets.
func (f *File) Span(start, end int) Span { return Span{f, start, end} }

// Position converts a byte offset for people to read.
func (f *File) Position(offset int) Position {
	line, at := f.locate(offset)
	return Position{line + 1, at.runes + 1}
}

// UTF16Position converts a byte offset to a line and a UTF-16 column, both from 0.
func (f *File) UTF16Position(offset int) (line, character int) {
	line, at := f.locate(offset)
	return line, at.units
}

// OffsetUTF16 is the inverse of UTF16Position. A position past the end of its
// line means that end, and one inside a surrogate pair means the pair's start.
func (f *File) OffsetUTF16(line, character int) int {
	if line >= len(f.lines()) {
		return len(f.Text)
	}
	span := f.Line(max(line, 0) + 1)
	for i, r := range span.Text() {
		if character -= utf16.RuneLen(r); character < 0 {
			return span.Start + i
		}
	}
	return span.End
}

// Line returns the line with the given number, from 1, without its line end.
func (f *File) Line(number int) Span {
	starts := f.lines()
	start, end := starts[number-1], len(f.Text)
	if number < len(starts) {
		end = starts[number]
	}
	return Span{f, start, start + len(strings.TrimRight(f.Text[start:end], "\r\n"))}
}

// LineEnd returns the line ending that f uses.
func (f *File) LineEnd() string {
	if i := strings.IndexByte(f.Text, '\n'); i > 0 && f.Text[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

func (f *File) lineIndex(offset int) int {
	return sort.SearchInts(f.lines(), offset+1) - 1
}

func (f *File) locate(offset int) (line int, at cursor) {
	offset = min(max(offset, 0), len(f.Text))
	line = f.lineIndex(offset)
	at = cursor{offset: f.lines()[line]}

	if offset-at.offset > 2*markStep {
		f.marked.Do(f.mark)
		at = f.marks[offset/markStep]
	}
	return line, f.advance(at, offset)
}

func (f *File) mark() {
	var at cursor
	for offset := 0; offset <= len(f.Text); offset += markStep {
		if start := f.lines()[f.lineIndex(offset)]; start > at.offset {
			at = cursor{offset: start}
		}
		at = f.advance(at, offset)
		f.marks = append(f.marks, at)
	}
}

// advance moves a cursor along its line, to the character that holds offset.
func (f *File) advance(at cursor, offset int) cursor {
	for at.offset < offset {
		r, size := utf8.DecodeRuneInString(f.Text[at.offset:])
		if at.offset+size > offset {
			break
		}
		at = cursor{at.offset + size, at.runes + 1, at.units + utf16.RuneLen(r)}
	}
	return at
}

// TakeLines spares f the search for its lines, if it is old after an edit at offset that added or removed no line end.
func (f *File) TakeLines(old *File, offset int) {
	f.indexed.Do(func() {
		f.lineStarts = slices.Clone(old.lines())
		for i := old.lineIndex(offset) + 1; i < len(f.lineStarts); i++ {
			f.lineStarts[i] += len(f.Text) - len(old.Text)
		}
	})
}

// lines returns where each line starts. As in LSP, a line ends in LF, CRLF or CR.
func (f *File) lines() []int {
	f.indexed.Do(func() {
		// With every line end spelt to finish in LF, at the same offsets, one search finds them all.
		text := strings.ReplaceAll(strings.ReplaceAll(f.Text, "\r\n", " \n"), "\r", "\n")
		starts := make([]int, strings.Count(text, "\n")+1)
		for i := range len(starts) - 1 {
			starts[i+1] = starts[i] + strings.IndexByte(text[starts[i]:], '\n') + 1
		}
		f.lineStarts = starts
	})
	return f.lineStarts
}
