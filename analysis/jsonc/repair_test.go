package jsonc

import (
	"slices"
	"strings"
	"testing"

	"settings-ls/analysis/source"
)

func TestTwoReadingsGetNoFix(t *testing.T) {
	for _, text := range []string{
		`{"allow": ["a(b)], "deny": ["c"]}`,
		`{"allow": ["a", "deny": "b"]}`,
		`{"allow": ["Bash(echo " ")"]}`,
		`{"deny": ["a," "b"]}`,
		`{"deny": "a"]}`,
		`{"allow": ["a", "deny" "b"]}`,
		`{"allowWrite": ["a" "denyWrite", "b"]}`,
		`{"Stop": [{}, "PreToolUse" {}]}`,
		`{"deny": ["a", "Read(b)": ["c"]}`,
		"{\n  \"allow\": [\n    [\n      \"a\"\n  ]\n}",
		"{\"allow\": [\"a\"\n// ],\n// \"deny\": [\n\"b\"]}",
		"{\"allow\": [\"a\",\n// \"deny\": [\n\"b\"\n// ]\n]}",
		`{"allow": /* ["a"], "deny": */ ["b"]}`,
		`{"deny": [["a"]}`,
		`{"deny": ["a]"}`,
		`{"deny": ['a", "b']}`,
		`{"sandbox": {"enabled": true, "permissions": {"deny": ["a"]}}`,
		`{"permissions": {"allow": ["a"]}, "deny": ["b"]}}`,
		"{\n  \"permissions\": {\"allow\": [\"a\"]},\n    \"deny\": [\"b\"]}\n}",
		"{\n  \"permissions\": {\n    \"allow\": [\n      \"a\"",
		"{\n  \"allow\": [\"a\"],",
		"{\n  \"allow\": [\n    \"Bash(git *\n  ]\n}",
		"{\n  \"allow\": [\n    \"Bash\n  ]\n}",
		"{\n  \"deny\": [\n    \"a(b)',\n    \"c\"\n  ]\n}",
		"{\n  \"deny\": [\n    \"a(b),\n    c(d)\"\n  ]\n}",
		"[{\n  \"matcher\": \"a\"\n  \"matcher\": \"b\"\n}]",
		`{"allow": ["a"] /* note, "deny": ["b"]}`,
		`{"allow": ["a"] /* note, "deny": ["b"] /* note */}`,
		`{"allow": ["a"] // note, "deny": ["b"]}`,
		`{"allow": ["a"]} {"deny": ["b",]}`,
		"{\n<<<<<<< HEAD\n\"a\": [1,]\n=======\n>>>>>>> topic\n\"b\": 2}",
		"{\n" + strings.Repeat("  \"a\": 1,\n    ]\n", maxBrackets+1) + "  \"b\": 1\n}",
		`{"a": "C:\temp\new\x"}`,
		`{"a": "\\server\share"}`,
		`{"a": 'C:\temp'}`,
		`{"a": "grep '\brm\s'"}`,
		`{"a": "echo \'b\'"}`,
	} {
		faults := parse(text).Faults
		if len(faults) == 0 || slices.ContainsFunc(faults, func(f Fault) bool { return f.Fix != nil || !f.InDoubt() }) {
			t.Errorf("%s gets a fix", text)
		}
	}
}

func TestPlainSlipsInAListKeepTheirFix(t *testing.T) {
	for _, text := range []string{
		"[\"Bash(a)\"\n\n\"WebFetch\"]", `["github" "memory"]`, `["run" "--fast"]`, `[["deny"] ["a"]]`,
		"[\n// {\n//   \"a\": \"]\"\n// },\n1]", "[1 // see [2]\n]",
	} {
		if faults := parse(text).Faults; len(faults) == 0 || slices.ContainsFunc(faults, func(f Fault) bool { return f.Fix == nil || f.Guess }) {
			t.Errorf("%s gets no sure fix", text)
		}
	}
}

func TestDoubtSparesEarlierLines(t *testing.T) {
	faults := parse("{\n\"a\": [1,],\n\"b\": \"C:\\temp\\x\",\n}").Faults
	if len(faults) != 3 || faults[0].Fix == nil || faults[1].Fix != nil || faults[2].Doubt != faults[1].Span {
		t.Errorf("faults %v", faults)
	}
}

func TestKeepComments(t *testing.T) {
	holdsSecret := func(line source.Span) bool { return strings.Contains(line.Text(), "§") }
	for text, want := range map[string]string{
		"// a\r\n{\r\n\t\"b\": 1 /* c\r\n d */\r\n}": "{\r\n\t\"$comment\": [\r\n\t\t\"a\",\r\n\t\t\"c\",\r\n\t\t\"d\"\r\n\t],\r\n\t\"b\": 1\r\n}",
		`{"env": {/* "a" */}}`:                       `{"$comment": "\"a\"","env": {}}`,
		"{\n  # a\n}":                                "{\n  \"$comment\": \"a\"\n}",
		"// a\n":                                     "{\n  \"$comment\": \"a\"\n}\n",
		"{} //":                                      "{}",
		`{"$comment": "a"} // b`:                     `{"$comment": ["a","b"]}`,
		`{"$comment": ["a"/* b */]}`:                 `{"$comment": ["a", "b"]}`,
		`{"$comment": [ /* a */]}`:                   `{"$comment": ["a"]}`,
		`{"$comment": {}} // a`:                      `{"$comments": "a","$comment": {}}`,
		"{\"$comment\": [] /* a\n§ */}":              `{"$comment": ["a", {"secret": "§"}]}`,
		"[] // a":                                    "[] // a",
	} {
		if got := source.Apply(text, parse(text).KeepComments(holdsSecret)); got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
}
