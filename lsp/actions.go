package lsp

import (
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"settings-ls/analysis/ide"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

var actionKinds = [...]protocol.CodeActionKind{
	ide.QuickFix:        protocol.CodeActionKindQuickFix,
	ide.Move:            protocol.CodeActionKindRefactorMove,
	ide.FixAll:          protocol.CodeActionKindSourceFixAll + "." + name,
	ide.RemoveDeadRules: protocol.CodeActionKindSource + ".removeDeadRules." + name,
}

func (s *server) codeActions(params *protocol.CodeActionParams) (any, error) {
	offered := []protocol.CodeAction{}
	d, actions := s.actions(params.TextDocument.URI, params.Range, params.Context.Only...)
	for _, action := range actions {
		kind := actionKinds[action.Kind]
		converted := protocol.CodeAction{Title: action.Title, Kind: &kind}
		if action.Finding != nil {
			converted.Diagnostics, converted.IsPreferred = []protocol.Diagnostic{s.diagnostic(d.buffer, *action.Finding)}, &action.Preferred
		}
		// Editors ask at every move of the cursor, and these run the checks again and again.
		if action.Kind.OnWholeFile() && s.client.resolvesEdits {
			converted.Data, _ = protocol.Marshal(d.uri) // a string always encodes
		} else if converted.Edit = s.workspaceEdit(action.Edits()); converted.Edit == nil {
			continue
		}
		offered = append(offered, converted)
	}
	return offered, nil
}

func (s *server) resolveAction(unresolved *protocol.CodeAction) (any, error) {
	var u uri.URI
	if unresolved.Edit != nil {
		return unresolved, nil
	} else if protocol.Unmarshal(unresolved.Data, &u) != nil {
		return nil, jsonrpc2.ErrInvalidParams
	}
	_, actions := s.actions(u, protocol.Range{}, value(unresolved.Kind))
	for _, action := range actions {
		if action.Kind.OnWholeFile() && actionKinds[action.Kind] == value(unresolved.Kind) {
			unresolved.Edit = s.workspaceEdit(action.Edits())
		}
	}
	return unresolved, nil
}

func (s *server) actions(u uri.URI, selection protocol.Range, only ...protocol.CodeActionKind) (document, []ide.Action) {
	if d, ok := s.document(u); !ok || d.IsNeighbour() && len(d.analysed.found()) == 0 {
		return d, nil // editors ask at every move of the cursor
	}
	s.files.checkDisk() // an edit to a closed file must fit that file as it is now
	var kinds []ide.ActionKind
	for kind, named := range actionKinds {
		if isWanted(named, only) {
			kinds = append(kinds, ide.ActionKind(kind))
		}
	}
	d, ok := s.document(u)
	if !ok || kinds == nil {
		return d, nil
	}
	return d, ide.Actions(s.files.workspaceFor(d.file.Path), d.View, d.analysed.found(), spanOf(d.File(), selection, d.margin()), kinds...)
}

// isWanted reports whether kind is one of the requested kinds, or a part of one.
func isWanted(kind protocol.CodeActionKind, only []protocol.CodeActionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(wanted protocol.CodeActionKind) bool {
		return wanted == "" || strings.HasPrefix(string(kind)+".", string(wanted)+".")
	})
}

// workspaceEdit returns nil if there are no edits, or if they need a new file and the client cannot create one.
func (s *server) workspaceEdit(edits []source.Edit) *protocol.WorkspaceEdit {
	var paths []string
	byPath := map[string][]source.Edit{}
	for _, edit := range edits {
		path := edit.Span.File.Path
		if byPath[path] == nil {
			paths = append(paths, path)
		}
		byPath[path] = append(byPath[path], edit)
	}
	if len(paths) == 0 {
		return nil
	}
	var changes []protocol.DocumentChange
	plain, versioned := map[uri.URI][]protocol.TextEdit{}, s.client.versionedEdits
	for _, path := range paths {
		u, b := s.files.uriOf(path), s.files.bufferShowing(path)
		change := &protocol.TextDocumentEdit{}
		change.TextDocument.URI = u
		if b != nil {
			change.TextDocument.Version = new(b.version)
		} else if _, err := vfs.Stat(s.files.view(), path); err != nil {
			if !s.client.createsFiles {
				return nil
			}
			versioned = true
			changes = append(changes, &protocol.CreateFile{Kind: "create", URI: u})
		}
		source.SortEdits(byPath[path])
		for _, edit := range byPath[path] {
			textEdit := protocol.TextEdit{Range: rangeOf(edit.Span, b.margin()), NewText: edit.Text}
			plain[u], change.Edits = append(plain[u], textEdit), append(change.Edits, &textEdit)
		}
		changes = append(changes, change)
	}
	if versioned {
		return &protocol.WorkspaceEdit{DocumentChanges: changes}
	}
	return &protocol.WorkspaceEdit{Changes: plain}
}
