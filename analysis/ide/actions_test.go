package ide

import (
	"maps"
	"strings"
	"testing"
)

func TestActions(t *testing.T) {
	tests := []struct {
		name  string
		files fileSet
		title string
		want  fileSet // empty if the action is not on offer
	}{
		{"quick fix", fileSet{"project": `{"model": "opus"‸,}`}, "comma", fileSet{"project": `{"model": "opus"}`}},
		{"fix elsewhere", fileSet{"project": `{"‸model": "opus",}`}, "comma", nil},
		{
			"fix all", fileSet{"project": "‸{\r\n  'model': \"opus\"\r\n  \"verbose\": true,\r\n}\r\n"}, "all safe fixes",
			fileSet{"project": "{\r\n  \"model\": \"opus\",\r\n  \"verbose\": true\r\n}\r\n"},
		},
		{
			"dead rules", fileSet{"project": `‸{"permissions": {"allow": ["Bash(make a)", "Bash(make *)", "Bash(rm a)", "Bash(make *)", "Bash(make"], "deny": ["Bash(rm *)", "read(.env)"]},
				"hooks": {"Stop": [{"matcher": "a", "hooks": []}]}}`}, "dead rules",
			fileSet{"project": `{"permissions": {"allow": ["Bash(make *)"], "deny": ["Bash(rm *)", "read(.env)"]},
				"hooks": {"Stop": [{"matcher": "a", "hooks": []}]}}`},
		},
		{
			"tidy", fileSet{"local": `‸{"permissions": {"allow": ["Bash", "Bash(make a)", "Bash(kill 4412)", "Bash(done)"]}}`}, "Tidy",
			fileSet{"local": `{"permissions": {"allow": ["Bash", "Bash(make a)"]}}`},
		},
		{"no tidying of a broken file", fileSet{"local": `‸{"permissions": {"allow": ["Bash(kill 4412)",]}}`}, "Tidy", nil},
		{"no clean-up under a broad rule", fileSet{"local": `‸{"permissions": {"allow": ["Bash", "Bash(make a)", "Bash(docker run *)", "Bash(docker run a)"]}}`}, "dead rules", nil},
		{
			"one rule for several", fileSet{"local": `{"permissions": {"allow": ["Bash(git add a)", "Bash(fi)", "Bash(git add ‸b)", "Bash(git add c)"]}}`}, "Replace 3 rules",
			fileSet{"local": `{"permissions": {"allow": ["Bash(git add *)", "Bash(fi)"]}}`},
		},
		{"no dead rules", fileSet{"project": `‸{"hooks": {"Stop": [{"matcher": "a", "hooks": []}]}}`}, "dead rules", nil},
		{"nothing to fix", fileSet{"project": `‸{"model": "opus"}`}, "all safe fixes", nil},
		{
			"ignore in a new configuration", fileSet{"project": `{"env": {"A": "‸` + fakeToken + `"}}`}, "Ignore this",
			fileSet{"config": "{\n  \"ignore\": [\n    {\"check\": \"secret\", \"key\": \"env.A\", \"reason\": \"intended\"}\n  ]\n}\n"},
		},
		{
			"ignore in the user's configuration", fileSet{
				"user": `{"env": {"PATH": "/a:$‸PATH"}}`, "config": `{}`, "/home/dev/.claude/settings-ls.jsonc": `{"ignore": [ ], "checks": {}}`,
			}, "Ignore this",
			fileSet{"/home/dev/.claude/settings-ls.jsonc": `{"ignore": [{"check": "env-not-expanded", "key": "env.PATH", "reason": "intended"}], "checks": {}}`},
		},
		{
			"move to a new file", fileSet{"project": `{"verbose": true, "env": {"‸A": "1", "B": "2"}}`}, "`env.A` to the local file",
			fileSet{"project": `{"verbose": true, "env": {"B": "2"}}`, "local": "{\n  \"env\": {\n    \"A\": \"1\"\n  }\n}\n"},
		},
		{
			"move a rule", fileSet{"local": `{"permissions": {"allow": ["Bash(‸make)", "Bash(ls)"]}}`, "project": `{"permissions": {"allow": ["Read(a)"]}}`}, "to the project file",
			fileSet{"local": `{"permissions": {"allow": ["Bash(ls)"]}}`, "project": `{"permissions": {"allow": ["Read(a)", "Bash(make)"]}}`},
		},
		{
			"move what is there", fileSet{"local": `{"permissions": {"allow": ["Bash(‸make)"]}}`, "user": `{"permissions": {"allow": ["Bash(make)"]}}`}, "to the user file",
			fileSet{"local": `{"permissions": {"allow": []}}`},
		},
		{
			"move a hook whole", fileSet{"local": `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "‸true"}]}]}}`, "user": `{"hooks": {"Stop": [{"hooks": []}]}}`}, "to the user file",
			fileSet{"local": `{"hooks": {"Stop": []}}`, "user": `{"hooks": {"Stop": [{"hooks": []}, {"hooks": [{"type": "command", "command": "true"}]}]}}`},
		},
		{"no move that brings a mode into force", fileSet{"project": `{"‸permissions": {"defaultMode": "auto"}}`, "user": " "}, "to the user file", nil},
		{"no move of a mode below another", fileSet{"local": `{"permissions": {"‸defaultMode": "plan"}}`, "project": `{"permissions": {"defaultMode": "acceptEdits"}}`}, "to the user file", nil},
		{"no move under an exception", fileSet{"local": `{"permissions": {"deny": ["‸Read(*.key)"]}}`, "project": `{"permissions": {"deny": ["Read(*.key)", "Read(!a.key)"]}}`}, "to the project file", nil},
		{"no move of a path to another base", fileSet{"project": `{"sandbox": {"filesystem": {"denyRead": ["‸./secrets"]}}}`}, "to the user file", nil},
		{"no move that joins a list taken whole", fileSet{"local": `{"‸fallbackModel": ["haiku"]}`, "project": `{"fallbackModel": ["opus"]}`}, "to the project file", nil},
		{"no move of a project's script to every project", fileSet{"local": `{"‸statusLine": {"type": "command", "command": "$CLAUDE_PROJECT_DIR/a.sh"}}`}, "to the user file", nil},
		{"no move of a relative script to every project", fileSet{"local": `{"‸statusLine": {"type": "command", "command": "./a.sh"}}`}, "to the user file", nil},
		{"move to a blank file", fileSet{"project": `{"‸model": "opus"}`, "user": " "}, "to the user file", fileSet{"project": `{}`, "user": "{\n  \"model\": \"opus\"\n}\n"}},
		{"no fix that takes a denial back", fileSet{"project": `{"permissions": {"deny": ["Bash(git push *)"]}, "‸ask": ["Bash(git push -f)"]}`}, "Move to permissions.ask", nil},
		{
			"a fix that grants says so", fileSet{"project": `{"permissions": {"allow": ["‸bash(make)"]}}`}, "(may allow or run more)",
			fileSet{"project": `{"permissions": {"allow": ["Bash(make)"]}}`},
		},
		{"no move over another value", fileSet{"project": `{"‸model": "opus"}`, "local": `{"model": "haiku"}`}, "to the local file", nil},
		{"no move into a broken file", fileSet{"project": `{"‸model": "opus"}`, "local": `{"verbose": true,}`}, "to the local file", nil},
		{"no move to a layer that ignores it", fileSet{"user": `{"permissions": {"‸defaultMode": "auto"}}`}, "to the project file", nil},
		{"no move of half a value", fileSet{"user": `{"statusLine": {"type": "command", "‸command": "a"}}`}, "to the local file", nil},
		{"no move of a credential to the shared file", fileSet{"local": `{"‸env": {"A": "` + fakeToken + `"}}`}, "to the project file", nil},
		{"no move to another anchor", fileSet{"project": `{"permissions": {"‸deny": ["Edit(/src)"]}}`}, "to the user file", nil},
		{"no move away from an exception", fileSet{"project": `{"permissions": {"deny": ["‸Read(*.txt)", "Read(!a.txt)"]}}`}, "to the local file", nil},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			w, view, offset := test.files.open(t)
			var got fileSet
			for _, action := range Actions(w, view, view.Diagnostics().Diagnostics, view.File().Span(offset, offset)) {
				if strings.Contains(action.Title, test.title) {
					got = edited(action.Edits())
					break
				}
			}
			if !maps.Equal(got, test.want) {
				t.Errorf("got  %q\nwant %q", got, test.want)
			}
		})
	}
}
