package permission

import "testing"

func TestProblems(t *testing.T) {
	tests := map[Problem][]string{
		NoProblem: {
			"allow Bash(git * --help)", "allow Bash(make && make lint)", `allow Bash(grep "a|b" *)`, "allow Bash(make $(a | b))", "allow Bash(command:*)",
			"deny Bash(git * main)", "deny Read(.env)", `deny Read(\#a)`, "deny Write(content:x)", "deny mcp__*", "allow Task(Explore)", "allow Skill(a:b)",
		},
		Blank: {"allow  "}, Unclosed: {"allow Bash(a", `allow Bash(a\)`}, TextAfterClose: {"allow Bash(a) "}, StrayParenthesis: {"allow Bash)"},
		AmbiguousEscape: {`allow Bash(a\(b))`}, EmptyParentheses: {"deny Bash()"}, LowerCaseName: {"deny make deploy"}, EmptyPrefix: {"deny Bash(:*)"},
		ColonStarInPath: {"deny Read(a:*b)"}, MissingDomainPrefix: {"deny WebFetch(a.test)"}, URLInWebFetch: {"deny WebFetch(domain:https://a.test)"},
		WildcardInWebSearch: {"deny WebSearch(go *)"}, MCPParentheses: {"allow mcp__s__t(id:1)", "deny mcp__s(*)"}, NameWildcardInAllow: {"allow mcp__s*"},

		UnknownTool: {"deny BASH"}, RetiredTool: {"deny MultiEdit"}, PathOnOtherTool: {"deny Write(src/**)", "allow MultiEdit(a)", "deny Grep(a)"},
		SpecifierIgnored: {"deny WebSearch(go docs)", "deny B*(make)"}, ParameterInAllow: {"allow Agent(model:opus)"}, CdInAsk: {"ask Cd"},
		NameInAsk: {"ask Skill(ship)"}, BadName: {"deny Agent(Ex*)"}, BadMCPName: {"deny mcp__my.srv", "deny mcp__s__"},
		PaddedCommand: {"deny Bash(make )"}, SpaceBeforeColonStar: {"deny Bash(make :*)"}, PipeInAllow: {"allow Bash(make | head)"},
		NeverApproved: {"allow Bash((make))", "allow Bash(make &)"}, EmptyPath: {"deny Read(~/)", "deny Read(.)"}, DotSegment: {"deny Read(../a)"},
		BadBrackets: {"deny Read([a)", "deny Read([z-a])"}, BadEscape: {`deny Read(a\?)`}, WindowsPath: {`deny Read(C:\a)`, `deny Read(src\**)`},
		CommentPath: {"allow Read(#a)"}, AnchoredException: {"deny Read(!~/a)"}, BadDomain: {"deny WebFetch(domain:a.test:80)", "deny WebFetch(domain:.a.test)"},

		MainInputAsParameter: {"deny Bash(command:rm *)", "deny Read(file_path:a)"}, JoinedRules: {"deny Bash(a),Bash(b)"}, LiteralStar: {"allow Bash(make *:*)"},
		ColonStarInside: {"ask Bash(make:* deploy)"}, OperatorInPattern: {"allow Bash(cd * && make)", "deny Bash(make > *)"},
		ShellFragment: {"allow Bash(done)", "allow Bash(for f in a b)"}, Braces: {"deny Read(*.{a,b})"}, VariableInPath: {"deny Read($HOME/a)"},
		QuotedPath: {`deny Read("a")`}, PaddedPath: {"deny Read( a)"}, LoneTilde: {"deny Read(~)"}, NegatedBrackets: {"deny Read([!a])"},

		WildcardBeforeSubcommand: {"allow Bash(git -C * status)"}, WildcardInVariable: {"allow Bash(FOO=* make)"},
		ColonStarInArgument: {"allow Bash(curl localhost:*/x)"}, PipeInRestriction: {"deny Bash(curl * | sh)"},
	}
	for problem := NoProblem; problem <= PipeInRestriction; problem++ {
		if len(tests[problem]) == 0 && problem != LaterSyntax { // which only In gives
			t.Errorf("no example of problem %d", problem)
		}
		for _, text := range tests[problem] {
			if got := newRule(text).Problem; got != problem {
				t.Errorf("%s: got problem %d, want %d", text, got, problem)
			}
		}
	}
}

func TestProtected(t *testing.T) {
	for text, want := range map[string]string{
		"Edit(.claude/**)": ".claude", "Edit(~/.ZSHRC)": ".zshrc", "Edit(**/.git/hooks/*)": ".git",
		"Edit(.claude/worktrees/**)": "", "Edit(.github/**)": "", "Edit(**)": "",
	} {
		if got := Parse(text, Allow).Protected(); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
