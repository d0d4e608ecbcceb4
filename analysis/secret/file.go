package secret

import (
	"slices"
	"sort"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lazy"
)

// Places are the credentials of a file, by their offsets, in order and apart.
type Places []Match

// InFile also scans the raw text of any file but sound JSON, as comments, prose and broken parts are in no value.
func InFile(tree *jsonc.Tree) Places {
	var all []Match
	if len(tree.Faults) > 0 || tree.Root == nil || tree.Root.Style != jsonc.JSON {
		all = append(Find(tree.File.Text), inComments(tree)...)
	}
	for _, found := range InTree(tree) {
		all = append(all, Match{Start: found.Span.Start, End: found.Span.End})
	}
	slices.SortFunc(all, func(a, b Match) int { return a.Start - b.Start })
	var apart Places
	for _, s := range all {
		if last := len(apart) - 1; last >= 0 && s.Start <= apart[last].End {
			apart[last].End = max(apart[last].End, s.End)
		} else {
			apart = append(apart, s)
		}
	}
	return apart
}

// Within returns the parts of credentials between two offsets, counted from the first.
func (p Places) Within(from, to int) (inside []Match) {
	for _, s := range p[sort.Search(len(p), func(i int) bool { return p[i].End > from }):] {
		if s.Start >= to || from == to {
			break
		}
		inside = append(inside, Match{Start: max(s.Start, from) - from, End: min(s.End, to) - from})
	}
	return inside
}

// looseToken matches a bracket, a string or a word. The prose of a comment would derail a parser.
var looseToken = lazy.Compile(`[\[\]{}]|"(\\.|[^"\\\n])*"?|\B'[^'"\n]*'|\w[\w+/=-]*`)

// A level is an open bracket, with what has been read in it.
type level struct {
	place
	// key is the last one. It also names a value that is commented out after its own.
	key, program string
	elements     []string
}

// placeOf returns the place of the value that comes next.
func (l *level) placeOf(value string) place {
	if l.key != "" {
		return l.member(l.key, l.program)
	}
	return l.element(len(l.elements), func(i int) string {
		if i < len(l.elements) {
			return l.elements[i]
		}
		return value
	})
}

// inComments reads a file as if nothing were commented out, and returns the credentials that are.
func inComments(tree *jsonc.Tree) (found []Match) {
	comments := slices.DeleteFunc(slices.Clone(tree.Faults), func(f jsonc.Fault) bool { return f.Cause != jsonc.Comment })
	text, open := tree.File.Text, []*level{{}}
	for end := 0; len(comments) > 0; {
		at := looseToken().FindStringIndex(text[end:])
		if at == nil {
			break
		}
		start := end + at[0]
		end += at[1]
		for len(comments) > 0 && comments[0].Span.End <= start {
			comments = comments[1:]
		}
		l, first, value := open[len(open)-1], text[start], text[start:end]
		quoted := first == '"' || first == '\''
		if quoted {
			start, value = start+1, strings.TrimSuffix(value[1:], value[:1])
		}
		switch {
		case first == '[' || first == '{':
			open = append(open[:min(len(open), jsonc.MaxDepth)], &level{place: l.placeOf("")})
		case first == ']' || first == '}':
			open = open[:max(len(open)-1, 1)]
		case strings.HasPrefix(text[skipWhile(text, end, isBlank):], ":") && (quoted || kindOfName(value) != ""):
			l.key = value
		case quoted || hasRandomWord(value):
			var matches []Match
			if len(comments) > 0 && comments[0].Span.Start <= start {
				matches = l.placeOf(value).find(value)
			}
			for _, match := range matches {
				found = append(found, Match{Start: start + match.Start, End: start + match.End})
			}
			if l.key == "command" {
				l.program = value
			} else if matches == nil { // or else its flag also marks the next one
				l.elements = append(l.elements, value)
			}
		}
	}
	return found
}
