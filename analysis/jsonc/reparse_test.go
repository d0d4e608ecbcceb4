package jsonc

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"settings-ls/analysis/source"
)

func dump(tree *Tree) string {
	var out strings.Builder
	fmt.Fprintln(&out, len(tree.Faults))
	for n := range tree.Root.Walk() {
		fmt.Fprintf(&out, "%q %s %q %d-%d %v %v\n", n.DottedPath(), n.Kind, n.Text, n.Entry().Start, n.Span.End, tree.File.Position(n.Span.End), n.Span.File == tree.File)
	}
	return out.String()
}

func checkReparse(t *testing.T, before, after string) {
	t.Helper()
	if got, want := dump(Reparse(parse(before), source.NewFile("f", after))), dump(parse(after)); got != want {
		t.Fatalf("from %q to %q: got\n%swant\n%s", before, after, got, want)
	}
}

func TestReparseEqualsParse(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := []string{"", "x", "é", `"`, `\`, `\n`, " ", `", "`, "\n", `""`}
	for range 10_000 {
		at := random.IntN(len(sample) + 1)
		checkReparse(t, sample, sample[:at]+pieces[random.IntN(len(pieces))]+sample[min(at+random.IntN(3), len(sample)):])
	}
}

func FuzzReparse(f *testing.F) {
	f.Add(`{"a": ["b", "c"]}`, `{"a": ["bx", "c"]}`)
	f.Fuzz(checkReparse)
}
