package ide

import (
	"slices"
	"strings"
	"testing"
)

const (
	skill       = "/repo/.claude/skills/s/SKILL.md"
	agent       = "/repo/.claude/agents/a.md"
	servers     = "/repo/.mcp.json"
	manifest    = "/repo/tool/.claude-plugin/plugin.json"
	pluginAgent = "/repo/tool/agents/a.md"
	pluginHooks = "/repo/tool/hooks/hooks.json"

	inYAMLHandler = "hooks:\n  Stop:\n    - hooks:\n        - type: command\n          %s"
)

func fenced(fields string) string { return "---\n" + fields + "\n---\nDo it.\n" }

func TestFrontMatterCompletion(t *testing.T) {
	tests := []struct{ name, around, text, label, want string }{
		{skill, "", "‸", "allowed-tools", "allowed-tools: "},
		{skill, "", "name: é😀\ndisa‸\nmodel: opus", "disable-model-invocation", "name: é😀\ndisable-model-invocation: true\nmodel: opus"},
		{skill, "", "allowed‸Tools: Read", "allowed-tools", "allowed-tools: Read"},
		{skill, "", "description: Use when: x\r\ncon‸\r", "context", "description: Use when: x\r\ncontext: inline\r"},
		{skill, "", "context: ‸", "fork", "context: fork"},
		{skill, "", "user-invocable: tr‸ue # why", "false", "user-invocable: false # why"},
		{skill, "", "model: ‸", "inherit", "model: inherit"},
		{skill, "", `model: "op‸"`, "opus", `model: "opus"`},
		{skill, "", "agent: ‸", "reviewer", "agent: reviewer"},
		{skill, "allowed-tools: %s", "‸", "Bash(command *)", "Bash(command *)"},
		{skill, "allowed-tools: %s", "Read, Gr‸, Bash(ls *)", "Grep", "Read, Grep, Bash(ls *)"},
		{skill, "allowed-tools: %s", "Read ‸", "mcp__my_db__*", "Read mcp__my_db__*"},
		{skill, "allowed-tools: %s", "Read(s‸), Grep", "src/", "Read(src/), Grep"},
		{skill, "allowed-tools: %s", "Skill(‸, Bash(ls)", "ship", "Skill(ship), Bash(ls)"},
		{skill, "allowed-tools: %s", "[Read, ‸]", "Grep", "[Read, Grep]"},
		{skill, "allowed-tools: %s", `["Read", "Gr‸`, "Grep", `["Read", "Grep`},
		{skill, "allowed-tools: %s", `"Read(src/‸)"`, `a"b.go`, `"Read(src/a\"b.go)"`},
		{skill, "allowed-tools: %s", `Read(src/‸)`, `a"b.go`, `Read(src/a"b.go)`},
		{skill, "allowed-tools:\n  - Read\n  %s", "- Gr‸", "Grep", "- Grep"},
		{skill, "allowed-tools: Read,\n  %s", "‸", "Grep", "Grep"},
		{skill, "allowed-tools: >\n  Read\n  %s", "Gr‸", "Grep", "Grep"},
		{skill, "", "ho‸", "hooks", "hooks:\n  "},
		{skill, "hooks:\n  %s", "Pre‸", "PreToolUse", "PreToolUse:\n    - matcher: \"Edit|Write\"\n      hooks:\n        - type: command\n          command: "},
		{skill, "hooks:\n  Stop:\n    %s", "- ‸", "hooks", "- hooks:\n        - "},
		{skill, "hooks:\n  PreToolUse:\n    - matcher: %s", "Edit|W‸", "Write", "Edit|Write"},
		{skill, inYAMLHandler, "com‸", "command", "command: "},
		{skill, inYAMLHandler, "command: ‸", `"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh`, `command: '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh'`},
		{skill, inYAMLHandler, "command: sh ${CLAUDE_PLUGIN_ROOT}/‸", "SKILL.md", "command: sh ${CLAUDE_PLUGIN_ROOT}/SKILL.md"},
		{agent, "", "tools: Read, ‸", "Bash", "tools: Read, Bash"},
		{agent, "", "skills:\n- ‸", "ship", "skills:\n- ship"},
		{agent, "", "mcpServers:\n  - ‸", "my.db", "mcpServers:\n  - my.db"},
		{agent, "", "permissionMode: ‸", "plan", "permissionMode: plan"},
	}
	for _, test := range tests {
		text, want := test.text, test.want
		if test.around != "" {
			text, want = strings.Replace(test.around, "%s", text, 1), strings.Replace(test.around, "%s", want, 1)
		}
		if got := accept(t, test.name, fenced(text), test.label); got != fenced(want) {
			t.Errorf("%s with %s gives\n%s\nwant\n%s", text, test.label, got, fenced(want))
		}
	}
	if got := accept(t, agent, "---\nna‸", "name"); got != "---\nname: " {
		t.Errorf("before the closing fence is typed: %s", got)
	}
}

func TestNeighbourCompletionLeavesOut(t *testing.T) {
	tests := []struct{ name, text, offered, absent string }{
		{skill, fenced("model: opus\n‸"), "allowed-tools", "model"},
		{agent, fenced("‸"), "permissionMode", "allowed-tools"},
		{pluginAgent, fenced("‸"), "tools", "permissionMode"},
		{agent, fenced("tools: Read, ‸"), "Grep", "Read"},
		{agent, fenced("tools: ‸"), "Bash", "Bash(command *)"},
		{agent, fenced("permissionMode: ‸"), "acceptEdits", "bypassPermissions"},
		{servers, `{‸}`, "mcpServers", "model"},
		{servers, `{"mcpServers": {"a": {"command": "a", ‸}}}`, "args", "command"},
		{servers, `{"mcpServers": {"a": {"type": "‸"}}}`, "http", "command"},
		{pluginHooks, `{"hooks": {‸}}`, "Stop", "description"},
		{pluginHooks, `{"hooks": {"Stop": [{"hooks": [{"command": "‸"}]}]}}`, "${CLAUDE_PLUGIN_ROOT}/", `"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh`},
	}
	for _, test := range tests {
		if accept(t, test.name, test.text, test.offered) == "(not offered)" || accept(t, test.name, test.text, test.absent) != "(not offered)" {
			t.Errorf("%s in %s: want %s and not %s", test.text, test.name, test.offered, test.absent)
		}
	}
	for _, text := range []string{
		"‸", "Do it.\nmo‸", "‸---\nname: a\n---\n", "---\nname: a\n‸---\n", fenced("name: a") + "mo‸", fenced("name: a") + "---\nmodel: ‸\n---",
		fenced("description: Re‸"), fenced("description: |\n  mo‸"), fenced("# mo‸"), fenced("model: opus # ‸"), fenced("metadata:\n  ‸"),
	} {
		if _, view, offset := (fileSet{skill: text}).open(t); len(Complete(view, offset).Items) > 0 || HoverAt(view, offset).Markdown != "" && !strings.Contains(text, "description") {
			t.Errorf("%q has completions or a hover", text)
		}
	}
	if got := accept(t, servers, `{"mcpServers": {"a": {"command": "a", "env": {‸}}}}`, "ANTHROPIC_MODEL"); got != "(not offered)" {
		t.Errorf("a server is offered Claude Code's own variables: %s", got)
	}
}

func TestNeighbourHover(t *testing.T) {
	const badGuard = "hooks:\n  PreToolUse:\n    - hooks:\n        - type: command"
	tests := []struct {
		files fileSet
		want  []string
	}{
		{fileSet{skill: fenced("mo‸del: opus"), "project": `{"model": "haiku"}`}, []string{"**`model`**", "its turn", "skills#", "!haiku", "!force"}},
		{fileSet{skill: fenced("allowed-tools: Read, Bash(git ‸push *)"), "project": `{"permissions": {"deny": ["Bash(git *)"]}}`},
			[]string{"allow rule", "Never applies", "settings.json:1"}},
		{fileSet{skill: fenced("allowed-tools: Re‸ad"), "managed": `{"allowManagedPermissionRulesOnly": true}`}, []string{"is not in force", "allowManagedPermissionRulesOnly"}},
		{fileSet{skill: fenced("allowed-tools: Re‸ad\n" + badGuard)}, []string{"is not in force", "grants and hooks"}},
		{fileSet{skill: fenced("disallowed-tools: Re‸ad\n" + badGuard)}, []string{"deny rule", "!is not in force"}},
		{fileSet{skill: fenced("allowed‸Tools: Read")}, []string{"is not in force", "not a key"}},
		{fileSet{skill: fenced("mo‸del: opus"), "/home/dev/.claude/skills/s/SKILL.md": ""}, []string{"does not load this skill", "~/.claude/skills/s/SKILL.md"}},
		{fileSet{skill: fenced("agent: ‸a"), agent: fenced("name: a\ndescription: d")}, []string{"Defined in", "agents/a.md"}},
		{fileSet{agent: fenced("name: a\ndescription: d\ntools: Read, Ba‸sh(make *)")}, []string{"`Bash`: ", "whole tool"}},
		{fileSet{agent: fenced("co‸lor: red")}, []string{"does not load this agent", "Values: `red`"}},
		{fileSet{pluginAgent: fenced("permission‸Mode: plan"), manifest: `{"name": "tool"}`}, []string{"not read from a plugin"}},
		{fileSet{servers: `{"mcpServers": {"a": {"comm‸and": "a"}}}`}, []string{"mcpServers.a.command", "without a shell", "!force"}},
		{fileSet{servers: `{"mcpServers": {"a": {"command": "a", "env": {"T": "‸` + fakeToken + `"}}}}`}, []string{"Variables for the program", "!session", "!" + fakeToken}},
	}
	for _, test := range tests {
		_, view, offset := test.files.open(t)
		wantInOrder(t, HoverAt(view, offset).Markdown, test.want...)
	}
}

func TestNeighboursAreNotSettings(t *testing.T) {
	w, view, offset := fileSet{skill: fenced("mo‸del: opus"), "project": `{"model": "haiku"}`}.open(t)
	if spans := slices.Concat(Definition(view, offset), References(view, offset, true)); len(spans) > 0 {
		t.Errorf("a skill's model leads to %q", describeSpans(spans))
	}
	if actions := Actions(w, view, nil, view.File().Span(offset, offset)); len(actions) > 0 || Symbols(view) != nil {
		t.Errorf("a skill has an outline or the actions %v", actions)
	}
	_, view, offset = fileSet{agent: fenced("skills: ‸s"), skill: ""}.open(t)
	if got := describeSpans(Definition(view, offset)); !slices.Equal(got, []string{skill}) {
		t.Errorf("an agent's skill leads to %q", got)
	}
}

func TestIgnoringAFindingInFrontMatter(t *testing.T) {
	files := fileSet{skill: fenced("allowed-tools: Read, Bash(make ‸test)"), "project": `{"permissions": {"deny": ["Bash(make *)"]}}`}
	w, view, offset := files.open(t)
	actions := Actions(w, view, view.Diagnostics().Diagnostics, view.File().Span(offset, offset))
	if len(actions) != 1 {
		t.Fatalf("the actions are %v", actions)
	}
	_, view, _ = files.with("config", edited(actions[0].Edits())["config"]).open(t)
	if result := view.Diagnostics(); len(result.Diagnostics) > 0 || result.Suppressed != 1 {
		t.Errorf("after %s: %v", actions[0].Title, result)
	}
}

const everyField = "---\r\nname: &n é😀\ndescription: Use when: x\nmodel: *n\nallowed-tools: Read(./s), 'Bash(curl -u " + fakeToken + ")'\n" +
	"disallowed-tools: [\"Edit(\\u00e9)\", Grep]\nhooks:\n\tStop:\n\t- matcher: ''\n\t  hooks:\n\t  - {type: command, command: \"$HOME/a\"}\n---\nbody"

const everyServerField = `{"mcpServers": {"a": {"command": "a", "args": ["${A}"], "env": {"T": "` + fakeToken + `"}}}}`
