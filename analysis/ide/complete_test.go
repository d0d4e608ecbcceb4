package ide

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/schema"
)

var projectFiles = fileSet{
	"/repo/.mcp.json":                         `{"mcpServers": {"my.db": {}, "` + fakeToken + `": {}}}`,
	"/repo/.claude/agents/team/r.md":          "---\r\ndescription: x\r\nname: reviewer\r\n---\r\nname: no",
	"/repo/.claude/commands/git/tidy.md":      "",
	"/repo/.claude/hooks/guard.sh":            "",
	manifest:                                  `{"name": "tool"}`,
	"/repo/app/[id]/page.tsx":                 "",
	"/repo/src/run me.sh":                     "",
	"/repo/src/main.go":                       "",
	`/repo/src/a"b.go`:                        "",
	"/home/dev/.claude/skills/ship/SKILL.md":  "",
	"/home/dev/.claude/skills/empty/notes.md": "",
}

const (
	inHandler = `{"hooks": {"PreToolUse": [{"hooks": [%s]}]}}`
	inAllow   = `{"permissions": {"allow": [%s]}}`
)

func TestCompletionEdits(t *testing.T) {
	tests := []struct{ around, text, label, want string }{
		{"", `‸`, "model", "{\n  \"model\": \"\"\n}"},
		{"", `{‸}`, "model", `{"model": ""}`},
		{"", `{"‸"}`, "permissions", `{"permissions": {}}`},
		{"", `{mo‸}`, "model", `{"model": ""}`},
		{"", `{"mo‸}`, "model", `{"model": ""}`},
		{"", `{"mo‸del": "opus"}`, "language", `{"language": "opus"}`},
		{"", "{\n\"ver‸\n\"model\": \"opus\"\n}", "verbose", "{\n\"verbose\": true,\n\"model\": \"opus\"\n}"},
		{"", "{\n\"model\": \"opus\" // why\n\"‸\"\n}", "verbose", "{\n\"model\": \"opus\", // why\n\"verbose\": true\n}"},
		{"", "{\r\n  ‸\r\n}", "statusLine", "{\r\n  \"statusLine\": {\r\n    \"type\": \"command\",\r\n    \"command\": \"\"\r\n  }\r\n}"},
		{"", `{"permissions": {"deny": [], ‸`, "ask", `{"permissions": {"deny": [], "ask": []`},
		{"", `{"verbose": ‸}`, "false", `{"verbose": false}`},
		{"", `{"verbose": tr‸}`, "true", `{"verbose": true}`},
		{"", "{\"effortLevel\": ‸\n\"model\": \"opus\"}", "high", "{\"effortLevel\": \"high\",\n\"model\": \"opus\"}"},
		{"", `{"effortLevel": "l‸ow"}`, "high", `{"effortLevel": "high"}`},
		{"", `{"model": "‸"}`, "opus", `{"model": "opus"}`},
		{"", `{"agent": "‸"}`, "reviewer", `{"agent": "reviewer"}`},
		{"", `{"enabledMcpjsonServers": [‸]}`, "my.db", `{"enabledMcpjsonServers": ["my.db"]}`},
		{"", `{"env": {"DISABLE_T‸"}}`, "DISABLE_TELEMETRY", `{"env": {"DISABLE_TELEMETRY": "1"}}`},
		{"", `{"env": {"CLAUDE_CODE_EFFORT_LEVEL": "‸"}}`, "max", `{"env": {"CLAUDE_CODE_EFFORT_LEVEL": "max"}}`},
		{"", `{"hooks": {‸}}`, "Stop", "{\"hooks\": {\"Stop\": [\n  {\n    \"hooks\": [{\"type\": \"command\", \"command\": \"\"}]\n  }\n]}}"},
		{`{"hooks": {"PreToolUse": [%s]}}`, `‸`, "hook that runs a command", "{\n  \"matcher\": \"Edit|Write\",\n  \"hooks\": [{\"type\": \"command\", \"command\": \"\"}]\n}"},
		{`{"hooks": {"PreToolUse": [{"matcher": %s}]}}`, `"Edit|Wr‸|Bash"`, "Write", `"Edit|Write|Bash"`},
		{`{"hooks": {"PreToolUse": [{"matcher": %s}]}}`, `"‸"`, "mcp__my_db__.*", `"mcp__my_db__.*"`},
		{`{"hooks": {"SessionStart": [{"matcher": %s}]}}`, `"startup|‸"`, "resume", `"startup|resume"`},
		{inHandler, `‸`, "http hook", `{"type": "http", "url": ""}`},
		{inHandler, `{"type": "http", ‸}`, "url", `{"type": "http", "url": ""}`},
		{inHandler, `{"command": "cd \"$CL‸\""}`, "CLAUDE_PROJECT_DIR", `{"command": "cd \"$CLAUDE_PROJECT_DIR\""}`},
		{inHandler, `{"command": "sh \"$CLAUDE_PROJECT_DIR\"/s‸ -x"}`, "src/", `{"command": "sh \"$CLAUDE_PROJECT_DIR\"/src/ -x"}`},
		{inHandler, `{"command": "‸"}`, `"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh`, `{"command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/guard.sh"}`},
		{inHandler, `{"if": "‸"}`, "Bash(command *)", `{"if": "Bash(command *)"}`},
		{inAllow, `"Read" ‸`, "WebSearch", `"Read", "WebSearch"`},
		{inAllow, `‸ "Read"`, "WebSearch", `"WebSearch", "Read"`},
		{inAllow, `"Re‸ad(src)"`, "Edit", `"Edit(src)"`},
		{inAllow, `"mcp‸"`, "mcp__my_db__*", `"mcp__my_db__*"`},
		{inAllow, `"Read(‸)"`, "src/", `"Read(src/)"`},
		{inAllow, `"Read(s‸/main.go)"`, "src", `"Read(src/main.go)"`},
		{inAllow, `"Edit(/src/m‸"`, "main.go", `"Edit(/src/main.go)"`},
		{inAllow, `"Read(./src/‸)"`, `a"b.go`, `"Read(./src/a\"b.go)"`},
		{inAllow, `"Read(app/‸)"`, `\[id]/`, `"Read(app/\\[id]/)"`},
		{inAllow, `"Read(app/\\[id]/‸)"`, "page.tsx", `"Read(app/\\[id]/page.tsx)"`},
		{inAllow, `"Read(~/‸)"`, ".claude/", `"Read(~/.claude/)"`},
		{inAllow, `"Read(//‸)"`, "repo/", `"Read(//repo/)"`},
		{inAllow, "\"Agent(r‸\n\"Read\"", "reviewer", "\"Agent(reviewer)\",\n\"Read\""},
		{inAllow, `"Skill(‸)"`, "git:tidy", `"Skill(git:tidy)"`},
		{inAllow, `"WebFetch(‸)"`, "domain:", `"WebFetch(domain:example.com)"`},
		{
			`{"permissions": {"deny": [%s]}}`, `"Read(.env)", "Read(*.pem)", "Read(*.key)", "Read(secrets/**)", "Read(~/.aws/**)", "pro‸"`, "protect secrets",
			`"Read(.env)", "Read(*.pem)", "Read(*.key)", "Read(secrets/**)", "Read(~/.aws/**)", "Read(.env.*)",` + "\n" + `"Read(~/.ssh/**)"`,
		},
	}
	for _, test := range tests {
		text, want := test.text, test.want
		if test.around != "" {
			text, want = strings.Replace(test.around, "%s", text, 1), strings.Replace(test.around, "%s", want, 1)
		}
		if got := accept(t, "project", text, test.label); got != want {
			t.Errorf("%s with %s gives\n%s\nwant\n%s", text, test.label, got, want)
		}
	}
}

func TestConfigCompletion(t *testing.T) {
	for _, test := range [][3]string{
		{`{‸}`, "ignore", `{"ignore": []}`},
		{`{"checks": {"inv‸"}}`, "invalid-json", `{"checks": {"invalid-json": ""}}`},
		{`{"checks": {"invalid-json": "‸"}}`, "off", `{"checks": {"invalid-json": "off"}}`},
		{`{"ignore": [‸]}`, "finding to ignore", `{"ignore": [{"check": "", "reason": ""}]}`},
		{`{"ignore": [{"check": ‸}]}`, "invalid-json", `{"ignore": [{"check": "invalid-json"}]}`},
		{`{"layers": {"a.json": "‸"}}`, "user", `{"layers": {"a.json": "user"}}`},
		{`{"expect": {"deny": ["‸"]}}`, "Bash(command)", `{"expect": {"deny": ["Bash(command)"]}}`},
		{`{"expect": {"deny": ["Read(app/‸)"]}}`, "[id]/", `{"expect": {"deny": ["Read(app/[id]/)"]}}`},
		{`{"expect": {"deny": ["Write(src/‸)"]}}`, "main.go", `{"expect": {"deny": ["Write(src/main.go)"]}}`},
	} {
		if got := accept(t, "config", test[0], test[1]); got != test[2] {
			t.Errorf("%s with %s gives %s", test[0], test[1], got)
		}
	}
}

// accept returns a file's text after the completion with the given label is chosen.
func accept(t *testing.T, name, text, label string) string {
	t.Helper()
	_, view, offset := projectFiles.with(name, text).open(t)
	offered := Complete(view, offset)
	i := slices.IndexFunc(offered.Items, func(item Completion) bool { return item.Label == label })
	if i < 0 {
		return "(not offered)"
	}
	return source.Apply(view.File().Text, append(offered.Additional, source.Edit{Span: offered.Span, Text: offered.Items[i].Text.Plain(offered.Span)}))
}

func TestCompletionLeavesOut(t *testing.T) {
	tests := []struct{ name, text, offered, absent string }{
		{"project", `{"model": "opus", ‸}`, "env", "model"},
		{"project", `{‸}`, "env", "allowManagedHooksOnly"},
		{"managed", `{‸}`, "allowManagedHooksOnly", "includeCoAuthoredBy"},
		{"project", `{"permissions": {"defaultMode": "‸"}}`, "plan", "bypassPermissions"},
		{"user", `{"permissions": {"defaultMode": "‸"}}`, "bypassPermissions", "true"},
		{"project", `{"env": {‸}}`, "ANTHROPIC_MODEL", "CLAUDE_CONFIG_DIR"},
		{"project", `{"hooks": {"Stop": [{"hooks": [{"type": "prompt", ‸}]}]}}`, "prompt", "command"},
		{"project", `{"hooks": {"SessionStart": [{"hooks": [{"type": "‸"}]}]}}`, "command", "prompt"},
		{"project", `{"hooks": {"PreToolUse": [{"matcher": "Edit|‸"}]}}`, "Write", "Edit"},
		{"project", `{"permissions": {"allow": ["‸"]}}`, "Edit", "MultiEdit"},
		{"project", `{"permissions": {"ask": ["‸"]}}`, "Read(path)", "Agent(name)"},
		{"project", `{"permissions": {"allow": ["Skill(‸)"]}}`, "ship", "empty"},
		{"user", `{"permissions": {"allow": ["Read(/‸)"]}}`, "skills/", "src/"},
		{"project", `{"statusLine": {"command": "./src/‸"}}`, "main.go", "run me.sh"},
		{"project", `{"enabledMcpjsonServers": ["‸"]}`, "my.db", fakeToken},
	}
	for _, test := range tests {
		if accept(t, test.name, test.text, test.offered) == "(not offered)" || accept(t, test.name, test.text, test.absent) != "(not offered)" {
			t.Errorf("%s in %s: want %s and not %s", test.text, test.name, test.offered, test.absent)
		}
	}
	for _, text := range []string{"{\n// a ‸\n}", `{"model": "opus"‸}`, `{}‸`, `{"env": {}‸}`, `{"zzz": {‸}}`, `{"hooks": {"Stop": [{"matcher": "‸"}]}}`} {
		if _, view, offset := (fileSet{"project": text}).open(t); len(Complete(view, offset).Items) > 0 {
			t.Errorf("%s has completions", text)
		}
	}
}

func TestProtectSecretsHasNoFindings(t *testing.T) {
	text := accept(t, "project", `{"permissions": {"deny": [‸]}}`, "protect secrets")
	_, view, _ := fileSet{"project": cursorMark + text}.open(t)
	if found := view.Diagnostics().Diagnostics; len(found) > 0 || len(view.Document.Rules) < 2 {
		t.Errorf("%s has %v", text, found)
	}
}

// TestCompletedKeysLoad guards against a skeleton of the wrong type, which would cost the whole file.
func TestCompletedKeysLoad(t *testing.T) {
	w, view, offset := fileSet{"user": `{‸}`}.open(t)
	offered := Complete(view, offset)
	for _, item := range offered.Items {
		after := w.Edited(view, source.Edit{Span: view.File().Span(0, len(view.File().Text)), Text: "{" + item.Text.Plain(offered.Span) + "}"}).Document
		if item.Description == "" || len(after.Tree.Faults) > 0 || slices.ContainsFunc(after.Faults, func(f settings.Fault) bool { return f.Problem == settings.WrongType }) {
			t.Errorf("%s has no description, or a value of the wrong type: %s", item.Label, after.File.Text)
		}
	}
}

func TestFirstCompletionLoosensNothing(t *testing.T) {
	const mode = `{"permissions": {"defaultMode": "‸"}}`
	for _, test := range []struct {
		files fileSet
		want  string
	}{
		{fileSet{"user": mode}, "default"},
		{fileSet{"project": mode, "user": `{"permissions": {"defaultMode": "acceptEdits"}}`}, "default"},
		{fileSet{"project": mode, "user": `{"permissions": {"defaultMode": "plan"}}`}, "plan"},
		{fileSet{agent: fenced("permissionMode: ‸")}, "default"},
		{fileSet{"user": `{"disableAllHooks": ‸}`}, "false"},
		{fileSet{"user": `{"enabledPlugins": {"a@b": ‸}}`}, "false"},
		{fileSet{"user": `{"env": {"CLAUDE_CODE_SIMPLE": "‸"}}`}, "0"},
		{fileSet{"user": `{"permissions": {"allow": ["‸"]}}`}, "Bash(command *)"},
		{fileSet{"config": `{"checks": {"secret": "‸"}}`}, "error"},
	} {
		if _, view, offset := test.files.open(t); Complete(view, offset).Items[0].Label != test.want {
			t.Errorf("%v starts with %s", test.files, Complete(view, offset).Items[0].Label)
		}
	}
	for _, test := range [][3]string{
		{`{"permissions": {‸}}`, "defaultMode", `{"permissions": {"defaultMode": "default"}}`},
		{`{‸}`, "disableAllHooks", `{"disableAllHooks": false}`},
		{`{"env": {‸}}`, "CLAUDE_CODE_SIMPLE", `{"env": {"CLAUDE_CODE_SIMPLE": ""}}`},
	} {
		if got := accept(t, "user", test[0], test[1]); got != test[2] {
			t.Errorf("%s gives %s", test[1], got)
		}
	}
}

func TestEveryRankedKeyStartsWithItsSafestValue(t *testing.T) {
	var ranked int
	var walk func(key *schema.Key, before, after string)
	walk = func(key *schema.Key, before, after string) {
		before, after = before+`{"`+key.Name+`": `, "}"+after
		if order := key.Safer.Order; len(order) > 1 && key.Path != modeKey && (key.Enum != nil || key.Takes("boolean")) {
			ranked++
			_, view, offset := fileSet{"managed": before + cursorMark + after}.open(t)
			first := Complete(view, offset).Items[0].Label
			if filled := strings.Trim(strings.ReplaceAll(string(skeleton(key)), placeholderMark, ""), `"`); cmp.Or(key.ReadAs[first], first) != order[0] || filled != first {
				t.Errorf("%s starts with %s and is filled in with %s", key.Path, first, filled)
			}
		}
		for _, child := range key.Properties {
			walk(child, before, after)
		}
	}
	for _, name := range schema.Settings.Names() {
		walk(schema.Settings.Lookup(name), "", "")
	}
	if ranked < 50 {
		t.Errorf("only %d keys were tried", ranked)
	}
}
