package permission

import (
	"strings"
	"testing"
)

// The recorded cases hold the decisions to Claude Code's; these tests cover what a recording cannot show.

func TestGrounds(t *testing.T) {
	p := newPolicy("allow Bash(git *)", "allow Bash(make lint)", "ask Bash(git push *)", "deny Bash(* --force)")
	result := p.Decide(mustCall(t, "Bash(make lint && git push --force | wc)"))
	if result.Decision != Denied || result.Rule != p.Rules[3] {
		t.Errorf("got %s by %v", result.Decision, result.Rule)
	}
	if got, want := labels(result.Lost), labels([]*Rule{p.Rules[0], p.Rules[2]}); got != want {
		t.Errorf("lost:%s\nwant:%s", got, want)
	}
	var parts []string
	for _, part := range result.Parts {
		parts = append(parts, string(part.Decision)+" "+part.Command)
	}
	if got, want := strings.Join(parts, ", "), "allow make lint, deny git push --force, allow wc"; got != want {
		t.Errorf("parts: got %s, want %s", got, want)
	}
}

func TestUnknownOnlyWhereItMatters(t *testing.T) {
	tests := []struct {
		mode, rule, call string
		want             Decision
		reason           string
	}{
		{ModeAuto, "", "Bash(make)", Undecided, "classifier"},
		{ModeAuto, "allow Bash(make *)", "Bash(make)", Allowed, ""},
		{ModeAuto, "allow Bash(python *)", "Bash(python a.py)", Undecided, "sets aside"},
		{ModeAuto, "ask Bash(make *)", "Bash(make)", Asked, ""},
		{ModeAuto, "", "Write(a)", Allowed, ""},
		{ModePlan, "", "Bash(make)", Undecided, "classifier"},
		{ModePlan, "allow Write", "Write(a)", Asked, "plan mode"},
		{"sandbox", "", "Bash(make)", Allowed, "sandbox"},
		{"sandbox", "ask Bash(make *)", "Bash(make)", Asked, ""},
		{"", "", "WebFetch(https://go.dev)", Undecided, "documentation sites"},
		{"", "ask WebFetch", "WebFetch(https://go.dev)", Asked, ""},
		{"", "", "Skill(elsewhere)", Undecided, "definition"},
		{"", "", "Bash(git log --unheard-of)", Undecided, "--unheard-of"},
		{"", "", "Bash(git log --unheard-of && make)", Asked, ""},
		{"", "allow Bash(make *)", "Bash(X=1; make)", Undecided, "first shell command"},
		{"", "allow PowerShell(Get-Item *)", "PowerShell(get-item a)", Allowed, ""},
		{"", "allow PowerShell(Get-Item *)", "PowerShell(Get-Item a | b)", Asked, "no rule"},
		{"", "deny PowerShell(Remove-Item *)", "PowerShell(Remove-Item a)", Denied, ""},
		{ModeBypass, "deny PowerShell(Remove-Item *)", "PowerShell(del a)", Denied, ""},
		{ModeBypass, "deny PowerShell(Remove-Item *)", "PowerShell(<# a #> del a)", Undecided, "block comment"},
	}
	for _, test := range tests {
		p := newPolicy()
		if test.rule != "" {
			p = newPolicy(test.rule)
		}
		if test.mode == "sandbox" {
			p.Sandbox = Sandbox{Enabled: true, Approves: true}
		} else {
			p.Mode = test.mode
		}
		if got := p.Decide(mustCall(t, test.call)); got.Decision != test.want || !strings.Contains(got.Reason.String(), test.reason) {
			t.Errorf("%+v: got %s (%s)", test, got.Decision, got.Reason)
		}
	}
}

func TestNearMisses(t *testing.T) {
	tests := []struct {
		rule, call string
		want       Mismatch
	}{
		{"allow Bash(npm run test:*)", "Bash(npm run test:unit)", Mismatch{NeedsSpace, "test"}},
		{"allow Bash(go *)", "Bash(gofmt -l .)", Mismatch{NeedsSpace, "go"}},
		{"allow Bash(make lint)", "Bash(make lint -j4)", Mismatch{NeedsWildcard, ""}},
		{"allow Bash(make *)", "Bash(FOO=1 make)", Mismatch{BehindVariable, "FOO"}},
		{"allow Bash(make *)", "Bash(/usr/bin/make)", Mismatch{BehindFolder, "/usr/bin/make"}},
		{"allow Bash(make lint)", `Bash(make "lint")`, Mismatch{BehindQuoting, ""}},
		{"allow Bash(make lint)", "Bash(make LINT)", Mismatch{NeedsSameCase, ""}},
		{"deny Bash(git * main)", "Bash(git push main --force)", Mismatch{NeedsEnd, "main"}},
		{"deny Bash(git push *)", "Bash(git -C . push)", Mismatch{NeedsAdjacentWords, ""}},
		{"deny Bash(git push *)", "PowerShell(git fetch; git push)", Mismatch{NeedsOwnShell, ""}},
		{"deny Bash(git push *)", "PowerShell(git fetch)", Mismatch{}},
		{"deny Read(/srv/**)", "Read(/srv/a)", Mismatch{NeedsDoubleSlash, "/repo"}},
		{"deny Read(.env)", "Read(/srv/.env)", Mismatch{OutsideRoot, "/repo"}},
		{"allow Edit(src/**)", "Write(pkg/src/a)", Mismatch{AnchoredElsewhere, "/repo"}},
		{"allow WebFetch(domain:a.test)", "WebFetch(https://www.a.test)", Mismatch{NoSubdomains, ""}},
		{"allow WebFetch(domain:*.a.test)", "WebFetch(https://a.test)", Mismatch{OnlySubdomains, ""}},
		{"allow Bash(make *)", "Bash(cargo build)", Mismatch{}},
		{"allow Bash(git push *)", "Bash(git pull)", Mismatch{}},
		{"deny Read(*.key)", "Read(a.txt)", Mismatch{}},
	}
	for _, test := range tests {
		p, call := newPolicy(test.rule), mustCall(t, test.call)
		var got Mismatch
		for _, miss := range p.NearMisses(call, p.Decide(call)) {
			got = miss.Mismatch
		}
		if got != test.want {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}

func TestEveryReasonHasWords(t *testing.T) {
	for code := ReasonCode(1); code < reasonCodes; code++ {
		if reasonWords[code] == "" {
			t.Errorf("the code after %q has no words", reasonWords[code-1])
		}
	}
}

func TestWitnesses(t *testing.T) {
	tests := []struct{ rule, example, miss, description string }{
		{"allow Bash(make lint)", "Bash(make lint)", "Bash(make lint --verbose)", "`make lint`, with no further arguments"},
		{"allow Bash(npm test:*)", "Bash(npm test foo)", "Bash(npm test-foo)", "`npm test`, alone or with any arguments"},
		{"deny Bash(git push *)", "Bash(git push foo)", "Bash(git -C . push foo)", "`git push`"},
		{"deny Bash(* --force)", "Bash(foo --force)", "Bash(foo --force --verbose)", "ends in ` --force`"},
		{"deny Read(README.*)", "Read(README.foo)", "Read(/README.foo)", "`/repo/**/README.*`"},
		{"allow Edit(src/**)", "Edit(src/notes.txt)", "Edit(sub/src/notes.txt)", "`/repo/src/**`"},
		{"user deny Read(/[a-c]?)", "Read(/home/dev/.claude/ax)", "Read(/home/dev/.claude/ax.bak)", "`/home/dev/.claude/[a-c]?`"},
		{"allow WebFetch(domain:*.a.test)", "WebFetch(https://www.a.test/)", "WebFetch(https://a.test/)", "any subdomain of `a.test`"},
		{"allow mcp__s__get", "mcp__s__get", "mcp__s__other", "`get` of the MCP server `s`"},
		{"deny Agent(model:opus)", `{"tool_name":"Agent","tool_input":{"model":"opus","subagent_type":"Explore"}}`, "Agent(Explore)", "`model` is `opus`"},
	}
	for _, test := range tests {
		p := newPolicy(test.rule)
		rule := p.Rules[0]
		miss, _ := p.Miss(rule)
		description := p.Describe(rule, func(text string) string { return "`" + text + "`" })
		if example := p.Examples(rule)[0]; example.String() != test.example || miss.String() != test.miss || !strings.Contains(description, test.description) {
			t.Errorf("%s: example %s, miss %s, matches %s", test.rule, example, miss, description)
		}
	}
}

func TestParseCallRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"git push": "no such tool", "Bash": "needs its command", "Bash(a": "closing parenthesis", "{": "JSON", "{}": "tool_name",
		"MultiEdit(a)": "successor is Edit", "mcp__s": "one tool", "mcp__s__t(a)": "as JSON", "WebFetch(a.test)": "needs a URL",
	} {
		if _, err := ParseCall(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestMatchingListsARuleThatMatchesTwiceOnce(t *testing.T) {
	p := newPolicy("deny Bash(rm *)", "deny Bash(find * -delete*)")
	if rules := p.Matching(mustCall(t, "Bash(find . -delete)")); len(rules) != 1 || rules[0] != p.Rules[1] {
		t.Errorf("got %d rules", len(rules))
	}
}
