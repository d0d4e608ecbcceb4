package source

import (
	"cmp"
	"slices"
	"strings"
)

// A Span is the half-open range of byte offsets [Start, End) in a file.
type Span struct {
	File       *File
	Start, End int
}

// Text returns the text that s covers.
func (s Span) Text() string { return s.File.Text[s.Start:s.End] }

// Line returns the number, from 1, of the line on which s starts.
func (s Span) Line() int { return s.File.lineIndex(s.Start) + 1 }

// Contains reports whether a cursor at offset touches s, at either end included.
func (s Span) Contains(offset int) bool { return s.Start <= offset && offset <= s.End }

// Overlaps reports whether s and t share text of one file, or start at the same place in it.
func (s Span) Overlaps(t Span) bool {
	return s.File.Path == t.File.Path && (s.Start == t.Start || s.Start < t.End && t.Start < s.End)
}

// An Edit replaces a span with new text.
type Edit struct {
	Span Span
	Text string
}

// Apply returns text with the edits made. They must not overlap; insertions at
// one offset keep their order.
func Apply(text string, edits []Edit) string {
	if len(edits) == 0 {
		return text
	}
	edits = slices.Clone(edits)
	SortEdits(edits)
	var out strings.Builder
	out.Grow(len(text))
	done := 0
	for _, edit := range edits {
		out.WriteString(text[done:edit.Span.Start])
		out.WriteString(edit.Text)
		done = edit.Span.End
	}
	out.WriteString(text[done:])
	return out.String()
}

// SortEdits puts the edits of one file in the order of the text.
func SortEdits(edits []Edit) {
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
	})
}
