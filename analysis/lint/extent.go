package lint

import (
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
)

// A FileLoss says what a fault that costs the whole file costs. Get it with Memo(p, lossOf).
type FileLoss string

// LossOf words the loss of the checked file.
func LossOf(p *Pass) FileLoss {
	if p.Project.Snapshot.StopsStart(p.Document) {
		return "Claude Code refuses to start"
	}
	if contents := Contents(p.Root, false); contents != "" {
		return FileLoss("Claude Code ignores this whole file, including its " + contents)
	}
	return "Claude Code ignores this whole file"
}

// Contents counts a file's rules and hooks: "4 deny rules and 1 hook". Unless
// withAllow is set, allow rules are named only if there is no other rule.
func Contents(root *jsonc.Node, withAllow bool) string {
	var parts []string
	for _, list := range []string{"deny", "ask", "allow"} {
		if n := len(root.Get("permissions", list).Elements()); n > 0 && (list != "allow" || withAllow || len(parts) == 0) {
			parts = append(parts, display.Count(n, list+" rule"))
		}
	}
	hooks := 0
	for _, event := range root.Get("hooks").Members() {
		for _, group := range event.Elements() {
			hooks += max(len(group.Get("hooks").Elements()), 1)
		}
	}
	if hooks > 0 {
		parts = append(parts, display.Count(hooks, "hook"))
	}
	return display.Join(parts, "and")
}

// Opening is the span for a finding about a file as a whole.
func Opening(p *Pass) source.Span {
	if p.Root != nil {
		return p.File.Span(p.Root.Span.Start, min(p.Root.Span.Start+1, p.Root.Span.End))
	}
	return p.File.Span(0, 0)
}

// Brief returns a span that marks a value without covering the screen.
func Brief(n *jsonc.Node) source.Span {
	const maxLines = 6
	switch {
	case n.Kind != jsonc.Array && n.Kind != jsonc.Object:
		return n.Span
	case strings.Count(n.Entry().Text(), "\n") < maxLines:
		return n.Entry()
	case n.Key != nil:
		return n.Key.Span
	}
	// As many of its first lines as fit.
	span := n.Span
	span.End = span.File.Line(span.Line() + maxLines - 1).End
	return span
}
