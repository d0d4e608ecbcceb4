package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/textproto"
	"net/url"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

type object = map[string]any

// An editor has one settings file open in a server.
type editor struct {
	client
	cmd      *exec.Cmd
	document object
	// list is the line of the allow list, and lastRule that of its last rule.
	list, lastRule int
	version        int
}

// edit opens a file in which a tenth of the rules are repeated. config may be empty.
func (b *bench) edit(size int, config string) *editor {
	rules := b.rules(size)
	text := settingsWith(slices.Concat(rules, rules[:size/10]))
	dir := b.project(text)
	if config != "" {
		writeFile(configIn(dir), config)
	}
	lineOf := func(part string) int {
		before, _, _ := strings.Cut(text, part)
		return strings.Count(before, "\n")
	}
	cmd := b.command(dir, b.binary, "serve", "--isolated")
	e := &editor{
		client: client{in: must(cmd.StdinPipe()), out: bufio.NewReader(must(cmd.StdoutPipe()))}, cmd: cmd,
		list: lineOf(`"allow"`), lastRule: lineOf("\n    ]"),
	}
	check(cmd.Start())
	e.request("initialize", object{"capabilities": object{
		"workspace": object{"diagnostics": object{"refreshSupport": true}},
		"textDocument": object{
			"diagnostic": object{},
			"codeAction": object{"dataSupport": true, "resolveSupport": object{"properties": []string{"edit"}}},
		},
	}})
	e.send(object{"method": "initialized", "params": object{}})
	e.document = e.open(dir, text)
	return e
}

func (e *editor) open(dir, text string) (document object) {
	uri := (&url.URL{Scheme: "file", Path: settingsIn(dir)}).String()
	e.send(object{"method": "textDocument/didOpen", "params": object{"textDocument": object{"uri": uri, "languageId": "json", "version": 0, "text": text}}})
	document = object{"uri": uri}
	e.request("textDocument/diagnostic", object{"textDocument": document})
	return document
}

func at(line, character int) object { return object{"line": line, "character": character} }

func (e *editor) typeLetter(letter string) {
	e.version++
	change := object{"range": object{"start": at(e.list+1, 13), "end": at(e.list+1, 14)}, "text": letter}
	e.send(object{"method": "textDocument/didChange", "params": object{
		"textDocument": object{"uri": e.document["uri"], "version": e.version}, "contentChanges": []object{change},
	}})
	e.request("textDocument/diagnostic", object{"textDocument": e.document})
}

func (e *editor) quit() {
	e.request("shutdown", nil)
	e.send(object{"method": "exit"})
	check(e.cmd.Wait())
}

func (b *bench) typing(name string, size int, e *editor) {
	b.time(fmt.Sprintf("%s, %d rules", name, size), 41, func() { e.typeLetter(string(rune('a' + e.version%26))) })
}

func (b *bench) typingWithTargets(size int) {
	e := b.edit(size, everyTarget)
	defer e.quit()
	b.typing("edit to diagnostics, every target", size, e)
}

func (b *bench) typingAmongProjects() {
	const size = 50
	e := b.edit(size, "")
	defer e.quit()
	for range 299 {
		text := settingsWith(b.rules(size))
		e.open(b.project(text), text)
	}
	b.typing("edit to diagnostics, 300 projects open", size, e)
}

func (b *bench) server(size int) {
	e := b.edit(size, "")
	defer e.quit()
	b.typing("edit to diagnostics", size, e)
	row := func(name, method string, params object) {
		params["textDocument"], params["uri"] = e.document, e.document["uri"]
		b.time(fmt.Sprintf("%s, %d rules", name, size), 21, func() { e.request(method, params) })
	}
	inRule := at(e.lastRule, 8)
	row("hover on the list", "textDocument/hover", object{"position": at(e.list, 6)})
	row("hover on a rule", "textDocument/hover", object{"position": inRule})
	row("completion in a rule", "textDocument/completion", object{"position": inRule})
	row("definition", "textDocument/definition", object{"position": inRule})
	row("references", "textDocument/references", object{"position": inRule, "context": object{"includeDeclaration": true}})
	row("inlay hints", "textDocument/inlayHint", object{"range": object{"start": at(0, 0), "end": inRule}})
	row("document symbols", "textDocument/documentSymbol", object{})
	atCursor := object{"range": object{"start": inRule, "end": inRule}, "context": object{"diagnostics": []object{}}}
	row("code actions", "textDocument/codeAction", atCursor)
	var offered []object
	atCursor["textDocument"] = e.document
	check(json.Unmarshal(e.request("textDocument/codeAction", atCursor), &offered))
	for _, action := range offered {
		if action["edit"] == nil {
			row("resolve "+action["kind"].(string), "codeAction/resolve", action)
		}
	}
	for _, request := range []string{"status", "effective", "audit"} {
		row(request+" request", "settings-ls/"+request, object{})
	}
	row("can request", "settings-ls/can", object{"call": b.call()})
}

// A client speaks just enough of the protocol to time one request after another.
type client struct {
	in     io.Writer
	out    *bufio.Reader
	lastID int
}

func (c *client) send(message object) {
	message["jsonrpc"] = "2.0"
	body := must(json.Marshal(message))
	must(fmt.Fprintf(c.in, "Content-Length: %d\r\n\r\n%s", len(body), body))
}

func (c *client) request(method string, params object) json.RawMessage {
	c.lastID++
	c.send(object{"id": c.lastID, "method": method, "params": params})
	for {
		header := must(textproto.NewReader(c.out).ReadMIMEHeader())
		body := make([]byte, must(strconv.Atoi(header.Get("Content-Length"))))
		must(io.ReadFull(c.out, body))
		var answer struct {
			Method string
			Result json.RawMessage
			Error  *struct{ Message string }
		}
		if check(json.Unmarshal(body, &answer)); answer.Error != nil {
			log.Panicf("%s: %s", method, answer.Error.Message)
		}
		if answer.Method == "" {
			return answer.Result
		}
	}
}
