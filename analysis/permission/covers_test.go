package permission

import (
	"strings"
	"testing"
)

// Each case is a policy whose first rule is compared, as the broad one, with its last.
func TestCovers(t *testing.T) {
	tests := map[Coverage][]string{
		{Answer: Yes}: {
			"allow Bash(make *) ¦ allow Bash(make lint)", "allow Bash(make *) ¦ allow Bash(make:*)", "allow Bash(make:*) ¦ allow Bash(make *)",
			"allow Bash(make *) ¦ allow Bash(CI=1 make lint 2>&1)", "allow Bash ¦ allow Bash(watch make)", "allow Bash(* --help) ¦ allow Bash(git * --help)",
			"deny Bash(make *) ¦ allow Bash(sudo make *)", "ask Bash(gradlew *) ¦ allow Bash(./gradlew *)", "deny Bash(cargo b) ¦ allow Bash(make && cargo b)",
			"ask Bash(make a && make b) ¦ allow Bash(make a && make b)", "deny Bash(git *) ¦ ask Bash(git push *)", "deny Bash(git *) ¦ deny Bash(git push)",
			"allow Edit(/src/*) ¦ allow Edit(/src/a/**)", "deny Read(src/**) ¦ allow Read(/pkg/src/a)", "deny Read(.env.*) ¦ allow Read(.ENV.example)",
			"deny Read(**/.env) ¦ deny Read(.env)", "ask Read(//**/.env) ¦ ask Read(.env)", "deny Edit(src) ¦ deny Edit(src/*.go)",
			"deny Read(*.key) ¦ deny Read(!b.key) ¦ deny Read(a.key)", "deny Read ¦ allow Write",
			"deny Edit(//**) ¦ allow Write", "allow Read ¦ allow Read(*)", "deny * ¦ allow Edit(src)",
			"allow WebFetch(domain:*.a.test) ¦ allow WebFetch(domain:*.b.a.test)", "ask WebFetch(domain:*) ¦ allow WebFetch",
			"allow mcp__s ¦ allow mcp__s__get*", "deny mcp__* ¦ allow mcp__s", "deny Skill(ship *) ¦ allow Skill(ship-prod)", "deny Task ¦ deny Agent(model:opus)",
		},
		{Answer: Yes, AssumesStart: true}: {"deny Edit(//repo/**) ¦ allow Edit(/src/a)"},
		{Answer: Partly}: {
			"ask Edit ¦ allow Edit(src)", "deny Read ¦ allow Read(//srv/**)", "ask Read(src) ¦ allow Read(src/a)", "deny Read(src) ¦ allow Edit(src)",
			"deny Bash(git *) ¦ ask Bash(git push:*)",
		},
		{Answer: Unknown}: {
			// The sandbox goes by depth and letter case, and skips some wildcards.
			"deny Read(./.env) ¦ deny Read(**/.env)", "deny Read(**/*token*) ¦ deny Read(**/*TOKEN*)", "deny Read(//**/.env) ¦ deny Read(.env)",
			"deny Edit(src/*) ¦ deny Edit(src/a)", "allow Edit(~/a/*) ¦ allow Edit(~/a/b)", "allow WebFetch ¦ allow WebFetch(domain:a.test)", "ask Bash ¦ ask Bash(make *)",
			// Someone else's home folder is elsewhere.
			"allow Read(//home/**) ¦ allow Read(~/go/**)", "user ask Read(~/.claude/**) ¦ user ask Read(/a)",
			"deny Read(*.key) ¦ deny Read(!a.key) ¦ deny Read(*.key)", "deny Read(.env.*) ¦ deny Read(!.env.example) ¦ allow Read(.env.example)",
			"allow Edit(//repo/**) ¦ allow Edit(/src/a)", "allow Bash ¦ allow Bash(make && cargo b)",
			"deny Bash(git *) ¦ ask Bash(git push) ¦ deny Bash(git push)", "ask Bash(git *) ¦ deny Bash(* push) ¦ ask Bash(git push)",
		},
		{Answer: No}: {
			"allow Bash(find *) ¦ allow Bash(find . -delete)", "allow Bash(make *) ¦ allow Bash(make $(cat t))", "allow Bash(make *) ¦ allow Bash(sudo make)",
			"deny Bash(git * *) ¦ allow Bash(git push *)", "deny Bash(npm run test:*) ¦ allow Bash(npm run test:unit)", "allow Bash(make *) ¦ deny Bash(make a)",
			"ask Bash(cargo *) ¦ allow Bash(make && cargo b)", "deny Bash(*note*) ¦ allow Bash(make # note)", "deny Bash(git *) ¦ ask Bash(git push)",
			"deny Bash(timeout *) ¦ deny Bash(timeout:*)", "allow Edit ¦ allow Edit(src)", "allow Read(*) ¦ allow Read", "deny Edit(/src/*) ¦ allow Edit(/src/**)",
			"user deny Edit(/src/**) ¦ allow Edit(/src/**)", "allow Edit(src/**) ¦ allow Edit(src)", "deny Write(src) ¦ allow Edit(src)",
			"deny WebFetch(domain:*.a.test) ¦ allow WebFetch(domain:a.test)", "deny mcp__s ¦ allow mcp__s2__get", "ask Skill(ship) ¦ allow Skill(ship)",
		},
	}
	for want, cases := range tests {
		for _, text := range cases {
			p := newPolicy(strings.Split(text, " ¦ ")...)
			if got := p.Covers(p.Rules[0], p.Rules[len(p.Rules)-1]); got != want {
				t.Errorf("%s: got %+v, want %+v", text, got, want)
			}
		}
	}
}

func TestUndercut(t *testing.T) {
	for text, want := range map[string]bool{
		"deny Bash(git push *) ¦ ask Bash(git push origin main)":         true,
		"deny Bash(git:*) ¦ ask Bash(git push:*)":                        true,
		"deny Bash(git *) ¦ ask Bash(git push *)":                        false,
		"deny Bash(git *) ¦ deny Bash(git push) ¦ ask Bash(git push)":    false,
		"deny Bash(git *) ¦ deny Bash ¦ ask Bash(git push)":              false,
		"deny Bash(make *) ¦ ask Bash(watch make)":                       false,
		"deny Bash(git push *) ¦ ask Bash(git commit --amend --no-edit)": false,
	} {
		p := newPolicy(strings.Split(text, " ¦ ")...)
		if got := p.Undercut(p.Rules[len(p.Rules)-1]); (got == p.Rules[0]) != want {
			t.Errorf("%s: got %v, want %v", text, got != nil, want)
		}
	}
}
