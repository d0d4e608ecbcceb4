package lsp

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"settings-ls/analysis"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

// The usual files, from the root of a test's machine. The project's name needs escaping in a URI.
const (
	repo        = "my repo 100%"
	userFile    = "home/.claude/settings.json"
	projectFile = repo + "/.claude/settings.json"
	localFile   = repo + "/.claude/settings.local.json"
	configFile  = repo + "/.claude/settings-ls.jsonc"
)

// capable is what a client like VS Code declares, but for pulling diagnostics.
const capable = `{
	"workspace": {"workspaceEdit": {"documentChanges": true, "resourceOperations": ["create"]}, "inlayHint": {"refreshSupport": true}},
	"textDocument": {
		"completion": {"completionItem": {"snippetSupport": true}},
		"documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
		"codeAction": {"resolveSupport": {"properties": ["edit"]}}}}`

const pulling = `{"workspace": {"diagnostics": {"refreshSupport": true}}, "textDocument": {"diagnostic": {}}}`

// patience only keeps a broken server from hanging the tests.
const patience = time.Minute

type object = map[string]any

// An editor drives a server over pipes, on a machine in a temporary folder.
type editor struct {
	*testing.T
	root     string
	options  Options
	log      bytes.Buffer
	toServer io.WriteCloser
	incoming chan received
	ended    chan error
	lastID   int
	// seen holds the server's notifications and requests that have not been taken.
	seen []received
}

type received struct {
	ID     any
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *struct{ Code jsonrpc2.Code }
}

type finding struct {
	Range              protocol.Range
	Code, Message      string
	RelatedInformation []struct{ Location protocol.Location }
}

func newEditor(t *testing.T) *editor {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	e := &editor{T: t, root: root}
	env := settings.Env{FS: vfs.Disk{}, Target: target.On(target.Host), Home: e.path("home"), Dir: root, ManagedDir: e.path("managed")}
	e.options = Options{Workspace: analysis.Workspace{Env: env}, Log: &e.log, PollInterval: 10 * time.Millisecond}
	e.write(repo+"/.git/HEAD", "")
	return e
}

func (e *editor) connect() *editor {
	serverIn, toServer := io.Pipe()
	fromServer, serverOut := io.Pipe()
	e.toServer, e.incoming, e.ended = toServer, make(chan received, 1<<12), make(chan error, 1)
	go func() {
		e.ended <- Serve(serverIn, serverOut, e.options)
		_ = serverOut.Close()
	}()
	go func() {
		defer close(e.incoming)
		for frames := newTransport(fromServer, io.Discard).frames; ; {
			var m received
			if body, _, err := frames.ReadFrame(context.Background()); err != nil || json.Unmarshal(body, &m) != nil {
				return
			}
			e.incoming <- m
		}
	}()
	e.Cleanup(func() {
		_ = toServer.Close()
		for range e.incoming { //nolint:revive // waits for the server to end
		}
		if e.log.Len() > 0 {
			e.Errorf("the server logged:\n%s", &e.log)
		}
	})
	return e
}

// start connects and initializes, with the project as the workspace folder.
func (e *editor) start(capabilities string) (offered object) {
	var result struct{ Capabilities object }
	e.connect().call("initialize", object{
		"capabilities": json.RawMessage(capabilities), "workspaceFolders": []object{{"uri": e.uri(repo), "name": "repo"}},
		"initializationOptions": object{"didChange": capabilities == capable},
	}, &result)
	e.notify("initialized", object{})
	return result.Capabilities
}

func (e *editor) path(name string) string { return filepath.Join(e.root, name) }
func (e *editor) uri(name string) uri.URI { return uri.File(e.path(name)) }

func (e *editor) must(err error) {
	e.Helper()
	if err != nil {
		e.Fatal(err)
	}
}

// write replaces a file in one step, so that the server never sees half of it.
func (e *editor) write(name, text string) {
	e.must(os.MkdirAll(filepath.Dir(e.path(name)), 0o755))
	e.must(os.WriteFile(e.path("new"), []byte(text), 0o644))
	e.insist(func() error { return os.Rename(e.path("new"), e.path(name)) })
}

func (e *editor) remove(name string) { e.insist(func() error { return os.Remove(e.path(name)) }) }

// insist tries again as editors do, since Windows refuses a change while the file is being read.
func (e *editor) insist(change func() error) {
	err := change()
	for tries := 0; err != nil && tries < 1000; tries++ {
		time.Sleep(10 * time.Millisecond)
		err = change()
	}
	e.must(err)
}

// send writes messages at once. A string is sent as it is.
func (e *editor) send(messages ...any) {
	var out bytes.Buffer
	for _, m := range messages {
		body, isText := m.(string)
		if !isText {
			m.(object)["jsonrpc"] = "2.0"
			encoded, _ := json.Marshal(m)
			body = string(encoded)
		}
		fmt.Fprintf(&out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	_, err := e.toServer.Write(out.Bytes())
	e.must(err)
}

func (e *editor) notify(method string, params any) {
	e.send(object{"method": method, "params": params})
}

func (e *editor) next() received {
	e.Helper()
	select {
	case m, ok := <-e.incoming:
		if !ok {
			e.Fatal("the server has ended")
		}
		return m
	case <-time.After(patience):
		e.Fatal("the server is silent")
		return received{}
	}
}

func (e *editor) response() received {
	e.Helper()
	for {
		m := e.next()
		if m.Method == "" {
			return m
		}
		e.seen = append(e.seen, m)
	}
}

func (e *editor) request(method string, params any) received {
	e.Helper()
	e.lastID++
	e.send(object{"id": e.lastID, "method": method, "params": params})
	return e.response()
}

func (e *editor) call(method string, params, result any) {
	e.Helper()
	m := e.request(method, params)
	if m.Error != nil {
		e.Fatalf("%s: error %d", method, m.Error.Code)
	}
	e.must(json.Unmarshal(m.Result, result))
}

// answer returns a result as JSON text.
func (e *editor) answer(method string, params any) string {
	e.Helper()
	var result json.RawMessage
	e.call(method, params, &result)
	return string(result)
}

func (e *editor) wantError(m received, code jsonrpc2.Code) {
	e.Helper()
	if m.Error == nil || m.Error.Code != code {
		e.Errorf("got %s %v, want error %d", m.Result, m.Error, code)
	}
}

func (e *editor) wantAll(text string, parts ...string) {
	e.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			e.Errorf("%s is not in %s", part, text)
		}
	}
}

// take returns what the server has sent with a method, once it has handled everything so far.
func (e *editor) take(method string) (taken []received) {
	e.request("$/barrier", nil)
	e.seen = slices.DeleteFunc(e.seen, func(m received) bool {
		if m.Method == method {
			taken = append(taken, m)
		}
		return m.Method == method
	})
	return taken
}

// await waits for the server to send a method by itself.
func (e *editor) await(method string) {
	e.Helper()
	for !slices.ContainsFunc(e.seen, func(m received) bool { return m.Method == method }) {
		e.seen = append(e.seen, e.next())
	}
}

const publish = protocol.MethodTextDocumentPublishDiagnostics

// published returns the latest findings that were pushed since it was last asked, by file.
func (e *editor) published() map[uri.URI][]finding {
	latest := map[uri.URI][]finding{}
	for _, m := range e.take(publish) {
		var params struct {
			URI         string
			Diagnostics []finding
		}
		e.must(json.Unmarshal(m.Params, &params))
		latest[uri.URI(params.URI)] = params.Diagnostics
	}
	return latest
}

// wantPublished checks the IDs of the findings that were just pushed for a file.
func (e *editor) wantPublished(name string, ids ...string) []finding {
	e.Helper()
	found, ok := e.published()[e.uri(name)]
	if !ok || !slices.EqualFunc(found, ids, func(f finding, id string) bool { return f.Code == id }) {
		e.Fatalf("%s: published %t, %+v; want %q", name, ok, found, ids)
	}
	return found
}

func (e *editor) pull(name string) []finding {
	var report struct{ Items []finding }
	e.call("textDocument/diagnostic", e.about(name), &report)
	return report.Items
}

func (e *editor) about(name string) object { return object{"textDocument": object{"uri": e.uri(name)}} }

func (e *editor) at(name string, line, character int) object {
	params := e.about(name)
	params["position"] = object{"line": line, "character": character}
	return params
}

func (e *editor) open(name, text string) {
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": e.uri(name), "languageId": "jsonc", "version": 1, "text": text}})
}

func (e *editor) change(name string, version int, changes ...object) object {
	return object{"method": "textDocument/didChange", "params": object{
		"textDocument": object{"uri": e.uri(name), "version": version}, "contentChanges": changes,
	}}
}

func (e *editor) replace(name, text string) { e.send(e.change(name, 2, object{"text": text})) }

func between(line, character, endLine, endCharacter uint32) protocol.Range {
	return protocol.Range{Start: protocol.Position{Line: line, Character: character}, End: protocol.Position{Line: endLine, Character: endCharacter}}
}
