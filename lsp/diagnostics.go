package lsp

import (
	"reflect"

	"go.lsp.dev/protocol"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
)

// announceChanges tells the client what follows from the changes since it was last told.
func (s *server) announceChanges() {
	if !s.files.changed || s.phase != running {
		return
	}
	s.files.changed = false
	var pullAgain, hintAgain bool
	for _, b := range s.files.buffers {
		hintAgain, b.hinted = hintAgain || b.hinted, false
		if s.client.pulls && b.edited {
			continue // the client pulls these by itself
		}
		if news, _ := s.updateDiagnostics(b); news && s.client.pulls { // an error is logged
			pullAgain = true
		} else if news {
			s.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{
				URI: b.uri, Version: protocol.NewOptional(b.version), Diagnostics: b.delivered,
			})
		}
	}
	if pullAgain {
		s.request(protocol.MethodWorkspaceDiagnosticRefresh)
	}
	if hintAgain && s.client.refreshesHints {
		s.request(protocol.MethodWorkspaceInlayHintRefresh)
	}
	if s.client.wantsDidChanges {
		s.notify(methodDidChange, struct{}{})
	}
}

// updateDiagnostics sets b.delivered, and reports whether that is news to the client.
func (s *server) updateDiagnostics(b *buffer) (news bool, err error) {
	defer s.survive("diagnostics", &err)
	edited := b.edited
	b.edited = false
	a := s.files.analyse(b)
	if a == b.deliveredFrom && !edited {
		return false, nil
	}
	diagnostics := []protocol.Diagnostic{}
	if a.view != nil {
		diagnostics = make([]protocol.Diagnostic, len(a.found()))
		for i, d := range a.found() {
			diagnostics[i] = s.diagnostic(b, d)
		}
	} else if len(b.delivered) == 0 {
		return false, nil // silence on other files
	}
	news = edited || !reflect.DeepEqual(diagnostics, b.delivered)
	b.delivered, b.deliveredFrom = diagnostics, a
	return news, nil
}

func (s *server) pullDiagnostics(params *protocol.DocumentDiagnosticParams) (any, error) {
	report := &protocol.FullDocumentDiagnosticReport{Kind: "full", Items: []protocol.Diagnostic{}}
	if b := s.files.buffer(params.TextDocument.URI); b != nil {
		if _, err := s.updateDiagnostics(b); err != nil {
			return nil, err
		}
		if b.delivered != nil {
			report.Items = b.delivered
		}
	}
	return report, nil
}

var severities = [...]protocol.DiagnosticSeverity{
	lint.Hint:    protocol.DiagnosticSeverityHint,
	lint.Info:    protocol.DiagnosticSeverityInformation,
	lint.Warning: protocol.DiagnosticSeverityWarning,
	lint.Error:   protocol.DiagnosticSeverityError,
}

func (s *server) diagnostic(b *buffer, d lint.Diagnostic) protocol.Diagnostic {
	converted := protocol.Diagnostic{
		Range: rangeOf(d.Span, b.margin()), Severity: severities[d.Severity],
		Code: protocol.String(d.Check.ID), Source: protocol.NewOptional(name), Message: protocol.String(display.Plain(d.Message())),
	}
	var tags []protocol.DiagnosticTag
	if d.Unnecessary {
		tags = append(tags, protocol.DiagnosticTagUnnecessary)
	}
	if d.Deprecated {
		tags = append(tags, protocol.DiagnosticTagDeprecated)
	}
	converted.Tags.Set(tags)
	for _, related := range d.Related {
		converted.RelatedInformation = append(converted.RelatedInformation,
			protocol.DiagnosticRelatedInformation{Location: s.files.location(related.Span), Message: display.Plain(related.Message)})
	}
	return converted
}
