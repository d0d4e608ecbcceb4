package jsonc

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"settings-ls/analysis/source"
)

func parse(text string) *Tree { return Parse(source.NewFile("settings.json", text)) }

func TestRepair(t *testing.T) {
	tests := []struct {
		text, fixed string
		causes      []Cause
		guess       bool
	}{
		{`{"a": [1,],}`, `{"a": [1]}`, []Cause{TrailingComma, TrailingComma}, false},
		{`{"a": [,1,,2]}`, `{"a": [1,2]}`, []Cause{ExtraComma, ExtraComma}, false},
		{"{\n  // why\n  \"a\": 1 /* b */\n} // end", "{\n  \"a\": 1\n}", []Cause{Comment, Comment, Comment}, false},
		{"{\n  \"a\": 1\n  \"b\": [\n\"x\"\n\"y\"]\n}", "{\n  \"a\": 1,\n  \"b\": [\n\"x\",\n\"y\"]\n}", []Cause{MissingComma, MissingComma}, false},
		{`{"a":["b""c(d)"]"e":"f""g":1}`, `{"a":["b","c(d)"],"e":"f","g":1}`, []Cause{MissingComma, MissingComma, MissingComma}, false},
		{`{a": [b(c d)"]}`, `{"a": ["b(c d)"]}`, []Cause{UnquotedKey, UnquotedValue}, true},
		{`{"a" 1, "b" = 2}`, `{"a": 1, "b" : 2}`, []Cause{MissingColon, MissingColon}, false},
		{`{'a': 'it\'s "x"'}`, `{"a": "it's \"x\""}`, []Cause{SingleQuotes, SingleQuotes}, false},
		{"{“a”: \"b”\n}", "{\"a\": \"b\"\n}", []Cause{SmartQuotes, SmartQuotes}, false},
		{`{a: True}`, `{"a": true}`, []Cause{UnquotedKey, ForeignLiteral}, false},
		{`{"a": [Bash(npm test)]}`, `{"a": ["Bash(npm test)"]}`, []Cause{UnquotedValue}, true},
		{`{"a": "C:\Users\\me\src"}`, `{"a": "C:\\Users\\me\\src"}`, []Cause{WindowsPath}, false},
		{"{\"a\": \"C:\\Users\\\",\n\"b\": 1}", "{\"a\": \"C:\\\\Users\\\\\",\n\"b\": 1}", []Cause{WindowsPath}, false},
		{`{"a": "grep '\.go' \"$F\""}`, `{"a": "grep '\\.go' \"$F\""}`, []Cause{BadEscape}, false},
		{"{\"a\": \"b\tc\"}", `{"a": "b\tc"}`, []Cause{ControlCharacter}, false},
		{"{\"a\": \"b\r\nc\"}", `{"a": "b\nc"}`, []Cause{LineBreakInString}, true},
		{`["Bash(make T="x")", ""$D"/a.sh"]`, `["Bash(make T=\"x\")", "\"$D\"/a.sh"]`, []Cause{UnescapedQuote, UnescapedQuote}, false},
		{"{\n\"a\": \"op,\n\"b\": 1}", "{\n\"a\": \"op\",\n\"b\": 1}", []Cause{UnclosedString}, true},
		{"{\u00a0\"a\":\u200b1}", `{ "a":1}`, []Cause{InvisibleCharacter, InvisibleCharacter}, false},
		{"```json\n{}\n```\n", "{}\n", []Cause{CodeFence, CodeFence}, false},
		{`"a": {"b": 1}`, `{"a": {"b": 1}}`, []Cause{MissingBraces}, true},
		{"{\"a\": 1}}\n", "{\"a\": 1}\n", []Cause{ExtraBracket}, false},
		{`{"a": {"b": 1}}, "c": 2}`, `{"a": {"b": 1}, "c": 2}`, []Cause{ExtraBracket}, true},
		{`{"a": ["x", "b": 2}`, `{"a": ["x"], "b": 2}`, []Cause{UnclosedBracket}, true},
		{"{\n  \"a\": {\n    \"b\": 1,\n  \"c\": 2\n}", "{\n  \"a\": {\n    \"b\": 1\n  },\n  \"c\": 2\n}", []Cause{UnclosedBracket}, true},
	}
	for _, test := range tests {
		tree := parse(test.text)
		var causes []Cause
		var edits []source.Edit
		guess := false
		for _, fault := range tree.Faults {
			causes, edits, guess = append(causes, fault.Cause), append(edits, fault.Fix...), guess || fault.Guess
		}
		if !slices.Equal(causes, test.causes) || guess != test.guess {
			t.Errorf("%q: causes %q, guess %v", test.text, causes, guess)
		}
		if got := source.Apply(test.text, edits); got != test.fixed {
			t.Errorf("%q: fixed to %q, want %q", test.text, got, test.fixed)
		}
		if want := parse(test.fixed).Root.Value(); !reflect.DeepEqual(tree.Root.Value(), want) {
			t.Errorf("%q: read as %v, want %v", test.text, tree.Root.Value(), want)
		}
	}
}

func TestHalfTypedMembersKeepTheirNeighbours(t *testing.T) {
	for _, typed := range []string{`"mod`, `"model"`, `"model":`, `"model": ,`, `mod`, `"`} {
		root := parse("{\n  \"a\": 1,\n  " + typed + "\n  \"b\": [2]\n}").Root
		if len(root.Children) != 3 || root.Children[1].Kind != Missing || !root.Get("b").Is(Array) {
			t.Errorf("%s: read as %v", typed, root.Value())
		}
	}
}

func TestMergeConflictIsOneFault(t *testing.T) {
	tree := parse("{\n<<<<<<< HEAD\n  \"a\": 1\n=======\n  \"a\": 2\n>>>>>>> topic\n}\n")
	if len(tree.Faults) != 1 || tree.Faults[0].Cause != MergeMarkers || tree.Root.Get("a").Text != "1" {
		t.Errorf("faults %v, value %v", tree.Faults, tree.Root.Value())
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	tree := parse(strings.Repeat("[", 2<<20))
	if tree.Root != nil || len(tree.Faults) != 1 || tree.Faults[0].Cause != TooDeep {
		t.Errorf("faults %v", tree.Faults)
	}
}

func TestTooManyValuesAreRefused(t *testing.T) {
	list := func(n int) string { return "[" + strings.Repeat("0,", n-1) + "0]" }
	if tree := parse(list(MaxNodes - 1)); len(tree.Faults) > 0 {
		t.Errorf("at the limit: faults %v", tree.Faults)
	}
	if tree := parse(list(MaxNodes)); tree.Root != nil || len(tree.Faults) != 1 || tree.Faults[0].Cause != TooMany {
		t.Errorf("past the limit: faults %v", tree.Faults)
	}
}

func TestLookups(t *testing.T) {
	text := `{/**/"a": 1, "a": {"b": [0, "x\n\u00e9\ud83d\ude00y"]}}`
	root := parse(text).Root
	n := root.At(strings.Index(text, "x"))
	if n.DottedPath() != "a.b[1]" || !slices.Equal(n.Path(), []string{"a", "b", "1"}) || root.Get("a", "b") != n.Parent {
		t.Errorf("found %s", n.DottedPath())
	}
	if got := n.SubSpan(2, 8).Text(); got != `\u00e9\ud83d\ude00` {
		t.Errorf("SubSpan covers %s", got)
	}
	if got := n.TextOffset(strings.Index(text, "y")); got != 8 {
		t.Errorf("TextOffset = %d", got)
	}
	if key := root.At(strings.Index(text, "b")); !key.IsKey() || key.Span.Text() != `"b"` || len(root.Members()) != 1 {
		t.Errorf("key %v, members %v", key, root.Members())
	}
}

const sample = `{
  "model": "opus",
  "permissions": {
    "allow": ["Bash(echo \"é\" *)", "Read(C:\\a)"],
    "deny": []
  },
  "n": [1.5e3, true, null, {"a": {}}]
}
`

// checkTree holds for any text.
func checkTree(t *testing.T, text string) {
	t.Helper()
	tree := parse(text)
	strict := json.Valid([]byte(text))
	if len(tree.Faults) > 0 && tree.Faults[0].Cause.IsLimit() {
		return
	}
	if clean := len(tree.Faults) == 0; clean != (strict || strings.Trim(text, blanks) == "") {
		t.Fatalf("%q: faults %v, but json.Valid = %v", text, tree.Faults, strict)
	}
	var want any
	if json.Unmarshal([]byte(text), &want) == nil && utf8.ValidString(text) && !reflect.DeepEqual(tree.Root.Value(), want) {
		t.Fatalf("%q: read as %v", text, tree.Root.Value())
	}
	for n := range tree.Root.Walk() {
		entry := n.Entry()
		if entry.Start > n.Span.Start || n.Span.Start > n.Span.End || n.Span.End > len(text) ||
			n.Parent != nil && (entry.Start < n.Parent.Span.Start || entry.End > n.Parent.Span.End) {
			t.Fatalf("%q: %s has span %d-%d", text, n.DottedPath(), entry.Start, entry.End)
		}
		if n.Kind == String {
			_ = n.SubSpan(0, len(n.Text)).Text()
		}
		if n.Parent != nil {
			if left := source.Apply(text, Remove(n)); strict && !json.Valid([]byte(left)) {
				t.Fatalf("%q: removing %s leaves %q", text, n.DottedPath(), left)
			}
		}
	}
	onlyComments := !slices.ContainsFunc(tree.Faults, func(f Fault) bool { return f.Cause != Comment || f.InDoubt() })
	if edits := tree.KeepComments(func(line source.Span) bool { return line.Start%2 == 0 }); edits != nil && len(parse(source.Apply(text, edits)).Faults) > 0 && onlyComments {
		t.Fatalf("%q: keeping the comments gives %q", text, source.Apply(text, edits))
	}
	for _, fault := range tree.Faults {
		if fault.Span.Text(); len(fault.Fix) > 0 && source.Apply(text, fault.Fix) == text {
			t.Fatalf("%q: the fix for %s changes nothing", text, fault.Cause)
		}
	}
}

func TestMutationsAlwaysParse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"", `"`, "'", "“", "{", "}", "[", "]", ",", ":", "\n", `\`, "//", "/*", "x", "\xff", "\n=======\n", "\u00a0"}
	for range 20_000 {
		text := sample
		for range 1 + random.IntN(4) {
			at := random.IntN(len(text) + 1)
			text = text[:at] + pieces[random.IntN(len(pieces))] + text[min(at+random.IntN(4), len(text)):]
		}
		checkTree(t, text)
	}
}

func FuzzRepair(f *testing.F) {
	f.Add(sample)
	f.Add("{a: 'b', // c\n\"d\": [1,,2 \"C:\\U\"\n<<<<<<<\n")
	f.Fuzz(checkTree)
}

func TestSubSpans(t *testing.T) {
	var got []string
	for _, span := range parse(`"a\nb\u00e9c"`).Root.SubSpans([][2]int{{0, 2}, {2, 3}, {3, 5}, {5, 9}}) {
		got = append(got, span.Text())
	}
	if text := strings.Join(got, " "); text != `a\n b \u00e9 c` {
		t.Errorf("got %s", text)
	}
}
