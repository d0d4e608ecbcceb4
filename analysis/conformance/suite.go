package conformance

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const expectedFailuresFile = "expected-failures.txt"

// Mismatches are the ways in which the analysis departs from one case.
type Mismatches []string

// Addf notes a mismatch.
func (m *Mismatches) Addf(format string, args ...any) { *m = append(*m, fmt.Sprintf(format, args...)) }

// Run compares each case of a suite. A case must have mismatches if, and only
// if, it is listed as an expected failure.
func Run[T interface{ name() string }](t *testing.T, suite string, cases []T, compare func(*testing.T, T, *Mismatches)) {
	t.Helper()
	reasons, seen := expectedFailures(t)[suite], map[string]bool{}
	for _, c := range cases {
		seen[c.name()] = true
		t.Run(c.name(), func(t *testing.T) {
			var found Mismatches
			compare(t, c, &found)
			switch reason, expected := reasons[c.name()]; {
			case expected && found == nil:
				t.Errorf("passes now; remove it from %s", expectedFailuresFile)
			case expected:
				t.Skipf("expected failure: %s\n%s", reason, strings.Join(found, "\n"))
			case found != nil:
				t.Error(strings.Join(found, "\n"))
			}
		})
	}
	for name := range reasons {
		if !seen[name] {
			t.Errorf("%s: %s has no case %s", expectedFailuresFile, suite, name)
		}
	}
}

// expectedFailures returns the reasons by suite and case.
func expectedFailures(t *testing.T) map[string]map[string]string {
	t.Helper()
	reasons := map[string]map[string]string{}
	for _, suite := range strings.Fields("answers conditions decisions faults grammar loading neighbours registry terminal traps windows") {
		reasons[suite] = map[string]string{}
	}
	for line := range bytes.Lines(readFile(t, dataPath(expectedFailuresFile))) {
		fields := strings.SplitN(strings.TrimSpace(string(line)), " | ", 3)
		if len(fields) < 3 || reasons[fields[0]] == nil {
			t.Fatalf("%s: want SUITE | CASE | REASON, got %q", expectedFailuresFile, line)
		}
		reasons[fields[0]][fields[1]] = fields[2]
	}
	return reasons
}

// Read decodes the cases in the files whose names start with prefix.
func Read[T any](t *testing.T, prefix string) []T {
	t.Helper()
	files, _ := filepath.Glob(dataPath(prefix + "*.jsonl"))
	var cases []T
	for _, file := range files {
		for line := range bytes.Lines(readFile(t, file)) {
			var c T
			if err := json.Unmarshal(line, &c); err != nil {
				t.Fatalf("%s: %v", file, err)
			}
			cases = append(cases, c)
		}
	}
	if len(cases) == 0 {
		t.Fatalf("no cases in %s", prefix)
	}
	return cases
}

// dataPath returns a path in testdata/conformance, from the folder of any package.
func dataPath(name string) string {
	for root, _ := os.Getwd(); ; root = filepath.Dir(root) {
		if _, err := os.Stat(filepath.Join(root, "go.mod")); err == nil || root == filepath.Dir(root) {
			return filepath.Join(root, "testdata", "conformance", name)
		}
	}
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
