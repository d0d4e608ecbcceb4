package lint

import (
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
)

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
