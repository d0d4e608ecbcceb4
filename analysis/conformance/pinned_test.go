package conformance

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the pinned lists")

// comparePinned holds a set of lines to a file in testdata/conformance.
func comparePinned(t *testing.T, name string, got []string) {
	t.Helper()
	got = slices.Compact(slices.Sorted(slices.Values(got)))
	if *update {
		if err := os.WriteFile(dataPath(name), []byte(strings.Join(got, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	pinned := strings.FieldsFunc(string(readFile(t, dataPath(name))), func(r rune) bool { return r == '\n' })
	for _, line := range slices.Concat(got, pinned) {
		if !slices.Contains(pinned, line) {
			t.Errorf("missing from %s: %s", name, line)
		} else if !slices.Contains(got, line) {
			t.Errorf("stale in %s: %s", name, line)
		}
	}
}
