package ide

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestDefinition(t *testing.T) {
	const hook = `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": %s}]}]}}`
	scripts := fileSet{"/repo/a.sh": "", "/repo/b.sh": ""}
	tests := []struct {
		files fileSet
		want  []string
	}{
		{fileSet{"user": `{"mo‸del": "haiku"}`, "project": `{"model": "sonnet"}`, "local": `{"model": "opus"}`}, []string{`local "model": "opus"`}},
		{fileSet{"project": `{"model": "‸opus"}`}, []string{`project "model": "opus"`}},
		{fileSet{"project": `{"permissions": {"defaultMode": "‸auto"}}`, "user": `{"permissions": {"defaultMode": "plan"}}`}, []string{`user "defaultMode": "plan"`}},
		{fileSet{"project": `{"‸hooks": {}}`, "managed": `{"allowManagedHooksOnly": true}`}, []string{`managed "allowManagedHooksOnly": true`}},
		{
			fileSet{"project": `{"permissions": {"allow": ["Bash(git *)", "Bash(git ‸push origin *)"]}}`, "user": `{"permissions": {"deny": ["Bash(git push:*)"]}}`},
			[]string{`user "Bash(git push:*)"`},
		},
		{fileSet{"project": `{"permissions": {"allow": ["Bash(‸git *)"], "deny": ["Bash(git push *)"]}}`}, nil},
		{scripts.with("project", fmt.Sprintf(hook, `"‸sh \"$CLAUDE_PROJECT_DIR\"/a.sh && ./b.sh"`)), []string{"/repo/a.sh"}},
		{scripts.with("project", fmt.Sprintf(hook, `"./a.sh && ./b‸.sh"`)), []string{"/repo/b.sh"}},
		{scripts.with("project", fmt.Sprintf(hook, `"sh", "args": ["${CLAUDE_PROJECT_DIR}/‸b.sh"]`)), []string{"/repo/b.sh"}},
		{scripts.with("project", fmt.Sprintf(hook, `"./‸c.sh"`)), nil},
	}
	for _, test := range tests {
		_, view, offset := test.files.open(t)
		if got := describeSpans(Definition(view, offset)); !slices.Equal(got, test.want) {
			t.Errorf("%v: got %q, want %q", test.files, got, test.want)
		}
	}
}

func TestReferences(t *testing.T) {
	others := fileSet{"user": `{"env": {"A": "1"}, "permissions": {"deny": ["Read(a)", "Read(b)"]}}`, "local": `{"A": 1, "env": {"A": "3"},}`}
	tests := []struct {
		text   string
		itself bool
		want   []string
	}{
		{`{"env": {"A": "‸2"}}`, true, []string{`user "A"`, `project "A"`, `local "A"`}},
		{`{"‸env": {}}`, false, []string{`user "env"`, `local "env"`}},
		{`{"permissions": {"allow": ["‸Read(b)"]}}`, true, []string{`user "Read(b)"`, `project "Read(b)"`}},
	}
	for _, test := range tests {
		_, view, offset := others.with("project", test.text).open(t)
		if got := describeSpans(References(view, offset, test.itself)); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.text, got, test.want)
		}
	}
}

func TestHints(t *testing.T) {
	_, view, _ := fileSet{
		"project": "‸{\"model\": \"sonnet\", \"verbose\": true, \"env\": {\"API_KEY\": \"a\"}, \"hooks\": {\n\"Stop\": []},}",
		"local":   `{"model": "opus", "env": {"API_KEY": "hunter2hunter2"}}`,
		"managed": `{"allowManagedHooksOnly": true}`,
	}.open(t)
	text := view.File().Text
	for _, hint := range slices.Backward(Hints(view, view.File().Span(0, len(text)))) {
		text = text[:hint.Offset] + "<" + hint.Label + ">" + text[hint.Offset:]
	}
	wantInOrder(t, text, `"sonnet"<overridden by local settings: "opus">, "verbose": true, `,
		`"a"<overridden by local settings: "[redacted]">`, `"hooks": {<switched off by allowManagedHooksOnly in managed settings>`)
	if hints := Hints(view, view.File().Span(0, 20)); len(hints) != 1 {
		t.Errorf("a range with one hint gives %v", hints)
	}
}

func TestSymbols(t *testing.T) {
	_, view, _ := fileSet{"project": `‸{"": 1, "env": {"PASSWORD": "hunter2"}, "permissions": {"deny": ["Read(a)"]},
		"hooks": {"Stop": [{"hooks": [{"command": "x", "args": ["--token", "hunter2hunter2"]}]}]}, "model": }`}.open(t)
	var describe func([]Symbol) string
	describe = func(symbols []Symbol) string {
		var parts []string
		for _, symbol := range symbols {
			if len(symbol.Children) > 0 {
				symbol.Detail = "(" + describe(symbol.Children) + ")"
			}
			parts = append(parts, strings.TrimSpace(symbol.Name+" "+symbol.Detail))
		}
		return strings.Join(parts, ", ")
	}
	const want = `"" 1, env (PASSWORD "[redacted]"), permissions (deny (Read(a))), hooks (Stop (x (hooks (x (command "x", args (--token, [redacted])))))), model`
	if got := describe(Symbols(view)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
