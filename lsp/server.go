// Package lsp is the language server: the protocol, open buffers, and noticing
// changes on disk. What it says about settings comes from package analysis.
package lsp

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"settings-ls/analysis"
	"settings-ls/analysis/display"
	"settings-ls/analysis/secret"
)

// name is how the server calls itself in diagnostics, code action kinds and its own methods.
const name = "settings-ls"

// ErrNoShutdown is returned if the client asks the server to exit without shutting it down.
var ErrNoShutdown = errors.New("exit without shutdown")

// Options describe the machine that a server runs on.
type Options struct {
	// Workspace.Env.Dir is the project for a client that names no folder.
	// With a Workspace.Cache, that project is read while the client is still starting.
	Workspace analysis.Workspace
	Version   string
	// Log receives internal errors.
	Log io.Writer
	// PollInterval is how often the files that answers depend on are looked at.
	PollInterval time.Duration
}

type phase uint8

const (
	starting phase = iota
	running
	shutDown
	exited
)

// A server serves one client.
type server struct {
	Options
	*transport

	// mu is held while a backlog of messages or a change on disk is handled.
	mu      sync.Mutex
	phase   phase
	exitErr error
	client  client
	files   *files
}

// Serve speaks the protocol until the client exits or its input ends.
func Serve(in io.Reader, out io.Writer, options Options) error {
	s := &server{Options: options, transport: newTransport(in, out), files: newFiles(options.Workspace)}
	done := make(chan struct{})
	var background sync.WaitGroup
	background.Go(func() {
		_ = s.readAhead() // it is logged
		s.watchDisk(done)
	})
	defer background.Wait()
	defer close(done)
	for {
		backlog, err := s.receive()
		switch {
		case !s.handleAll(backlog):
			return s.exitErr
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("reading from the client: %w", err)
		}
	}
}

// handleAll reports whether to go on. Edits that arrive together are checked once.
func (s *server) handleAll(backlog []message) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, m := range backlog {
		switch {
		case m.refusal != nil:
			s.reply(m.id, nil, m.refusal)
		case m.id.IsValid():
			s.announceChanges()
			result, err := s.handle(m)
			s.reply(m.id, result, err)
		default:
			_, _ = s.handle(m) // a notification has no answer, not even an error
		}
		if s.phase == exited {
			return false
		}
	}
	s.announceChanges()
	return true
}

func (s *server) handle(m message) (result any, err error) {
	defer s.survive(m.method, &err)
	switch {
	case m.method == protocol.MethodExit:
		s.exit()
		return nil, nil
	case s.phase == starting && m.method == protocol.MethodInitialize:
		return call(m, s.initialize)
	case s.phase == starting:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the server is not initialized")
	case s.phase == shutDown:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is shut down")
	case m.id.IsValid():
		return s.handleRequest(m)
	}
	return nil, s.handleNotification(m)
}

func (s *server) handleRequest(m message) (any, error) {
	switch m.method {
	case protocol.MethodInitialize:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	case protocol.MethodShutdown:
		s.phase = shutDown
		return nil, nil
	case protocol.MethodTextDocumentDiagnostic:
		return call(m, s.pullDiagnostics)
	case protocol.MethodTextDocumentHover:
		return call(m, s.hover)
	case protocol.MethodTextDocumentCompletion:
		return call(m, s.complete)
	case protocol.MethodTextDocumentDefinition:
		return call(m, s.definition)
	case protocol.MethodTextDocumentReferences:
		return call(m, s.references)
	case protocol.MethodTextDocumentDocumentSymbol:
		return call(m, s.symbols)
	case protocol.MethodTextDocumentInlayHint:
		return call(m, s.hints)
	case protocol.MethodTextDocumentCodeAction:
		return call(m, s.codeActions)
	case protocol.MethodCodeActionResolve:
		return call(m, s.resolveAction)
	case methodStatus:
		return call(m, s.status)
	case methodEffective:
		return call(m, s.effective)
	case methodCan:
		return call(m, s.can)
	case methodAudit:
		return call(m, s.audit)
	case methodLayers:
		return call(m, s.layers)
	}
	return nil, jsonrpc2.ErrMethodNotFound
}

func (s *server) handleNotification(m message) error {
	switch m.method {
	case protocol.MethodTextDocumentDidOpen:
		return accept(m, s.didOpen)
	case protocol.MethodTextDocumentDidChange:
		return accept(m, s.didChange)
	case protocol.MethodTextDocumentDidClose:
		return accept(m, s.didClose)
	case protocol.MethodWorkspaceDidChangeWorkspaceFolders:
		return accept(m, s.didChangeFolders)
	case protocol.MethodTextDocumentDidSave, protocol.MethodWorkspaceDidChangeWatchedFiles:
		s.files.checkDisk()
	}
	return nil
}

// call decodes a request's parameters for its handler.
func call[P any](m message, handler func(*P) (any, error)) (any, error) {
	params := new(P)
	if protocol.Unmarshal(m.params, params) != nil {
		return nil, jsonrpc2.ErrInvalidParams // the decoder's error could quote a credential
	}
	return handler(params)
}

// accept is call for a notification.
func accept[P any](m message, handler func(*P)) error {
	_, err := call(m, func(params *P) (any, error) {
		handler(params)
		return nil, nil
	})
	return err
}

// survive, when deferred, logs a panic and turns it into an error.
func (s *server) survive(task string, err *error) {
	if cause := recover(); cause != nil {
		text := "internal error in " + task + ": " + display.Printable(secret.Mask(fmt.Sprint(cause)))
		_, _ = fmt.Fprintf(s.Log, "%s: %s\n%s", name, text, debug.Stack())
		*err = jsonrpc2.NewError(jsonrpc2.InternalError, text)
	}
}
