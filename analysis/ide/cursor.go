// Package ide answers an editor's questions about a view, in terms of offsets and free of any protocol.
package ide

import (
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
)

// valueAt returns the value whose name, text or bracket a cursor touches, and
// the span of that token. It returns nil between tokens, and for the root.
func valueAt(root *jsonc.Node, offset int) (*jsonc.Node, source.Span) {
	n := root.At(offset)
	switch {
	case n == nil || n == root || n.Kind == jsonc.Missing:
		return nil, source.Span{}
	case n.IsKey():
		return n.Parent, n.Span
	case !isContainer(n):
		return n, n.Span
	case offset == n.Span.Start || offset == n.Span.End-1:
		return n, n.Span.File.Span(offset, offset+1)
	}
	return nil, source.Span{}
}

func isContainer(n *jsonc.Node) bool { return n.Is(jsonc.Object) || n.Is(jsonc.Array) }
