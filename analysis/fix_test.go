package analysis

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
)

func TestFixesThatNeedTheSameObjectDoNotDuplicateIt(t *testing.T) {
	w, views := machineWith(lint.Example{Project: `{"deny": ["Read(.env)"], "ask": ["Bash(git push *)"]}`}.AllFiles(), nil)
	fixed, _ := w.Fix(views[0], AllFixes)
	if root := fixed.Tree().Root; len(root.Children) != 1 || len(root.Get("permissions").Children) != 2 {
		t.Errorf("fixed to %s", fixed.File().Text)
	}
}

// FuzzFix runs every check and the fixer on any project file.
func FuzzFix(f *testing.F) {
	paths, _ := filepath.Glob("../testdata/checks/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			if shortNames[file.Name] != "" {
				f.Add(string(file.Data), uint8(len(file.Data)))
			}
		}
	}
	f.Fuzz(func(t *testing.T, text string, layer uint8) {
		path := shortNames[[]string{"project", "local", "user", "managed", "config"}[layer%5]]
		w, views := machineWith([]lint.ExampleFile{{Path: path, Text: text}}, nil)
		before := views[0]
		for _, d := range before.Diagnostics().Diagnostics {
			if d.Span.Text(); d.Message == "" || strings.ContainsAny(d.Message, "\x1b\n") {
				t.Fatalf("%s has the message %q", d.Check.ID, d.Message)
			}
		}
		for _, wanted := range []FixFilter{SafeFixes, AllFixes} {
			after, _ := w.Fix(before, wanted)
			if again, more := w.Fix(after, wanted); more > 0 {
				t.Fatalf("fixing does not settle:\n%s\nbecomes\n%s", after.File().Text, again.File().Text)
			}
			if before.Document != nil && before.Document.State == settings.Loaded && after.Document.State != settings.Loaded {
				t.Fatalf("the file no longer loads:\n%s", after.File().Text)
			}
		}
	})
}
