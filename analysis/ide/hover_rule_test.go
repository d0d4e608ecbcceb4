package ide

import (
	"fmt"
	"strings"
	"testing"

	"settings-ls/analysis/conformance"
)

func TestRuleHover(t *testing.T) {
	rules := func(lists string) string { return `{"permissions": {` + lists + `}}` }
	many := ""
	for i := range 11 {
		many += fmt.Sprintf(`"Bash(make t%d)", `, i)
	}
	tests := map[string]struct {
		files fileSet
		want  []string
	}{
		"exceptions from another file": {
			fileSet{"project": rules(`"allow": ["Bash(‸git *)"], "ask": ["Bash(npm *)"]`), "user": rules(`"ask": ["Bash(git rebase *)"], "deny": ["Bash(git push *)"]`)},
			[]string{"allow rule", "Approves the command `git`, alone or", "Matches `Bash(git foo)`", "Does not match `Bash(git-foo)`", "Exceptions:",
				"- deny `Bash(git push *)`, [`~/.claude/settings.json:1`]", "- ask `Bash(git rebase *)`", "!npm", "!Never applies"},
		},
		"a way past a deny rule": {
			fileSet{"project": rules(`"allow": ["Bash(git *)", "Bash(git push origin *)"], "deny": ["Bash(‸git push *)"]`)},
			[]string{"Denies the command `git push`", "Does not match `Bash(git -C . push foo)`", "Overrides:\n- allow `Bash(git push origin *)`", "!`Bash(git *)`", "!Exceptions"},
		},
		"a user rule that one project overrides": {
			fileSet{"user": rules(`"allow": ["Bash(‸make lint)", "Bash(make *)"]`), "project": rules(`"deny": ["Bash(make:*)"]`)},
			[]string{"Never applies", "deny `Bash(make:*)`, [`.claude/settings.json:1`]", "Approves the command `make lint`", "Also covered by:\n- allow `Bash(make *)`"},
		},
		"resolved path": {fileSet{"user": rules(`"deny": ["Read(‸/secrets/**)"]`)}, []string{"`/home/dev/.claude/secrets/**`"}},
		"path exception": {
			fileSet{"project": rules(`"deny": ["Read(‸.env.*)", "Read(!.env.example)"]`)},
			[]string{"`/repo/**/.env.*`", "Does not match `Read(.env.example)`", "Exceptions:\n- deny `Read(!.env.example)`"},
		},
		"overridden in part": {fileSet{"project": rules(`"allow": ["Edit(‸/src/**)"], "ask": ["Edit"]`)}, []string{"Overridden in part by:\n- ask `Edit`", "!Never"}},
		"dead":               {fileSet{"project": rules(`"deny": ["Write(‸a)"]`)}, []string{"Matches nothing.", "!Denies"}},
		"dropped file":       {fileSet{"project": rules(`"allow": ["Bash(‸make a)"], "deny": ["Bash"],`)}, []string{"is not in force", "Never applies", "deny `Bash`"}},
		"long listing":       {fileSet{"project": rules(`"allow": ["Bash(‸make *)"], "deny": [` + many + `"Agent"]`)}, []string{"make t7", "- and 3 more", "!make t8"}},
		"credential":         {fileSet{"local": rules(`"allow": ["PowerShell(‸deploy ` + fakeToken + ` *)"]`)}, []string{"allow rule", "!" + fakeToken, "!" + strings.ToLower(fakeToken)}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			_, view, offset := test.files.open(t)
			wantInOrder(t, HoverAt(view, offset).Markdown, test.want...)
		})
	}
}

func TestAnOddRuleHasAHover(t *testing.T) {
	for seed := range uint64(800) {
		file := conformance.OddRule(seed)
		_, view, _ := fileSet{file.Path: cursorMark + file.Text}.open(t)
		if HoverAt(view, view.Document.Rules[0].Span.Start+1).Markdown == "" {
			t.Errorf("no hover in %s", file.Text)
		}
	}
}
