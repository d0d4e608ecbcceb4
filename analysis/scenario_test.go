package analysis

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/txtar"

	"settings-ls/analysis/conformance"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/lint/checks"
	"settings-ls/analysis/source"
)

var update = flag.Bool("update", false, "rewrite the expected output of scenarios, and docs/checks.md")

// TestScenarios runs testdata/checks; the README there gives the format.
func TestScenarios(t *testing.T) {
	paths, _ := filepath.Glob("../testdata/checks/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no scenarios")
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			want := string(txtar.Format(archive))
			archive.Files = slices.DeleteFunc(archive.Files, func(f txtar.File) bool {
				return f.Name == "findings" || strings.HasPrefix(f.Name, "fixed ") || strings.HasPrefix(f.Name, "unsafe ")
			})
			archive.Files = append(archive.Files, runScenario(t, archive)...)
			compareGolden(t, path, want, string(txtar.Format(archive)))
		})
	}
}

func compareGolden(t *testing.T, path, want, got string) {
	t.Helper()
	if got == want {
		return
	}
	if !*update {
		t.Fatalf("%s is out of date; if this change is right, run go test ./analysis -update\n%s", path, udiff.Unified("want", "got", want, got))
	}
	if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
		t.Fatal(err)
	}
}

func runScenario(t *testing.T, archive *txtar.Archive) []txtar.File {
	options := map[string]string{}
	for line := range strings.Lines(string(archive.Comment)) {
		if name, value, ok := strings.Cut(strings.TrimSpace(line), ": "); ok {
			options[name] = value
		}
	}
	var files []lint.ExampleFile
	for _, file := range archive.Files {
		files = append(files, lint.ExampleFile{Path: cmp.Or(conformance.ShortNames[file.Name], file.Name), Text: string(file.Data)})
	}
	w, views := machineWith(files, options)
	var findings strings.Builder
	var fixed []txtar.File
	for _, view := range views {
		for _, d := range w.Vet(view, view.Diagnostics().Diagnostics) {
			findings.WriteString(describeFinding(d))
		}
		checkFixes(t, w, view)
		checkSafeFixesLoosenNothing(t, w, view)
		previous := view.File().Text
		for i, wanted := range []Fixing{SafeFixes, AllFixes} {
			if after, _ := w.Fix(view, wanted); after.File().Text != previous {
				previous = after.File().Text
				fixed = append(fixed, txtar.File{Name: []string{"fixed ", "unsafe "}[i] + conformance.ShortName(view.Path()), Data: []byte(previous)})
			}
		}
	}
	return append([]txtar.File{{Name: "findings", Data: []byte(findings.String())}}, fixed...)
}

var quotedHostPath = regexp.MustCompile("`C:\\\\[^`]*`")

// asWritten puts the files that a message names as a scenario does.
func asWritten(message string) string {
	return quotedHostPath.ReplaceAllStringFunc(message, func(quoted string) string { return "`" + conformance.AsWritten(strings.Trim(quoted, "`")) + "`" })
}

func describeFinding(d lint.Diagnostic) string {
	place := func(span source.Span) string {
		start, end := span.File.Position(span.Start), span.File.Position(span.End)
		return fmt.Sprintf("%s:%d:%d-%d:%d", conformance.ShortName(span.File.Path), start.Line, start.Column, end.Line, end.Column)
	}
	text := fmt.Sprintf("%s: %s: %s [%s]\n", place(d.Span), d.Severity, asWritten(d.Message()), d.Check.ID)
	for _, related := range d.Related {
		text += fmt.Sprintf("\t%s: %s\n", place(related.Span), related.Message)
	}
	for _, fix := range d.Fixes {
		text += fmt.Sprintf("\t%s: %s\n", map[bool]string{true: "safe fix", false: "unsafe fix"}[fix.Safe], fix.Title)
	}
	return text
}

// checkFixes holds for every fix: it parses and removes its finding, and fixing settles in one run.
func checkFixes(t *testing.T, w *Workspace, view *View) {
	t.Helper()
	count := func(view *View, check *lint.Check) int {
		return len(slices.DeleteFunc(view.Diagnostics().Diagnostics, func(d lint.Diagnostic) bool { return d.Check != check }))
	}
	for _, d := range view.Diagnostics().Diagnostics {
		for _, fix := range d.Fixes {
			edits := fix.Edits()
			if len(edits) == 0 {
				t.Errorf("%q is offered but has no edits: %s", fix.Title, d.Message())
				continue
			}
			own := slices.DeleteFunc(slices.Clone(edits), func(edit source.Edit) bool { return edit.Span.File != view.File() })
			if fix.Safe && len(own) < len(edits) {
				t.Errorf("%q is called safe but edits another file", fix.Title)
			}
			after := w.Edited(view, own...)
			if len(after.Tree().Faults) > len(view.Tree().Faults) {
				t.Errorf("%q breaks the JSON:\n%s", fix.Title, after.File().Text)
			}
			if len(own) > 0 && count(after, d.Check) >= count(view, d.Check) {
				t.Errorf("%q leaves its finding:\n%s", fix.Title, after.File().Text)
			}
		}
	}
	for _, wanted := range []Fixing{SafeFixes, AllFixes} {
		once, _ := w.Fix(view, wanted)
		if twice, more := w.Fix(once, wanted); more > 0 {
			t.Errorf("fixing does not settle:\n%s\nbecomes\n%s", once.File().Text, twice.File().Text)
		}
	}
}

func TestExamples(t *testing.T) {
	for _, check := range checks.All {
		t.Run(check.ID, func(t *testing.T) {
			if check.Summary == "" || check.Why == "" || check.Severity == 0 || checks.All.Lookup(check.ID) != check || len(check.Good.AllFiles()) == 0 {
				t.Error("the check's page is incomplete, or its ID is taken")
			}
			findingsOf := func(example lint.Example) (found []lint.Diagnostic) {
				w, views := machineWith(example.AllFiles(), map[string]string{"git": map[bool]string{true: "tracked"}[example.Tracked]})
				for _, view := range views {
					checkFixes(t, w, view)
					found = append(found, view.Diagnostics().Diagnostics...)
				}
				return found
			}
			if !slices.ContainsFunc(findingsOf(check.Bad), func(d lint.Diagnostic) bool { return d.Check == check }) {
				t.Error("the bad example gets no such finding")
			}
			for _, d := range findingsOf(check.Good) {
				if d.Check == check || d.Severity >= lint.Warning {
					t.Errorf("the good example gets %s", describeFinding(d))
				}
			}
		})
	}
}

// machineWith lays out files around a git repository in /repo, and returns the views of those that are checked.
func machineWith(files []lint.ExampleFile, options map[string]string) (*Workspace, []*View) {
	env, tracker := conformance.LayOut(files, options)
	w := &Workspace{Env: env, Git: tracker}
	views := w.Views()
	for _, file := range files {
		path := conformance.OnDisk(file.Path)
		if view := w.Open(path); view != nil && !slices.ContainsFunc(views, func(v *View) bool { return v.Path() == path }) {
			views = append(views, view)
		}
	}
	return w, views
}
