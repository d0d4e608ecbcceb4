package jsonc

import (
	"strings"
	"testing"

	"settings-ls/analysis/source"
)

func TestEditsKeepTheLayout(t *testing.T) {
	element := func(i int) func(*Node) []source.Edit {
		return func(root *Node) []source.Edit { return Remove(root.Children[i]) }
	}
	move := func(from, to string) func(*Node) []source.Edit {
		return func(root *Node) []source.Edit {
			return Move(root.Get(strings.Split(from, ".")...), root, strings.Split(to, "."))
		}
	}
	tests := []struct {
		name, text, want string
		edit             func(root *Node) []source.Edit
	}{
		{"remove first", "[1, 2]", "[2]", element(0)},
		{"remove last", "[1, 2]", "[1]", element(1)},
		{"remove only", "[\n  1\n]", "[]", element(0)},
		{"remove keeps blank lines", "[\n  1,\n\n  2\n]", "[\n\n  2\n]", element(0)},
		{"remove keeps comments", "[\n  1, // a\n  2\n]", "[\n  1 // a\n]", element(1)},
		{"set nested", "{\n\t\"a\": 1\n}", "{\n\t\"a\": 1,\n\t\"b\": {\n\t\t\"c\": 2\n\t}\n}",
			func(root *Node) []source.Edit { return Set(root, []string{"b", "c"}, "2") }},
		{"set inline", `{"a": 1}`, `{"a": 1, "b": {"c": 2}}`,
			func(root *Node) []source.Edit { return Set(root, []string{"b", "c"}, "2") }},
		{"append to nothing", "{\n}", "{\n  \"a\": [\n    1\n  ]\n}",
			func(root *Node) []source.Edit { return Append(root, []string{"a"}, "1") }},
		{"insert after", "[\n  1,\n  3\n]", "[\n  1,\n  2,\n  3\n]",
			func(root *Node) []source.Edit { return InsertAfter(root.Children[0], "2") }},
		{"move in place", "{\n  \"d\": [\n    1\n  ]\n}", "{\n  \"p\": {\n    \"d\": [\n      1\n    ]\n  }\n}", move("d", "p.d")},
		{"move joins lists", `{"p": {"d": [1]}, "d": [1, 2]}`, `{"p": {"d": [1, 2]}}`, move("d", "p.d")},
		{"move out", "{\n  \"e\": {\n    \"x\": 1\n  }\n}", "{\n  \"e\": {},\n  \"x\": 1\n}", move("e.x", "x")},
		{"move unwraps", "{\n  \"s\": {\n    \"a\": 1,\n    \"s\": {\"b\": 2}\n  }\n}", "{\n  \"s\": {\n    \"a\": 1,\n    \"b\": 2\n  }\n}", move("s.s", "s")},
		{"move refuses to overwrite", `{"p": {"d": 1}, "d": 2}`, `{"p": {"d": 1}, "d": 2}`, move("d", "p.d")},
	}
	for _, test := range tests {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			text, want := strings.ReplaceAll(test.text, "\n", lineEnd), strings.ReplaceAll(test.want, "\n", lineEnd)
			if got := source.Apply(text, test.edit(parse(text).Root)); got != want {
				t.Errorf("%s: got %q, want %q", test.name, got, want)
			}
		}
	}
}
