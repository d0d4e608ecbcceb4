package lsp

import (
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"settings-ls/analysis/display"
	"settings-ls/analysis/ide"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

var actionKinds = [...]protocol.CodeActionKind{
	ide.QuickFix:        protocol.CodeActionKindQuickFix,
	ide.Move:            protocol.CodeActionKindRefactorMove,
	ide.FixAll:          protocol.CodeActionKindSourceFixAll + "." + name,
	ide.RemoveDeadRules: protocol.CodeActionKindSource + ".removeDeadRules." + name,
	ide.Tidy:            protocol.CodeActionKindSource + ".tidy." + name,
	ide.MergeRules:      protocol.CodeActionKindRefactorRewrite,
}

// An unresolved action is what a client hands back to have the edit computed.
type unresolved struct {
	URI  uri.URI        `json:"uri"`
	Kind ide.ActionKind `json:"kind"`
}

func (s *server) codeActions(params *protocol.CodeActionParams) (any, error) {
	only := params.Context.Only
	var kinds []ide.ActionKind
	for kind, named := range actionKinds {
		if isWanted(named, only) || ide.ActionKind(kind) == ide.RemoveDeadRules && isWanted(protocol.CodeActionKindQuickFix, only) {
			kinds = append(kinds, ide.ActionKind(kind))
		}
	}
	offered := []protocol.CodeAction{}
	d, actions := s.actions(params.TextDocument.URI, params.Range, kinds...)
	for _, action := range actions {
		kind := actionKinds[action.Kind]
		converted := protocol.CodeAction{Title: display.Printable(display.Plain(action.Title)), Kind: &kind}
		// Light bulbs leave source actions out, so one that resolves the finding at the cursor is a quick fix there.
		if action.Finding != nil && isWanted(protocol.CodeActionKindQuickFix, only) {
			kind = protocol.CodeActionKindQuickFix
			converted.Diagnostics, converted.IsPreferred = []protocol.Diagnostic{s.diagnostic(d.buffer, *action.Finding)}, &action.Preferred
		}
		if !isWanted(kind, only) {
			continue
		}
		// Editors ask at every move of the cursor, and these run the checks again and again.
		if action.Kind.OnWholeFile() && s.client.resolvesEdits {
			converted.Data, _ = protocol.Marshal(unresolved{d.uri, action.Kind}) // it always encodes
		} else if converted.Edit = s.workspaceEdit(action.Edits()); converted.Edit == nil {
			continue
		}
		offered = append(offered, converted)
	}
	return offered, nil
}

func (s *server) resolveAction(chosen *protocol.CodeAction) (any, error) {
	var data unresolved
	if chosen.Edit != nil {
		return chosen, nil
	} else if protocol.Unmarshal(chosen.Data, &data) != nil || !data.Kind.OnWholeFile() {
		return nil, jsonrpc2.ErrInvalidParams
	}
	if _, actions := s.actions(data.URI, protocol.Range{}, data.Kind); len(actions) > 0 {
		chosen.Edit = s.workspaceEdit(actions[0].Edits())
	}
	return chosen, nil
}

func (s *server) actions(u uri.URI, selection protocol.Range, kinds ...ide.ActionKind) (document, []ide.Action) {
	d, ok := s.document(u)
	if !ok || d.IsNeighbour() && len(d.found()) == 0 {
		return d, nil // editors ask at every move of the cursor
	}
	w := s.files.checkedScope(d.file.Path).workspace // an edit to a closed file must fit that file as it is now
	if d, ok = s.document(u); !ok || kinds == nil {
		return d, nil
	}
	actions := ide.Actions(w, d.View, d.found(), spanOf(d.File(), selection, d.margin()), kinds...)
	if slices.Contains(kinds, ide.Move) && d.Document != nil && d.Document.Layer == settings.User {
		actions = append(actions, s.movesToOtherFolders(d, selection)...)
	}
	return d, actions
}

// movesToOtherFolders offers the workspace folders that the user's file is not seen from, each judged on its own settings.
func (s *server) movesToOtherFolders(d document, selection protocol.Range) (actions []ide.Action) {
	for _, folder := range s.files.folders {
		if w := s.files.checkedScope(folder).workspace; folder != d.Snapshot.Dir {
			if view := w.Open(d.file.Path); view != nil {
				actions = append(actions, ide.Actions(w, view, nil, spanOf(view.File(), selection, d.margin()), ide.Move)...)
			}
		}
	}
	return actions
}

// isWanted reports whether kind is one of the requested kinds, or a part of one.
func isWanted(kind protocol.CodeActionKind, only []protocol.CodeActionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(wanted protocol.CodeActionKind) bool {
		return wanted == "" || strings.HasPrefix(string(kind)+".", string(wanted)+".")
	})
}

// workspaceEdit returns nil if there are no edits, or if they need a new file that the client cannot create.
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
		if b != nil && b.isDeleted() {
			return nil // the client would put the edit into the old text
		} else if b != nil {
			change.TextDocument.Version = new(b.version)
		} else if _, err := vfs.Stat(s.files.scopeOf(path).fs, path); err != nil {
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
