package hook

import (
	"testing"

	"settings-ls/schema"
)

func TestFlawOfLastBranch(t *testing.T) {
	for _, test := range []struct {
		event, matcher string
		flaw           Flaw
		meant          string
	}{
		{"PreToolUse", "Edit | Task", NoFlaw, ""},
		{"PreToolUse", "mcp__db__query", NoFlaw, ""},
		{"PreToolUse", ".*delete.*", NoFlaw, ""},
		{"PreToolUse", "mcp__*__*", NoFlaw, ""},
		{"PreToolUse", "^(?:Edit|write)$", WrongCase, "Write"},
		{"PreToolUse", "bash.*", WrongCase, "Bash.*"},
		{"PreToolUse", "Edit|MultiEdit", RetiredTool, "Edit"},
		{"PreToolUse", "Commit", UnknownName, ""},
		{"PreToolUse", "Edit Write", SpacedNames, "Edit|Write"},
		{"PreToolUse", "Edit, Write.*", SpacedNames, "Edit|Write.*"},
		{"PreToolUse", "mcp__my-db", ServerOnly, "mcp__my-db__.*"},
		{"PreToolUse", "^mcp__db__$", ServerOnly, "mcp__db__.*"},
		{"PreToolUse", "mcp__*__get", GlobForRegexp, "mcp__.*__get"},
		{"PreToolUse", "Bash(git commit|git push)", RuleSyntax, ""},
		{"PreToolUse", `\.(ts|js)$`, BeyondName, ""},
		{"PreToolUse", `tool == "Bash"`, BeyondName, ""},
		{"SessionStart", "start.*", NoFlaw, ""},
		{"SessionStart", "start", UnknownName, ""},
		{"StopFailure", "rate_limit, overloaded", SpacedNames, "rate_limit|overloaded"},
		{"SubagentStop", "reviewer", NoFlaw, ""},
		{"SubagentStop", "Task", ToolOnOtherKind, ""},
		{"FileChanged", ".envrc|.env", NoFlaw, ""},
		{"FileChanged", `.*\.ts`, PatternForFile, ""},
	} {
		m := ParseMatcher(test.matcher, schema.LookupEvent(test.event))
		b := m.Branches[len(m.Branches)-1]
		if flaw, meant := m.Flaw(b); flaw != test.flaw || meant != test.meant || test.matcher[b.Start:b.End] != b.Text {
			t.Errorf("%s %q: %+v has flaw %d and means %q, want %d and %q", test.event, test.matcher, b, flaw, meant, test.flaw, test.meant)
		}
	}
}
