package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/textproto"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

type object = map[string]any

func (b *bench) server(size int) {
	rules := b.rules(size)
	text := settingsWith(slices.Concat(rules, rules[:size/10]))
	dir := b.project(text)
	cmd := b.command(dir, b.binary, "serve", "--isolated")
	c := &client{in: must(cmd.StdinPipe()), out: bufio.NewReader(must(cmd.StdoutPipe()))}
	check(cmd.Start())

	document := object{"uri": (&url.URL{Scheme: "file", Path: settingsIn(dir)}).String()}
	c.request("initialize", object{"capabilities": object{
		"workspace": object{"diagnostics": object{"refreshSupport": true}},
		"textDocument": object{
			"diagnostic": object{},
			"codeAction": object{"dataSupport": true, "resolveSupport": object{"properties": []string{"edit"}}},
		},
	}})
	c.send(object{"method": "initialized", "params": object{}})
	c.send(object{"method": "textDocument/didOpen", "params": object{"textDocument": object{"uri": document["uri"], "languageId": "json", "version": 0, "text": text}}})

	lineOf := func(part string) int {
		before, _, _ := strings.Cut(text, part)
		return strings.Count(before, "\n")
	}
	list, lastRule := lineOf(`"allow"`), lineOf("\n    ]")
	at := func(line, character int) object { return object{"line": line, "character": character} }
	row := func(name, method string, params object) {
		params["textDocument"] = document
		b.time(fmt.Sprintf("%s, %d rules", name, size), 21, func() { c.request("textDocument/"+method, params) })
	}
	version := 0
	b.time(fmt.Sprintf("edit to diagnostics, %d rules", size), 41, func() {
		version++
		change := object{"range": object{"start": at(list+1, 13), "end": at(list+1, 14)}, "text": b.pick("a", "b", "c", "d", "e")}
		c.send(object{"method": "textDocument/didChange", "params": object{
			"textDocument": object{"uri": document["uri"], "version": version}, "contentChanges": []object{change},
		}})
		c.request("textDocument/diagnostic", object{"textDocument": document})
	})
	line := object{"start": at(lastRule, 8), "end": at(lastRule, 8)}
	row("hover on the list", "hover", object{"position": at(list, 6)})
	row("hover on a rule", "hover", object{"position": at(lastRule, 8)})
	row("completion in a rule", "completion", object{"position": at(lastRule, 8)})
	row("definition", "definition", object{"position": at(lastRule, 8)})
	row("code actions", "codeAction", object{"range": line, "context": object{"diagnostics": []object{}}})
	b.time(fmt.Sprintf("fix all, %d rules", size), 9, func() {
		c.request("codeAction/resolve", object{"title": "", "kind": "source.fixAll.settings-ls", "data": document["uri"]})
	})
	row("inlay hints", "inlayHint", object{"range": object{"start": at(0, 0), "end": at(lastRule, 0)}})
	row("document symbols", "documentSymbol", object{})

	c.request("shutdown", nil)
	c.send(object{"method": "exit"})
	check(cmd.Wait())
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

func (c *client) request(method string, params object) {
	c.lastID++
	c.send(object{"id": c.lastID, "method": method, "params": params})
	for {
		header := must(textproto.NewReader(c.out).ReadMIMEHeader())
		body := make([]byte, must(strconv.Atoi(header.Get("Content-Length"))))
		must(io.ReadFull(c.out, body))
		var answer struct {
			Method string
			Error  *struct{ Message string }
		}
		if check(json.Unmarshal(body, &answer)); answer.Error != nil {
			log.Panicf("%s: %s", method, answer.Error.Message)
		}
		if answer.Method == "" {
			return
		}
	}
}
