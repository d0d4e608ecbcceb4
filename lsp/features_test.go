package lsp

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"settings-ls/analysis/source"
)

func TestCompletion(t *testing.T) {
	const text = `{"statusLine": {"command": ""}, "mo"}`
	for capabilities, want := range map[string][2]string{
		capable: {`"insertTextFormat":2,"textEdit":{"range":{"start":{"line":0,"character":33},"end":{"line":0,"character":36}},"newText":"model\": \"${1}\""}`,
			`"newText":"\\\\\"\\$CLAUDE_PROJECT_DIR\\\\\"/.claude/hooks/a.sh\""`},
		`{}`: {`"newText":"model\": \"\""`, `"newText":"\\\"$CLAUDE_PROJECT_DIR\\\"/.claude/hooks/a.sh\""`},
	} {
		e := newEditor(t)
		e.write(repo+"/.claude/hooks/a.sh", "")
		e.start(capabilities)
		e.open(projectFile, text)
		e.wantAll(e.answer("textDocument/completion", e.at(projectFile, 0, 35)), `"label":"model"`, `"documentation"`, `"sortText":"10001"`, want[0])
		e.wantAll(e.answer("textDocument/completion", e.at(projectFile, 0, 28)), want[1])
	}
}

func TestNavigation(t *testing.T) {
	e := newEditor(t)
	e.write(localFile, "{\n\"model\": \"opus\"}")
	e.start(capable)
	e.open(projectFile, `{"model": "sonnet", "env": {"A": "1"}}`)

	var locations []protocol.Location
	e.call("textDocument/definition", e.at(projectFile, 0, 12), &locations)
	if len(locations) != 1 || locations[0] != (protocol.Location{URI: e.uri(localFile), Range: between(1, 0, 1, 15)}) {
		t.Errorf("definition: %v", locations)
	}
	params := e.at(projectFile, 0, 3)
	params["context"] = object{"includeDeclaration": true}
	if e.call("textDocument/references", params, &locations); len(locations) != 2 {
		t.Errorf("references: %v", locations)
	}
	e.wantAll(e.answer("textDocument/hover", params), `"kind":"markdown"`, "my%20repo%20100%25/.claude/settings.local.json#L2")
	e.wantAll(e.answer("textDocument/documentSymbol", params), `"name":"env"`, `"children":[{"name":"A"`)

	params["range"] = between(0, 0, 1, 0)
	e.wantAll(e.answer("textDocument/inlayHint", params), `"position":{"line":0,"character":18}`, `overridden by local settings: \"opus\"`)
	e.write(localFile, `{}`)
	e.await(protocol.MethodWorkspaceInlayHintRefresh)
	if got := e.answer("textDocument/inlayHint", params); got != "[]" {
		t.Errorf("hints: %s", got)
	}
}

func TestModestClient(t *testing.T) {
	e := newEditor(t)
	e.start(`{"textDocument": {"hover": {"contentFormat": ["plaintext"]}}}`)
	e.open(projectFile, `{"env": {"A": "1"}}`)
	e.wantAll(e.answer("textDocument/hover", e.at(projectFile, 0, 3)), `"kind":"plaintext"`)
	e.wantAll(e.answer("textDocument/documentSymbol", e.about(projectFile)), `"containerName":"env"`, `"location"`)
}

func (e *editor) actions(selection protocol.Range, only string) []json.RawMessage {
	return e.actionsIn(projectFile, selection, only)
}

func (e *editor) actionsIn(name string, selection protocol.Range, only string) (actions []json.RawMessage) {
	params := e.about(name)
	params["range"], params["context"] = selection, object{"diagnostics": []any{}, "only": strings.Fields(only)}
	e.call("textDocument/codeAction", params, &actions)
	return actions
}

func (e *editor) onlyAction(selection protocol.Range, only string) string {
	e.Helper()
	actions := e.actions(selection, only)
	if len(actions) != 1 {
		e.Fatalf("%s: %s", only, actions)
	}
	return string(actions[0])
}

func TestFixes(t *testing.T) {
	const text, removal = "{\n\"model\": \"opus\",\n}", `"range":{"start":{"line":1,"character":15},"end":{"line":1,"character":16}},"newText":""`
	const wholeLine = `"newText":"\"model\": \"opus\"\n"`
	cursor := between(1, 15, 1, 15)

	e := newEditor(t)
	e.start(capable)
	e.open(projectFile, text)
	e.wantAll(e.onlyAction(cursor, "quickfix"), `"isPreferred":true`, `"code":"invalid-json"`, `"version":1`, removal)
	fixAll := e.onlyAction(cursor, "source.fixAll")
	if strings.Contains(fixAll, `"edit"`) {
		t.Errorf("fix-all is computed before it is chosen: %s", fixAll)
	}
	e.wantAll(e.answer("codeAction/resolve", json.RawMessage(fixAll)), wholeLine)

	plain := newEditor(t)
	plain.start(`{}`)
	plain.open(projectFile, text)
	plain.wantAll(plain.onlyAction(cursor, "source"), `"changes"`, wholeLine)
}

func TestMoveCreatesItsTarget(t *testing.T) {
	cursor := between(0, 3, 0, 3)
	for _, capabilities := range []string{capable, `{}`} {
		e := newEditor(t)
		e.write(localFile, `{"verbose": true}`)
		e.start(capabilities)
		e.open(projectFile, `{"model": "opus"}`)
		if capabilities != capable {
			e.wantAll(e.onlyAction(cursor, "refactor"), "to the local file")
			continue
		}
		actions := e.actions(cursor, "refactor")
		e.wantAll(string(actions[0]), `"documentChanges":[{"kind":"create","uri":"`+string(e.uri(userFile)), `"newText":"{\n  \"model\": \"opus\"\n}\n"`)
		e.wantAll(string(actions[1]), `"version":null`, `"newText":", \"model\": \"opus\""`, `"newText":""`)
	}
}

func TestDeadRulesAreOnTheLightBulb(t *testing.T) {
	e := newEditor(t)
	e.start(capable)
	e.open(projectFile, `{"permissions": {"allow": ["Bash(make a)", "Bash(make b)", "Bash(make *)"]}}`)
	onRule, elsewhere := between(0, 30, 0, 30), between(0, 0, 0, 0)
	for _, only := range []string{"", "quickfix"} {
		offered := slices.DeleteFunc(e.actions(onRule, only), func(action json.RawMessage) bool { return !strings.Contains(string(action), "all dead rules") })
		if len(offered) != 1 {
			t.Fatalf("%q: %s", only, offered)
		}
		e.wantAll(e.answer("codeAction/resolve", offered[0]), `"kind":"quickfix"`, `[\"Bash(make *)\"]`)
	}
	if actions := e.actions(elsewhere, "quickfix"); len(actions) > 0 {
		t.Errorf("away from a dead rule: %s", actions)
	}
	e.wantAll(e.onlyAction(onRule, "source.removeDeadRules"), `"kind":"source.removeDeadRules.settings-ls"`)
}

func TestEachFolderCanBeChosen(t *testing.T) {
	e := newEditor(t)
	e.write(localFile, `{"model": "haiku"}`)
	e.write("other/.claude/settings.json", `{"verbose": true}`)
	e.start(capable)
	e.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": []object{{"uri": e.uri("other")}}}})
	e.open(userFile, `{"model": "opus"}`)
	var titles []string
	for _, action := range e.actionsIn(userFile, between(0, 3, 0, 3), "refactor") {
		var named struct{ Title string }
		e.must(json.Unmarshal(action, &named))
		titles = append(titles, strings.TrimPrefix(named.Title, "Move ‘model’ to the "))
	}
	if want := []string{"project file of " + e.path(repo), "project file of " + e.path("other"), "local file of " + e.path("other")}; !slices.Equal(titles, want) {
		t.Errorf("got %q, want %q", titles, want)
	}
	e.wantAll(e.answer(methodEffective, object{"uri": e.uri(userFile), "folder": e.uri("other")}), `"name":"other"`, "verbose = true", `model = \"opus\"`)
}

func TestMessagesArePlain(t *testing.T) {
	e := newEditor(t)
	e.start(capable)
	e.open(projectFile, `{"modell": "opus"}`)
	said := e.wantPublished(projectFile, "misspelt-key")[0].Message + string(e.actions(between(0, 3, 0, 3), "quickfix")[0])
	if e.wantAll(said, "‘model’"); strings.Contains(said, "`") {
		t.Error(said)
	}
}

func TestPagesLinkToTheirSources(t *testing.T) {
	e := newEditor(t)
	e.write(userFile, "{\n\n"+deniesPush[1:])
	e.write(projectFile, "{\n\"language\": \"😀 /etc/passwd:1\"}")
	e.start(capable)
	linked := func(method string, params object) (text string, links []string) {
		var p page
		params["uri"] = e.uri(repo)
		e.call(method, params, &p)
		for _, l := range p.Links {
			links = append(links, fmt.Sprint(spanOf(source.NewFile("", p.Text), l.Range, 0).Text(), " ", l.URI == e.uri(userFile), " ", l.Line))
		}
		return p.Text, links
	}
	user, project := filepath.FromSlash("~/.claude/settings.json"), filepath.FromSlash(".claude/settings.json")
	text, links := linked(methodEffective, object{"narrow": true})
	e.wantAll(text, "\n  project:2  language = ", "\n  user:3       Bash(git push:*)")
	if want := []string{user + " true 1", project + " false 1", "project:2 false 2", "user:3 true 3"}; !slices.Equal(links, want) {
		t.Errorf("got %q, want %q", links, want)
	}
	text, links = linked(methodCan, object{"call": "git push", "earlier": []string{"Read(a)"}})
	if e.wantAll(text, "deny", "Read(a)"); !slices.Equal(links, []string{user + ":3 true 3"}) {
		t.Errorf("got %q", links)
	}
}

func TestConfigurationFile(t *testing.T) {
	e := newEditor(t)
	e.start(`{}`)
	e.open(projectFile, `{"model": "opus",}`)
	e.open(configFile, `{"checks": {"invalid-jsn": "off"}} // comments are fine`)
	e.wantPublished(configFile, "invalid-config")
	e.wantAll(e.answer("textDocument/completion", e.at(configFile, 0, 15)), `"label":"invalid-json"`)
	e.replace(configFile, `{"checks": {"invalid-json": "off"}}`)
	e.wantPublished(projectFile)

	e.replace(projectFile, `{"permissions": {"allow": ["Bash(make *)"]}}`)
	e.replace(configFile, `{"expect": {"deny": ["Bash(make a)"]}}`)
	e.wantAll(e.answer("textDocument/definition", e.at(configFile, 0, 24)), string(e.uri(projectFile)))

	e.open(repo+"/policy.json", `{"allowManagedHooksOnly": true}`)
	e.replace(configFile, `{"layers": {"policy.json": "managed"}}`)
	e.wantPublished(repo + "/policy.json")
}

func TestStrayConfigurationFile(t *testing.T) {
	e := newEditor(t)
	e.start(`{}`)
	e.open(repo+"/settings-ls.jsonc", `{"checks": {"invalid-jsn": "off"}}`)
	e.wantPublished(repo+"/settings-ls.jsonc", "stray-config")
}

func TestCustomRequests(t *testing.T) {
	e := newEditor(t)
	e.write(userFile, `{"permissions": {"deny": ["Bash(git push:*)", "PowerShell(git push:*)"]}, "env": {"DB_PASSWORD": "hunter2"}}`)
	e.start(capable)
	e.open(projectFile, `{"model": "opus",}`)
	if len(e.take(methodDidChange)) != 1 {
		t.Error("opening a file is not announced")
	}
	file, folder := object{"uri": e.uri(projectFile)}, object{"uri": e.uri(repo)}
	e.wantAll(e.answer(methodStatus, file), `"layer":"project","state":"dropped"`, "trailing comma on line 1")
	e.wantAll(e.answer(methodStatus, object{"uri": e.uri(userFile)}), `"layer":"user","state":"loaded"`)
	e.replace(projectFile, `{"model": "opus"}`)
	for _, place := range []object{file, folder, {"uri": e.uri(repo + "/main.go")}} {
		e.wantAll(e.answer(methodEffective, place), `model = \"opus\"`, "Bash(git push:*)", "[redacted]")
		e.wantAll(e.answer(methodLayers, place),
			`{"layer":"project","uri":"`+string(e.uri(projectFile))+`","exists":true}`, `{"layer":"local","uri":"`+string(e.uri(localFile))+`","exists":false}`)
	}
	e.wantAll(e.answer(methodAudit, folder), "  force-push  ", `"line":1}`)
	e.wantAll(e.answer(methodAudit, object{"uri": e.uri(repo), "markdown": true}), "| force-push: ")
	e.wantAll(e.answer(methodEffective, object{"uri": e.uri(repo + "/sub/.claude/settings.json")}), `"name":"sub"`)
	file["call"] = "Bash(git push origin)"
	e.wantAll(e.answer(methodCan, file), `"decision":"deny"`, `"rule":{"text":"Bash(git push:*)","uri":"`+string(e.uri(userFile))+`","line":1}`)
	file["call"] = "Bash(git"
	e.wantError(e.request(methodCan, file), jsonrpc2.InvalidParams)
	e.take(methodDidChange)
	e.write(localFile, `{}`)
	e.await(methodDidChange)
}
