package lsp

import (
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// A client holds what the editor can do and has asked for.
type client struct {
	// pulls is set only if the client can also be told to pull again. Otherwise
	// it would miss changes in other files, and diagnostics are pushed instead.
	pulls           bool
	refreshesHints  bool
	plainTextOnly   bool
	snippets        bool
	nestedSymbols   bool
	versionedEdits  bool
	createsFiles    bool
	resolvesEdits   bool
	wantsDidChanges bool
}

// initializationOptions are the settings of this server that a client may send.
type initializationOptions struct {
	DidChange bool `json:"didChange"`
}

func newClient(params *protocol.InitializeParams) client {
	text, workspace := value(params.Capabilities.TextDocument), value(params.Capabilities.Workspace)
	edits, formats := value(workspace.WorkspaceEdit), value(text.Hover).ContentFormat
	var options initializationOptions
	_ = protocol.Unmarshal(params.InitializationOptions, &options) // absent or malformed options are no reason to refuse
	return client{
		pulls:           text.Diagnostic != nil && value(value(workspace.Diagnostics).RefreshSupport),
		refreshesHints:  value(value(workspace.InlayHint).RefreshSupport),
		plainTextOnly:   len(formats) > 0 && !slices.Contains(formats, protocol.MarkupKindMarkdown),
		snippets:        value(value(value(text.Completion).CompletionItem).SnippetSupport),
		nestedSymbols:   value(value(text.DocumentSymbol).HierarchicalDocumentSymbolSupport),
		versionedEdits:  value(edits.DocumentChanges),
		createsFiles:    slices.Contains(edits.ResourceOperations, protocol.ResourceOperationKindCreate),
		resolvesEdits:   slices.Contains(value(text.CodeAction).ResolveSupport.Properties, "edit"),
		wantsDidChanges: options.DidChange,
	}
}

// markup wraps Markdown, which a client that cannot render it shows as it is written.
func (c client) markup(markdown string) *protocol.MarkupContent {
	if c.plainTextOnly {
		return &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: markdown}
	}
	return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: markdown}
}

// value reads an optional field.
func value[T any](field *T) (v T) {
	if field != nil {
		v = *field
	}
	return v
}

func (s *server) initialize(params *protocol.InitializeParams) (any, error) {
	s.phase, s.client = running, newClient(params)
	folders, _ := params.WorkspaceFolders.Get()
	if root := params.RootURI; len(folders) == 0 && root != nil { //nolint:staticcheck // older clients send nothing else
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	s.files.folders = folderPaths(folders)

	yes := protocol.Boolean(true)
	capabilities := protocol.ServerCapabilities{
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: yes,
		},
		HoverProvider:          yes,
		CompletionProvider:     &protocol.CompletionOptions{TriggerCharacters: []string{`"`, "(", "/", "|", "$", ":"}},
		DefinitionProvider:     yes,
		ReferencesProvider:     yes,
		DocumentSymbolProvider: yes,
		InlayHintProvider:      yes,
		CodeActionProvider:     &protocol.CodeActionOptions{CodeActionKinds: actionKinds[:], ResolveProvider: new(true)},
		Workspace: &protocol.WorkspaceOptions{
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes},
		},
	}
	if s.client.pulls {
		capabilities.DiagnosticProvider = &protocol.DiagnosticOptions{Identifier: new(name), InterFileDependencies: true}
	}
	return &protocol.InitializeResult{
		Capabilities: capabilities,
		ServerInfo:   protocol.ServerInfo{Name: name, Version: protocol.NewOptional(s.Version)},
	}, nil
}

func (s *server) exit() {
	if s.phase != shutDown {
		s.exitErr = ErrNoShutdown
	}
	s.phase = exited
}

func (s *server) didChangeFolders(params *protocol.DidChangeWorkspaceFoldersParams) {
	removed := folderPaths(params.Event.Removed)
	kept := slices.DeleteFunc(s.files.folders, func(folder string) bool { return slices.Contains(removed, folder) })
	s.files.folders = slices.Concat(kept, folderPaths(params.Event.Added))
	s.files.startOver()
}

func folderPaths(folders []protocol.WorkspaceFolder) []string {
	var paths []string
	for _, folder := range folders {
		if path := pathOf(folder.URI); path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}

// didOpenParams keeps the URI as the client spells it, which the library's type does not.
type didOpenParams struct {
	TextDocument struct {
		URI     string `json:"uri"`
		Version int32  `json:"version"`
		Text    string `json:"text"`
	} `json:"textDocument"`
}

func (s *server) didOpen(params *didOpenParams) {
	s.files.open(uri.URI(params.TextDocument.URI), params.TextDocument.Version, params.TextDocument.Text)
}

type didChangeParams struct {
	TextDocument   protocol.VersionedTextDocumentIdentifier `json:"textDocument"`
	ContentChanges []change                                 `json:"contentChanges"`
}

func (s *server) didChange(params *didChangeParams) {
	if b := s.files.buffer(params.TextDocument.URI); b != nil {
		s.files.edit(b, params.TextDocument.Version, params.ContentChanges)
	}
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) {
	b := s.files.buffer(params.TextDocument.URI)
	if b == nil {
		return
	}
	s.files.close(b)
	if !s.client.pulls && b.delivered != nil {
		s.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{URI: b.uri, Diagnostics: []protocol.Diagnostic{}})
	}
}
