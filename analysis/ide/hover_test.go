package ide

import (
	"fmt"
	"strings"
	"testing"
)

func TestHover(t *testing.T) {
	tests := []struct {
		name  string
		files fileSet
		want  []string
	}{
		{
			"winner", fileSet{"user": `{"model": "haiku"}`, "project": "{\n\"model\": \"sonnet\"}", "local": `{"mo‸del": "opus"}`},
			[]string{"!is not in force", "**`model`** is `\"opus\"` from local settings", "Overrides",
				"`\"sonnet\"` from project settings, [`.claude/settings.json:2`](file:///repo/.claude/settings.json#L2)",
				"`\"haiku\"` from user settings, [`~/.claude/settings.json:1`]", "after a restart", "ANTHROPIC_MODEL", "(https://code.claude.com/docs/en/"},
		},
		{
			"loser", fileSet{"project": `{"model": "son‸net"}`, "local": `{"model": "opus"}`},
			[]string{"**`model`** is `\"opus\"` from local", "**This entry is not in force:** overridden by local settings.", "!Overrides"},
		},
		{
			"beaten by a variable", fileSet{"project": `{"‸model": "sonnet"}`, "user": `{"env": {"ANTHROPIC_MODEL": "haiku"}}`},
			[]string{"is `\"haiku\"` from user", "is not in force", `ANTHROPIC\_MODEL`},
		},
		{
			"dropped file", fileSet{"project": `{"model": "son‸net",}`, "user": `{"model": "opus"}`},
			[]string{"is `\"opus\"` from user", "not in force:** Claude Code ignores this whole file: trailing comma on line 1."},
		},
		{"later key", fileSet{"project": `{"‸timeZone": "UTC"}`}, []string{"Needs Claude Code 2.1.257 or later.", "!This value"}},
		{"later value", fileSet{"project": `{"permissions": {"defaultMode": "‸manual"}}`}, []string{"This value needs Claude Code 2.1.200 or later."}},
		{"old value", fileSet{"project": `{"permissions": {"defaultMode": "‸plan"}}`}, []string{"!eeds Claude Code"}},
		{"later type", fileSet{"project": `{"attribution": ‸false}`}, []string{"This value needs Claude Code 2.1.28"}},
		{"later event", fileSet{"project": `{"hooks": {"‸DirectoryAdded": []}}`}, []string{"Needs Claude Code 2.1.219 or later."}},
		{"later rule", fileSet{"project": `{"permissions": {"deny": ["‸mcp__s__t(id:1)"]}}`}, []string{"This value needs Claude Code 2.1.3"}},
		{"broken policy", fileSet{"managed": `{"‸model": "opus",}`}, []string{"no value is in force", "refuses to start"}},
		{
			"ignored mode", fileSet{"project": `{"permissions": {"defaultMode": "‸auto"}}`, "user": `{"permissions": {"defaultMode": "plan"}}`},
			[]string{"is `\"plan\"` from user", "cannot choose auto mode", "!Overrides"},
		},
		{"no mode", fileSet{"project": `{"permissions": {"defaultMode": "‸auto"}}`}, []string{"is not in force", "The mode is `default`, but", "starts in `auto`"}},
		{
			"no mode and no auto mode", fileSet{"project": `{"permissions": {"defaultMode": "‸auto", "disableAutoMode": "disable"}}`},
			[]string{"The mode is `default`.", "!starts in"},
		},
		{
			"stricter value", fileSet{"local": `{"‸disableArtifact": false}`, "user": `{"disableArtifact": true}`},
			[]string{"is `true` from user", "the stricter value in user settings wins"},
		},
		{
			"list", fileSet{"project": `{"permissions": {"al‸low": ["Read(a)", "Read(b)"]}}`, "user": `{"permissions": {"allow": ["Read(b)"]}}`},
			[]string{"from user settings", ": `\"Read(b)\"`\n- from project settings", "`\"Read(a)\"`", "trusted folder"},
		},
		{
			"element", fileSet{"project": `{"permissions": {"deny": ["Re‸ad(a)"]}}`, "user": `{"permissions": {"deny": ["Read(b)"]}}`},
			[]string{"**`Read(a)`** · deny rule in project settings, [`.claude/settings.json:1`]", "Denies", "!Read(b)"},
		},
		{
			"locked list", fileSet{
				"project": `{"permissions": {"‸deny": ["Read(a)"]}}`,
				"managed": `{"allowManagedPermissionRulesOnly": true, "permissions": {"deny": ["Read(b)"]}}`,
			},
			[]string{"Read(b)", "switched off by allowManagedPermissionRulesOnly", "!Read(a)"},
		},
		{
			"object", fileSet{"project": `{"permissions": ‸{"deny": ["Read(a)"]}}`, "user": `{"permissions": {"deny": ["Read(b)"], "defaultMode": "plan"}}`},
			[]string{"from user settings", "`deny: [1 item]`, `defaultMode: \"plan\"`", "from project settings", "`deny: [1 item]`"},
		},
		{"default", fileSet{"project": `{"cleanup‸PeriodDays": 7}`}, []string{"is `7` from project", "Default: `30`."}},
		{"wrong layer", fileSet{"project": `{"allowManaged‸HooksOnly": true}`}, []string{"not read from project settings", "Read only from managed settings"}},
		{"unknown key", fileSet{"project": `{"zz‸z": 1}`}, []string{"not a key that Claude Code", "!from project"}},
		{"variable", fileSet{"project": `{"env": {"BASH_DEFAULT_‸TIMEOUT_MS": 5000}}`}, []string{"is `\"5000\"`", "Milliseconds", "!The unit", "/env-vars)"}},
		{
			"event", fileSet{"project": `{"hooks": {"PreTool‸Use": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "true"}]}]}}`},
			[]string{"from project", "`Bash`", "before each tool call", "tool name", "Exit status 2 blocks", "hooks#pretooluse"},
		},
		{
			"script", fileSet{"project": `{"statusLine": {"type": "command", "command": "‸sh ~/s.sh"}}`, "/home/dev/s.sh": ""},
			[]string{"Runs [`~/s.sh`](file:///home/dev/s.sh)"},
		},
		{
			"credentials", fileSet{"project": `{"‸env": {"A": "` + fakeToken + `"}}`, "user": `{"env": {"DB_PASSWORD": "hunter2"}}`},
			[]string{"DB_PASSWORD", "[redacted]", "!hunter2", "!" + fakeToken[:12]},
		},
		{
			"overridden credential", fileSet{"project": `{"env": {"‸API_KEY": ""}}`, "user": `{"env": {"API_KEY": 8675309123}}`},
			[]string{"Overrides", "[redacted]", "!8675309"},
		},
		{
			"markup stays text", fileSet{"project": "{\"language\": \"‸`` ![x](http://a.test)\\n\\n# <b>\\u202e\"}"},
			[]string{"is ``` \"`` ![x](http://a.test)\\n\\n# <b>\\u202e\" ``` from"},
		},
		{
			"markup in a fault", fileSet{"project": `{"enabledPlugins": {"![x](http://a.test)": 1}, "‸model": "opus"}`},
			[]string{`\[x\](http\://a.test)`},
		},
		{"configuration", fileSet{"config": `{"ex‸pect": {}}`}, []string{"`expect`", "Tool calls"}},
		{"check", fileSet{"config": `{"ignore": [{"check": "invalid‸-json"}]}`}, []string{"`invalid-json`", "error by default"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, view, offset := test.files.open(t)
			hover := HoverAt(view, offset)
			wantInOrder(t, hover.Markdown, test.want...)
			if !hover.Span.Contains(offset) {
				t.Errorf("the hover is on %q", hover.Span.Text())
			}
		})
	}
}

func TestHoverIsSilentBetweenTokens(t *testing.T) {
	_, view, offset := fileSet{"project": `{"env": { ‸ "A": "1"}}`}.open(t)
	if hover := HoverAt(view, offset); hover.Markdown != "" {
		t.Error(hover.Markdown)
	}
}

func TestHoverOnLongListIsShort(t *testing.T) {
	rules := make([]string, 5000)
	for i := range rules {
		rules[i] = fmt.Sprintf(`"Bash(make %d)"`, i)
	}
	_, view, offset := fileSet{
		"project": `{"permissions": {"‸deny": [` + strings.Join(rules, ",\n") + `]}}`,
		"local":   `{"permissions": {"deny": ["Read(a)"]}}`,
	}.open(t)
	text := HoverAt(view, offset).Markdown
	wantInOrder(t, text, "Bash(make 0)", "and 4990 more", "from local settings", "`\"Read(a)\"`")
	if len(text) > 3000 {
		t.Errorf("the hover has %d bytes", len(text))
	}
}
