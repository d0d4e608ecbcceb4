package lint

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
)

// An identity is what stays the same of a finding when its file is reordered or
// reformatted. The consequence is no part of it, as that counts and cites other things.
type identity struct {
	check *Check
	// keys leads to the value, without places in lists. text is the faulty part.
	keys, text string
	// surroundings tell the copies of one mistake apart.
	surroundings string
}

// Unmatched returns the findings that have no match, at least as severe, among those of
// an earlier text of the file. An old finding matches only once. The roots may be nil.
func Unmatched(found []Diagnostic, root *jsonc.Node, old []Diagnostic, oldRoot *jsonc.Node) []Diagnostic {
	now, then := identify(found, root), identify(old, oldRoot)
	matched, taken := make([]bool, len(found)), make([]bool, len(old))
	// The closest matches come first, so that it is the added copy that is left.
	for _, rule := range []struct{ sameSurroundings, sameSeverity bool }{{true, true}, {true, false}, {false, true}, {false, false}} {
		key := func(id identity) identity {
			if !rule.sameSurroundings {
				id.surroundings = ""
			}
			return id
		}
		free := map[identity][]int{}
		for j, id := range then {
			if !taken[j] {
				free[key(id)] = append(free[key(id)], j)
			}
		}
		for i, d := range found {
			candidates := free[key(now[i])]
			at := slices.IndexFunc(candidates, func(j int) bool {
				return !matched[i] && (old[j].Severity == d.Severity || old[j].Severity > d.Severity && !rule.sameSeverity)
			})
			if at >= 0 {
				matched[i], taken[candidates[at]] = true, true
				free[key(now[i])] = slices.Delete(candidates, at, at+1)
			}
		}
	}
	var unmatched []Diagnostic
	for i, d := range found {
		if !matched[i] {
			unmatched = append(unmatched, d)
		}
	}
	return unmatched
}

func identify(found []Diagnostic, root *jsonc.Node) []identity {
	ids := make([]identity, len(found))
	entries := map[*jsonc.Node]string{}
	for i, d := range found {
		if d.Check.Topic == WholeFile { // it marks whatever comes first
			ids[i].check = d.Check
			continue
		}
		n := d.Subject(root)
		id := identity{check: d.Check, surroundings: linesUpTo(d.Span)}
		var entry *jsonc.Node // the outermost element of a list around n, such as a group of hooks
		for at := n; at != nil; at = at.Parent {
			if at.Key != nil {
				id.keys += "\x00" + at.Key.Text
			} else if at.Parent != nil {
				entry = at
			}
		}
		if entry != nil {
			if entries[entry] == "" {
				entries[entry] = jsonc.Marshal(entry.Value())
			}
			id.surroundings = entries[entry]
		}
		// The remedy stands for what has no text of its own, or text that changes for other reasons.
		id.text = cmp.Or(faultyText(d, n), without(cmp.Or(d.Remedy, d.Consequence), unicode.IsDigit))
		ids[i] = id
	}
	return ids
}

// faultyText returns the scalar or code that a finding marks, however it is quoted, and otherwise "".
func faultyText(d Diagnostic, n *jsonc.Node) string {
	switch {
	case d.IsSyntax():
		return ""
	case n == nil:
		return without(d.Span.Text(), isLayout)
	case n.Kind == jsonc.Array || n.Kind == jsonc.Object:
		return ""
	case d.Span.End <= n.Span.Start:
		return n.Name()
	case n.Kind == jsonc.String && d.Span.Start >= n.Span.Start:
		return n.Text[n.TextOffset(d.Span.Start):n.TextOffset(d.Span.End)]
	}
	return n.Text
}

// linesUpTo returns the end of the text up to a span's, from the line before it and without layout.
func linesUpTo(span source.Span) string {
	const reach = 200 // a whole file may be one line
	start := span.File.Line(max(span.Line()-1, 1)).Start
	return without(span.File.Text[max(start, span.End-reach):span.End], isLayout)
}

// isLayout reports whether a formatter may add, drop or swap a character.
func isLayout(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`"';,`, r) }

func without(text string, unwanted func(rune) bool) string {
	return strings.Join(strings.FieldsFunc(text, unwanted), "")
}
