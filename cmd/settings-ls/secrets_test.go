package main

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"go.lsp.dev/uri"

	"settings-ls/analysis/jsonc"
)

// Made-up credentials: one that looks random, and one that only its place gives away.
const (
	randomSecret = "Zq7xK2mP9vR4tW8yB3nD"
	plainSecret  = "plumquartzfjord"
)

func TestNoOutputShowsACredential(t *testing.T) {
	table, err := os.ReadFile("testdata/secrets.txt")
	if err != nil {
		t.Fatal(err)
	}
	var pieces []string
	for _, value := range []string{randomSecret, plainSecret} {
		for i := range len(value) - 5 {
			pieces = append(pieces, strings.ToLower(value[i:i+6]))
		}
	}
	var lines []string
	for line := range strings.Lines(string(table)) {
		if line[0] != '#' {
			lines = append(lines, strings.NewReplacer("§", plainSecret, "¶", randomSecret, "↵", "\n").Replace(strings.TrimRight(line, "\r\n")))
		}
	}
	wantInNoOutput(t, lines, pieces...)
}

func wantInNoOutput(t *testing.T, lines []string, unwanted ...string) {
	m := newMachine(t, map[string]string{projectFile: "{}"})
	m.commit()
	for _, line := range lines {
		for command, output := range m.everyOutput(place(line)) {
			output = strings.ToLower(output)
			for _, text := range unwanted {
				if at := strings.Index(output, text); at >= 0 {
					t.Errorf("%q\n\t%s shows %q", line, command, output[max(at-90, 0):min(at+30, len(output))])
					break
				}
			}
		}
	}
}

func TestOrdinaryValuesStayVisibleAndUnreported(t *testing.T) {
	wantInNoOutput(t, []string{
		"env EDITOR nano", "env MAX_THINKING_TOKENS 8000", "env ANTHROPIC_MODEL claude-sonnet-4-5-20250929", "env SORT_KEY name",
		"env API_TOKEN $TOKEN", "env API_TOKEN ${MY_TOKEN}", "env Authorization Bearer $API_TOKEN", "env Cookie id=$ID; a=${B}",
		"env API_TOKEN op://vault/item/field", "env GOOGLE_APPLICATION_CREDENTIALS $HOME/key.json", "env SSH_PRIVATE_KEY ~/.ssh/id_rsa",
		"env REGISTRY http://localhost:4873/@scope/a", "env DATABASE_URL postgres://me:${PASSWORD}@db.test/a@b",
		`run curl -u "$USER:$PASSWORD" -H "Authorization: Bearer $(gh auth token)" a.test`, "run env TOKEN=$(cat ~/.token) make; echo ${TOKEN:-}",
		"run docker run -u node:node -p 80:80 image", "run git push -u origin main:main", "run mysql -p app", "run foo --token --verbose",
		`run python -c "token = os.environ['TOKEN']"`, "run gh auth token | foo --with-token < file", "run git commit -am fix:typo",
		`run curl -H 'Authorization: Bearer '"$TOKEN" a.test`, "run psql --no-password db1234",
		"args foo|--token|$TOKEN|run", "args mkdir|-p|build", "args foo|--token=${TOKEN}|deploy",
		`file {"apiKeyHelper":"op read op://vault/api/key","sandbox":{"credentials":{"envVars":[{"name":"GH_TOKEN","mode":"deny"}]}}}`,
		"file {\"env\": {\"API_TOKEN\": \"$X\", // set in CI\n// \"EDITOR\": \"nano\"\n\"A\": \"1\" // since 3f0c319a7be1d2c4\n}}",
		`file {"extraKnownMarketplaces":{"team-auth":{"source":{"source":"github","repo":"a/b"}}}}`,
	}, "[redacted", "[secret]")
}

// place turns a line of testdata/secrets.txt into files, and calls to ask about. The first call is malformed.
func place(line string) (files map[string]string, calls []string) {
	kind, text, _ := strings.Cut(line, " ")
	project, local, config := text, "{}", "{}"
	calls = []string{"", "Bash(foo)"}
	hook := func(fields string) string { return `"hooks": {"PreToolUse": [{"hooks": [{` + fields + `}]}]}` }
	switch kind {
	case "env":
		name, value, _ := strings.Cut(text, " ")
		pair := jsonc.Marshal(map[string]string{name: value})
		local = `{"env": ` + pair + `}`
		project = `{"env": ` + jsonc.Marshal(map[string]string{name: value + " "}) + ",\n" + hook(`"type": "http", "url": "https://a.test", "headers": `+pair) + `}`
		calls = append(calls, `{"tool_name": "mcp__a__b", "tool_input": `+pair+`}`)
	case "run":
		command, rule := jsonc.Quote(text), jsonc.Quote("Bash("+text+")")
		project = fmt.Sprintf("{\"permissions\": {\"allow\": [%s,\n%s], \"ask\": [%s]},\n%s,\n\"statusLine\": {\"type\": \"command\", \"command\": %s}}",
			rule, jsonc.Quote("Bash("+text+":*)"), jsonc.Quote("Bash("+text+" * x)"), hook(`"type": "command", "command": `+command), command)
		local = "{\n// " + rule + "\n\"permissions\": {\"deny\": [" + rule + "]}}"
		config = `{"expect": {"deny": [` + rule + `], "allow": [` + command + "]},\n" + `"ignore": [{"check": "invalid-json", "rule": ` + rule + `, "reason": "old"}]}`
		calls = append(calls, "Bash("+text+")", "Bash(ls && timeout 5 "+text+" y)", "Bash("+strings.Fields(text)[0]+")")
		calls[0] = text
	case "args":
		words := strings.Split(text, "|")
		project = "{" + hook(`"type": "command", "command": "`+words[0]+`", "args": `+jsonc.Marshal(words[1:])) +
			",\n" + `"deniedMcpServers": [{"serverCommand": ` + jsonc.Marshal(words) + `}]}`
	}
	return map[string]string{projectFile: project, localFile: local, configFile: config}, calls
}

// editText matches what a code action writes to the file, which must be the real text.
var editText = regexp.MustCompile(`"newText":"(\\.|[^"\\])*"\}(\]|,\{"range")`)

// everyOutput writes the files, and returns what each command and the server say about them.
func (m *machine) everyOutput(files map[string]string, calls []string) map[string]string {
	m.write(files)
	outputs := map[string]string{}
	run := func(stdin string, args ...string) {
		outputs[strings.Join(args[:min(len(args), 3)], " ")] += m.output(stdin, args...)
	}
	inFormats := func(command string, formats ...string) {
		for _, format := range formats {
			run("", command, "--format", format)
		}
	}
	inFormats("diff", "text", "json", "markdown")
	defer m.t.Setenv("PATH", os.Getenv("PATH"))
	m.t.Setenv("PATH", "") // the rest needs no git, which takes long to start
	inFormats("check", "text", "json", "github", "sarif")
	inFormats("effective", "text", "json")
	run("", append([]string{"can", "--format", "text"}, calls[1:]...)...)
	run("", append([]string{"can", "--format", "json"}, calls[1:]...)...)
	run("", "can", "--", calls[0])
	session, requests := m.editorSession(files, calls)
	run(session, "serve")
	if answers := strings.Count(outputs["serve"], `"id":`); answers < requests {
		m.t.Fatalf("the server gave %d answers to %d requests", answers, requests)
	}
	outputs["serve"] = editText.ReplaceAllString(outputs["serve"], "")
	run("", "check", "--diff", "--unsafe-fixes")
	run("", "check", "--unsafe-fixes")
	inFormats("effective", "json")
	return outputs
}

// editorSession asks a server everything about the files.
func (m *machine) editorSession(files map[string]string, calls []string) (frames string, requests int) {
	type object = map[string]any
	var out strings.Builder
	send := func(message object) {
		message["jsonrpc"] = "2.0"
		body, err := json.Marshal(message)
		m.must(err)
		fmt.Fprintf(&out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	ask := func(method string, params any) {
		requests++
		send(object{"id": requests, "method": method, "params": params})
	}
	ask("initialize", object{"rootUri": uri.File(m.repo), "capabilities": json.RawMessage(`{"textDocument": {"diagnostic": {},
		"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}, "codeAction": {"resolveSupport": {"properties": ["edit"]}}}}`)})
	send(object{"method": "initialized", "params": object{}})
	for name, text := range files {
		document := object{"uri": uri.File(m.path(name)), "languageId": "jsonc", "version": 1, "text": text}
		send(object{"method": "textDocument/didOpen", "params": object{"textDocument": document}})
		whole := object{"start": object{"line": 0, "character": 0}, "end": object{"line": 99, "character": 0}}
		for _, method := range []string{"diagnostic", "documentSymbol", "inlayHint", "codeAction"} {
			ask("textDocument/"+method, object{"textDocument": document, "range": whole, "context": object{"diagnostics": []any{}}})
		}
		ask("settings-ls/status", document)
		for line, content := range strings.Split(text, "\n") {
			for _, at := range regexp.MustCompile(`[{\[,:] ?"|Zq7x|plum`).FindAllStringIndex(content, -1) {
				params := object{"textDocument": object{"uri": document["uri"]}, "position": object{"line": line, "character": at[1]}}
				ask("textDocument/hover", params)
				if strings.HasPrefix(content[at[0]:], "[") || content[at[1]-1] != '"' { // elsewhere it lists the catalog
					ask("textDocument/completion", params)
				}
			}
		}
	}
	ask("settings-ls/effective", object{"uri": uri.File(m.repo)})
	for _, call := range calls {
		ask("settings-ls/can", object{"uri": uri.File(m.repo), "call": call})
	}
	ask("shutdown", nil)
	send(object{"method": "exit"})
	return out.String(), requests
}
