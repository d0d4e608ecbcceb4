package ide

import (
	"strings"

	"settings-ls/analysis"
	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
)

// A Symbol is one member or element in the outline of a file.
type Symbol struct {
	// Name is never blank. Detail is a member's value, in short.
	Name, Detail string
	Kind         jsonc.Kind
	// Span covers the whole entry, and NameSpan the part of it to select.
	Span, NameSpan source.Span
	Children       []Symbol
}

// Symbols returns the outline of the file. That of Markdown is its headings, which are left to others.
func Symbols(v *analysis.View) []Symbol {
	if v.IsMarkdown() {
		return nil
	}
	return symbolsIn(v.Tree().Root)
}

func symbolsIn(container *jsonc.Node) []Symbol {
	if !isContainer(container) {
		return nil
	}
	symbols := make([]Symbol, len(container.Children))
	for i, n := range container.Children {
		symbol := Symbol{Kind: n.Kind, Span: n.Entry(), NameSpan: n.Span, Children: symbolsIn(n)}
		switch {
		case n.Key != nil:
			symbol.Name, symbol.NameSpan = display.Quotable(labelOf(n.Key)), n.Key.Span
			if n.Kind != jsonc.Missing {
				symbol.Detail = display.Quotable(summaryOfNode(n))
			}
		case isContainer(n):
			symbol.Name, symbol.NameSpan.End = display.Quotable(labelOf(n)), min(n.Span.Start+1, n.Span.End)
		default:
			symbol.Name = display.Quotable(labelOf(n))
		}
		if strings.TrimSpace(symbol.Name) == "" {
			symbol.Name = jsonc.Quote(symbol.Name)
		}
		symbols[i] = symbol
	}
	return symbols
}
