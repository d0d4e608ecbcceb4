package lsp

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"settings-ls/analysis/git"
)

func TestLifecycle(t *testing.T) {
	e := newEditor(t).connect()
	e.open(projectFile, `{,}`)
	e.wantError(e.request("textDocument/hover", e.at(projectFile, 0, 0)), jsonrpc2.ServerNotInitialized)
	e.wantAll(e.answer("initialize", object{"rootUri": e.uri(repo), "capabilities": object{}}), `"name":"settings-ls"`, `"change":2`)
	e.wantError(e.request("initialize", object{}), jsonrpc2.InvalidRequest)
	e.wantAll(e.answer(methodLayers, object{}), string(e.uri(projectFile)))
	if published := e.published(); len(published) > 0 {
		t.Errorf("a file that was opened before initialize got %v", published)
	}
	if got := e.answer("shutdown", nil); got != "null" {
		t.Errorf("shutdown gives %s", got)
	}
	e.wantError(e.request("textDocument/hover", e.at(projectFile, 0, 0)), jsonrpc2.InvalidRequest)
	e.notify("exit", nil)
	e.must(<-e.ended)
}

func TestEndings(t *testing.T) {
	for input, want := range map[string]error{
		"": nil,
		"Content-Length: 33\r\n\r\n" + `{"jsonrpc":"2.0","method":"exit"}`: ErrNoShutdown,
		"hello\r\n\r\n":              jsonrpc2.ErrInvalidHeader,
		"Content-Length: 9\r\n\r\n{": io.ErrUnexpectedEOF,
	} {
		if err := Serve(strings.NewReader(input), io.Discard, newEditor(t).options); !errors.Is(err, want) {
			t.Errorf("%q ends with %v, want %v", input, err, want)
		}
	}
}

func TestBadMessagesEndNothing(t *testing.T) {
	e := newEditor(t)
	e.start(`{}`)
	e.send(object{"method": "$/foo"}, object{"method": "textDocument/didChange", "params": 7}, object{"method": "textDocument/didOpen"},
		object{"method": "$/cancelRequest", "params": object{}}, object{"id": 99, "result": nil}, e.change("never opened", 2, object{"text": ""}))
	e.wantError(e.request("textDocument/foo", nil), jsonrpc2.MethodNotFound)
	e.wantError(e.request("textDocument/hover", object{"position": "here"}), jsonrpc2.InvalidParams)
	e.send("{not JSON")
	e.wantError(e.response(), jsonrpc2.ParseError)

	e.open(projectFile, `{}`)
	e.send(e.change(projectFile, 2, object{"range": between(9, 9, 0, 0), "text": ","}))
	e.wantPublished(projectFile, "invalid-json")
}

func TestPanicEndsNothing(t *testing.T) {
	const token = "ghp_" + "Zq8Lm3Xw7Rt2Kv9Bn4Hc6Jd1Fs5Gy0PaUeWi"
	e := newEditor(t)
	e.options.Workspace.Git = func(string) git.State { panic("a bug near " + token) }
	e.start(`{}`)
	e.open(localFile, `{"model": "opus"}`)
	e.wantError(e.request("textDocument/diagnostic", e.about(localFile)), jsonrpc2.InternalError)
	e.open(projectFile, `{"model": "opus",}`)
	e.wantPublished(projectFile, "invalid-json")

	e.must(e.toServer.Close())
	e.must(<-e.ended)
	if log := e.log.String(); !strings.Contains(log, "a bug near [redacted]") || strings.Contains(log, token) {
		t.Errorf("the log is:\n%s", log)
	}
	e.log.Reset()
}

func TestCancellation(t *testing.T) {
	e := newEditor(t)
	e.start(`{}`)
	e.open(projectFile, `{"model": "opus"}`)
	hover := func(id any) object {
		return object{"id": id, "method": "textDocument/hover", "params": e.at(projectFile, 0, 3)}
	}
	cancel := func(id any) object { return object{"method": "$/cancelRequest", "params": object{"id": id}} }
	e.send(hover(7), hover("7"), hover(8), cancel(7), cancel("7"), cancel(9))
	e.wantError(e.response(), protocol.CodeRequestCancelled)
	e.wantError(e.response(), protocol.CodeRequestCancelled)
	e.wantAll(string(e.response().Result), "opus")
}

func TestMessagesKeepTheirOrder(t *testing.T) {
	const edits = 2000
	e := newEditor(t)
	e.start(`{}`)
	e.open(projectFile, `{"language": "0"}`)
	var burst []any
	for i := range edits {
		old := uint32(len(strconv.Itoa(i)))
		burst = append(burst, e.change(projectFile, i+2, object{"range": between(0, 14, 0, 14+old), "text": strconv.Itoa(i + 1)}))
		if i%100 == 0 {
			burst = append(burst, object{"id": i, "method": "textDocument/hover", "params": e.at(projectFile, 0, 3)})
		}
	}
	e.send(burst...)
	for i := 0; i < edits; i += 100 {
		e.wantAll(string(e.response().Result), `\"`+strconv.Itoa(i+1)+`\"`)
	}
	published := e.take(publish)
	e.wantAll(string(published[len(published)-1].Params), `"version":2001`, `"diagnostics":[]`)
	if len(published) > edits/10 {
		t.Errorf("a burst of %d edits was checked %d times", edits, len(published))
	}
}

func TestPositions(t *testing.T) {
	tests := map[string]struct {
		text string
		want protocol.Range // of the trailing comma
	}{
		"non-ASCII":       {`{"language": "é😀",}`, between(0, 18, 0, 19)},
		"CRLF":            {"{\r\n\"language\": \"😀\",\r\n}", between(1, 16, 1, 17)},
		"CR":              {"{\r\"language\": \"a\",\r}", between(1, 15, 1, 16)},
		"byte order mark": {"\ufeff{\"language\": \"a\",}", between(0, 17, 0, 18)},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			e := newEditor(t)
			e.start(`{}`)
			e.open(projectFile, test.text)
			if got := e.wantPublished(projectFile, "invalid-json")[0].Range; got != test.want {
				t.Errorf("got %v, want %v", got, test.want)
			}
			var hover struct{ Range protocol.Range }
			e.call("textDocument/hover", e.at(projectFile, int(test.want.Start.Line), int(test.want.Start.Character)), &hover)
			if hover.Range.End != test.want.Start {
				t.Errorf("the value before the comma ends at %v", hover.Range.End)
			}
			e.send(e.change(projectFile, 2, object{"range": test.want, "text": "😀"}, object{"range": protocol.Range{
				Start: test.want.Start, End: protocol.Position{Line: test.want.End.Line, Character: test.want.End.Character + 1},
			}, "text": ""}))
			e.wantPublished(projectFile)
		})
	}
}

func TestNativePath(t *testing.T) {
	for _, test := range [][3]string{
		{"windows", "file:///c%3A/Users/A%20B/100%25/settings.json", `C:\Users\A B\100%\settings.json`},
		{"windows", "file:///C:/a", `C:\a`},
		{"windows", "file://server/share/a", `\\server\share\a`},
		{"linux", "file:///a%20b/%C3%A9%2541", "/a b/é%41"},
		{"linux", "git:/repo/.claude/settings.json", ""},
	} {
		if got := nativePath(uri.URI(test[1]), test[0]); got != test[2] {
			t.Errorf("%s on %s is %q", test[1], test[0], got)
		}
	}
}

func TestURIsKeepTheClientsSpelling(t *testing.T) {
	e := newEditor(t)
	e.start(`{}`)
	spelt := string(e.uri("")) + "/a@b/.claude/settings.json"
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": spelt, "version": 1, "text": "{}"}})
	e.replace("a@b/.claude/settings.json", "{,}")
	if published := e.published(); len(published[uri.URI(spelt)]) != 1 {
		t.Errorf("published %v", published)
	}
}

func TestSilenceOnOtherFiles(t *testing.T) {
	e := newEditor(t)
	e.start(`{}`)
	for _, name := range []string{repo + "/.vscode/settings.json", repo + "/package.json", repo + "/settings.json"} {
		e.open(name, `{"model": 1,}`)
		e.replace(name, `{"model": 2,}`)
		for _, method := range []string{"hover", "completion", "definition", "references", "documentSymbol", "inlayHint", "codeAction"} {
			if got := e.answer("textDocument/"+method, e.at(name, 0, 3)); got != "null" && got != "[]" {
				t.Errorf("%s in %s gives %s", method, name, got)
			}
		}
		if got := e.answer(methodStatus, object{"uri": e.uri(name)}); got != "null" || len(e.pull(name)) > 0 {
			t.Errorf("%s has findings, or the status %s", name, got)
		}
		e.notify("textDocument/didClose", e.about(name))
	}
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": "untitled:settings.json", "version": 1, "text": "{,}"}})
	if published := e.published(); len(published) > 0 {
		t.Errorf("published %v", published)
	}
}
