package lint

import (
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/source"
	"settings-ls/schema"
)

// Code quotes the user's text in a message: masked, shortened and on one line.
func Code(text string) string {
	return "`" + source.Printable(source.Shorten(secret.Mask(text), 80)) + "`"
}

// CodeOf is Code for a value, which may be secret by its name alone.
func CodeOf(n *jsonc.Node) string {
	value := secret.MaskAt(n, n.Value())
	if text, ok := value.(string); ok && text != "" {
		return Code(text)
	}
	return Code(jsonc.Marshal(value))
}

// Count writes "1 hook" or "2 hooks".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// join writes "a, b and c" with the given conjunction.
func join(items []string, conjunction string) string { return schema.Enumerate(items, conjunction) }

// closest returns the candidate that word is likely a misspelling of, or "".
func closest(word string, candidates []string) string {
	best, limit := "", min(len(word)/4, 3)
	word = strings.ToLower(word)
	for _, candidate := range candidates {
		if max(len(word)-len(candidate), len(candidate)-len(word)) > limit {
			continue
		}
		if distance := typoDistance(word, strings.ToLower(candidate)); distance <= limit {
			best, limit = candidate, distance-1
		}
	}
	return best
}

// typoDistance is the edit distance, except that two swapped neighbors are one slip.
func typoDistance(a, b string) int {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			if a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
				return 1
			}
			break
		}
	}
	return levenshtein.ComputeDistance(a, b)
}

// didYouMean returns "; did you mean `x`?" for the closest candidate, or "".
func didYouMean(word string, candidates []string) string {
	if match := closest(word, candidates); match != "" {
		return "; did you mean " + Code(match) + "?"
	}
	return ""
}

// A fileLoss says what a fault that costs the whole file costs. Get it with Memo(p, lossOf).
type fileLoss string

func lossOf(p *Pass) fileLoss {
	if p.Project.Snapshot.StopsStart(p.Document) {
		return "Claude Code refuses to start"
	}
	if contents := Contents(p.Root, false); contents != "" {
		return fileLoss("Claude Code ignores this whole file, including its " + contents)
	}
	return "Claude Code ignores this whole file"
}

// Contents counts a file's rules and hooks: "4 deny rules and 1 hook". Unless
// withAllow is set, allow rules are named only if there is no other rule.
func Contents(root *jsonc.Node, withAllow bool) string {
	var parts []string
	for _, list := range []string{"deny", "ask", "allow"} {
		if n := len(root.Get("permissions", list).Elements()); n > 0 && (list != "allow" || withAllow || len(parts) == 0) {
			parts = append(parts, Count(n, list+" rule"))
		}
	}
	hooks := 0
	for _, event := range root.Get("hooks").Members() {
		for _, group := range event.Elements() {
			hooks += max(len(group.Get("hooks").Elements()), 1)
		}
	}
	if hooks > 0 {
		parts = append(parts, Count(hooks, "hook"))
	}
	return join(parts, "and")
}

// opening is the span for a finding about a file as a whole.
func opening(p *Pass) source.Span {
	if p.Root != nil {
		return p.File.Span(p.Root.Span.Start, min(p.Root.Span.Start+1, p.Root.Span.End))
	}
	return p.File.Span(0, 0)
}

func capitalize(words string) string { return strings.ToUpper(words[:1]) + words[1:] }
