package lsp

import (
	"strconv"
	"strings"

	"go.lsp.dev/protocol"

	"settings-ls/analysis/ide"
)

var completionKinds = [...]protocol.CompletionItemKind{
	ide.KeyCompletion:      protocol.CompletionItemKindProperty,
	ide.ValueCompletion:    protocol.CompletionItemKindValue,
	ide.SnippetCompletion:  protocol.CompletionItemKindSnippet,
	ide.ToolCompletion:     protocol.CompletionItemKindFunction,
	ide.VariableCompletion: protocol.CompletionItemKindVariable,
	ide.FileCompletion:     protocol.CompletionItemKindFile,
	ide.FolderCompletion:   protocol.CompletionItemKindFolder,
}

func (s *server) complete(params *protocol.CompletionParams) (any, error) {
	d, ok := s.document(params.TextDocument.URI)
	if !ok {
		return nil, nil
	}
	offered := ide.Complete(d.View, d.offset(params.Position))
	list := &protocol.CompletionList{IsIncomplete: offered.Incomplete, Items: make([]protocol.CompletionItem, len(offered.Items))}
	if len(offered.Items) == 0 {
		return list, nil
	}
	replaced := rangeOf(offered.Span, d.margin())
	var additional []protocol.TextEdit
	for _, edit := range offered.Additional {
		additional = append(additional, protocol.TextEdit{Range: rangeOf(edit.Span, d.margin()), NewText: edit.Text})
	}
	for i, offer := range offered.Items {
		edit := &protocol.TextEdit{Range: replaced}
		item := protocol.CompletionItem{Label: offer.Label, Kind: completionKinds[offer.Kind], TextEdit: edit, AdditionalTextEdits: additional}
		// Editors would sort by label. Adding a power of ten gives every index the same width.
		item.SortText = protocol.NewOptional(strconv.Itoa(10000 + i))
		if offer.Description != "" {
			item.Documentation = s.client.markup(offer.Description)
		}
		if s.client.snippets {
			edit.NewText, item.InsertTextFormat = snippet(offer.Text), protocol.InsertTextFormatSnippet
		} else {
			edit.NewText = offer.Text.Plain(offered.Span)
		}
		list.Items[i] = item
	}
	return list, nil
}

// snippet writes a template in the protocol's syntax.
func snippet(template ide.Template) string {
	var out strings.Builder
	out.Grow(len(template) + len("${1:}"))
	stops := 0
	for text, isPlaceholder := range template.Parts() {
		if isPlaceholder {
			stops++
			out.WriteString("${" + strconv.Itoa(stops))
			if text != "" {
				out.WriteByte(':')
			}
		}
		for i := range len(text) {
			if c := text[i]; c == '$' || c == '\\' || c == '}' && isPlaceholder {
				out.WriteByte('\\')
			}
			out.WriteByte(text[i])
		}
		if isPlaceholder {
			out.WriteByte('}')
		}
	}
	return out.String()
}
