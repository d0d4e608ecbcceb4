package lsp

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"settings-ls/analysis"
	"settings-ls/analysis/ide"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
)

// A document is an open settings file, neighbour or configuration.
type document struct {
	*buffer
	*analysis.View
	found func() []lint.Diagnostic
}

// document reports false for any other file, about which the server says nothing.
func (s *server) document(u uri.URI) (document, bool) {
	b := s.files.buffer(u)
	if b == nil {
		return document{}, false
	}
	a := s.files.analyse(b)
	return document{b, a.view, a.found}, a.view != nil && a.view.Script == nil
}

func (d document) offset(p protocol.Position) int { return offsetOf(d.File(), p, d.margin()) }

func (s *server) hover(params *protocol.HoverParams) (any, error) {
	if d, ok := s.document(params.TextDocument.URI); ok {
		if hover := ide.HoverAt(d.View, d.offset(params.Position)); hover.Markdown != "" {
			return &protocol.Hover{Contents: s.client.markup(hover.Markdown), Range: new(rangeOf(hover.Span, d.margin()))}, nil
		}
	}
	return nil, nil
}

func (s *server) definition(params *protocol.DefinitionParams) (any, error) {
	d, ok := s.document(params.TextDocument.URI)
	if !ok {
		return nil, nil
	}
	return s.files.locations(ide.Definition(d.View, d.offset(params.Position))), nil
}

func (s *server) references(params *protocol.ReferenceParams) (any, error) {
	d, ok := s.document(params.TextDocument.URI)
	if !ok {
		return nil, nil
	}
	return s.files.locations(ide.References(d.View, d.offset(params.Position), params.Context.IncludeDeclaration)), nil
}

func (s *server) hints(params *protocol.InlayHintParams) (any, error) {
	d, ok := s.document(params.TextDocument.URI)
	if !ok {
		return nil, nil
	}
	d.hinted = true
	hints := []protocol.InlayHint{}
	for _, hint := range ide.Hints(d.View, spanOf(d.File(), params.Range, d.margin())) {
		hints = append(hints, protocol.InlayHint{
			Position: positionOf(d.File(), hint.Offset, d.margin()), Label: protocol.String(hint.Label),
			Tooltip: s.client.markup(hint.Markdown), PaddingLeft: new(true),
		})
	}
	return hints, nil
}

var symbolKinds = [...]protocol.SymbolKind{
	jsonc.Missing: protocol.SymbolKindKey,
	jsonc.Null:    protocol.SymbolKindNull,
	jsonc.Bool:    protocol.SymbolKindBoolean,
	jsonc.Number:  protocol.SymbolKindNumber,
	jsonc.String:  protocol.SymbolKindString,
	jsonc.Array:   protocol.SymbolKindArray,
	jsonc.Object:  protocol.SymbolKindObject,
}

func (s *server) symbols(params *protocol.DocumentSymbolParams) (any, error) {
	d, ok := s.document(params.TextDocument.URI)
	switch {
	case !ok:
		return nil, nil
	case s.client.nestedSymbols:
		return d.nestedSymbols(ide.Symbols(d.View)), nil
	}
	return d.appendFlatSymbols([]protocol.SymbolInformation{}, ide.Symbols(d.View), nil), nil
}

func (d document) nestedSymbols(symbols []ide.Symbol) []protocol.DocumentSymbol {
	nested := make([]protocol.DocumentSymbol, len(symbols))
	for i, symbol := range symbols {
		start := positionOf(d.File(), symbol.Span.Start, d.margin())
		nested[i] = protocol.DocumentSymbol{
			Name: symbol.Name, Detail: &symbol.Detail, Kind: symbolKinds[symbol.Kind],
			SelectionRange: rangeOf(symbol.NameSpan, d.margin()), Children: d.nestedSymbols(symbol.Children),
		}
		// The end comes last: converting offsets in order is linear also on one long line.
		nested[i].Range = protocol.Range{Start: start, End: positionOf(d.File(), symbol.Span.End, d.margin())}
	}
	return nested
}

func (d document) appendFlatSymbols(flat []protocol.SymbolInformation, symbols []ide.Symbol, container *string) []protocol.SymbolInformation {
	for _, symbol := range symbols {
		flat = append(flat, protocol.SymbolInformation{
			BaseSymbolInformation: protocol.BaseSymbolInformation{Name: symbol.Name, Kind: symbolKinds[symbol.Kind], ContainerName: container},
			Location:              protocol.Location{URI: d.uri, Range: rangeOf(symbol.Span, d.margin())},
		})
		flat = d.appendFlatSymbols(flat, symbol.Children, &symbol.Name)
	}
	return flat
}
