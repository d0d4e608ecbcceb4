package frontmatter

import (
	"fmt"
	"strings"
	"testing"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
)

func parse(fields string) *jsonc.Tree {
	return Parse(source.NewFile("SKILL.md", "---\n"+fields+"\n---\nText."))
}

// In each, the field "a" holds the word "needle".
var spans = []struct{ fields, text, written string }{
	{"a: one needle # note", "one needle", "one needle"},
	{"é: é\r\na: one\r\n  needle\r\nb: c\r", "one needle", "one\r\n  needle"},
	{"a: 'it''s a needle'", "it's a needle", "'it''s a needle'"},
	{`a: "\"\u00e9\x41\t needle\n"`, "\"éA\t needle\n", `"\"\u00e9\x41\t needle\n"`},
	{"a: \"one\\\n  needle\"", "oneneedle", "\"one\\\n  needle\""},
	{"a: | # note\n  \"one\"\n\n    needle\nb: c", "\"one\"\n\n  needle\n", "\"one\"\n\n    needle"},
	{"a: >-\n  one\n  needle", "one needle", "one\n  needle"},
	{"a: &x !!str needle", "needle", "needle"},
	{"a: Use when: needle  \nb: [c] [d]", "Use when: needle", "Use when: needle"},
	{`{b: "\ud83d\ude00", a: "\uD83D\uDE00 needle"}`, "😀 needle", `"\uD83D\uDE00 needle"`},
	{`a: \ud83d\ude00 needle`, `\ud83d\ude00 needle`, `\ud83d\ude00 needle`},
	{"{b: &名前 é, c: &名 é, d: *名前, a: &é needle}", "needle", "needle"},
	{"{é: é, a: needle}", "needle", "needle"},
}

func TestSpans(t *testing.T) {
	for _, c := range spans {
		a := parse(c.fields).Root.Get("a")
		if a.Str() != c.text {
			t.Errorf("%q: read %q", c.fields, a.Str())
			continue
		}
		at := strings.Index(a.Text, "needle")
		if word := a.SubSpan(at, at+len("needle")).Text(); a.Span.Text() != c.written || word != "needle" || a.Key.Span.Text() != "a" {
			t.Errorf("%q: spans %q, %q and %q", c.fields, a.Key.Span.Text(), a.Span.Text(), word)
		}
	}
}

func TestSplit(t *testing.T) {
	for _, value := range []string{"Read, Bash(a, b *) Edit", `"Read,Bash(a, b *) Edit"`, "[Read, 'Bash(a, b *)', Edit]", "\n  - Read Bash(a, b *)\n  - Edit", ">\n  Read,\n  Bash(a, b *)\n  Edit"} {
		field := parse("a: " + value).Root.Get("a")
		Split(field)
		var got []string
		for _, n := range field.Elements() {
			got = append(got, n.DottedPath(), n.Text, n.Span.Text())
		}
		if want := "a[0]|Read|Read|a[1]|Bash(a, b *)|Bash(a, b *)|a[2]|Edit|Edit"; strings.Join(got, "|") != want {
			t.Errorf("%q: %q", value, got)
		}
	}
}

func TestFaults(t *testing.T) {
	bomb := "a0: &a0 [x]"
	for i := range 40 {
		bomb += fmt.Sprintf("\na%d: &a%d [*a%d, *a%d]", i+1, i+1, i, i)
	}
	for _, c := range []struct {
		fields string
		cause  jsonc.Cause
		line   int
	}{
		{"a: b\nfree text\nc: d", jsonc.InvalidYAML, 3},
		{"a: b\nc:\n  d: e: f", jsonc.InvalidYAML, 4},
		{"a: |\n  text\n  b: c\nd: \"e\" [f]", jsonc.InvalidYAML, 5},
		{"  a: b\nc: d", jsonc.InvalidYAML, 3},
		{"a: b\n...\nc: d", jsonc.InvalidYAML, 4},
		{`a: "\ud83d"`, jsonc.InvalidYAML, 2},
		{"a: " + strings.Repeat("[", 20_000) + strings.Repeat("]", 20_000), jsonc.TooMuchYAML, 1},
		{"a:\n" + strings.Repeat("- b\n", maxValues), jsonc.TooMuchYAML, 1},
		{bomb, jsonc.TooMuchYAML, 1},
		{"a: &a [*a]", jsonc.TooMuchYAML, 1},
		{"a: " + strings.Repeat("b", maxSize), jsonc.TooMuchYAML, 1},
	} {
		if faults := parse(c.fields).Faults; len(faults) != 1 || faults[0].Cause != c.cause || faults[0].Span.Line() != c.line {
			t.Errorf("%.30q: %v", c.fields, faults)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range spans {
		f.Add(c.fields)
	}
	f.Add("a: &a\n\t- {b: [], ? c}\nd:\n  <<: *a\ne: |+\n\n")
	f.Fuzz(func(t *testing.T, fields string) {
		tree := parse(fields)
		for _, field := range tree.Root.Members() {
			Split(field)
		}
		for _, fault := range tree.Faults {
			_ = fault.Span.Text() // it panics outside the file
		}
		size := 0
		for n := range tree.Root.Walk() {
			if size += 1 + len(n.Text); size > 4*maxExpansion {
				t.Fatal("the tree is past the limit")
			}
			if n.Parent != nil && n.Parent.Children[n.Index()] != n {
				t.Errorf("%s has the index of another value", n.DottedPath())
			}
			inner := n.SubSpan(0, len(n.Text))
			if n.Span.Start > inner.Start || inner.Start > inner.End || inner.End > n.Span.End || n.Span.End > len(tree.File.Text) {
				t.Errorf("%s spans %d-%d, its text %d-%d", n.DottedPath(), n.Span.Start, n.Span.End, inner.Start, inner.End)
			}
		}
	})
}
