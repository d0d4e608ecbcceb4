package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestReadmeExamples runs each "$ settings-ls" line of the README in order, on a
// copy of the demo project, and compares the output that follows it.
func TestReadmeExamples(t *testing.T) {
	m := newMachine(t, nil).onLinux()
	m.must(os.CopyFS(m.repo, os.DirFS("../../testdata/demo")))
	readme, err := os.ReadFile("../../README.md")
	m.must(err)

	examples := regexp.MustCompile("(?s)```console\n\\$ settings-ls ([^\n]*)\n(.*?)```").FindAllStringSubmatch(string(readme), -1)
	if len(examples) < 3 {
		t.Fatalf("found only %d examples", len(examples))
	}
	for _, example := range examples {
		var args []string
		for _, word := range regexp.MustCompile(`'[^']*'|\S+`).FindAllString(example[1], -1) {
			args = append(args, strings.Trim(word, "'"))
		}
		status := exitOK
		if args[0] == "check" {
			status = exitFindings
		}
		stdout, stderr := m.run(status, args...)
		// A line with only an ellipsis stands for any lines.
		want := "(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(example[2]), "…\n", ".*") + "$"
		if !regexp.MustCompile(want).MatchString(filepath.ToSlash(stderr + stdout)) {
			t.Errorf("settings-ls %s prints:\n%s%s", example[1], stderr, stdout)
		}
	}
}
