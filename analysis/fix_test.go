package analysis

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"settings-ls/analysis/conformance"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

func TestFixesThatNeedTheSameObjectDoNotDuplicateIt(t *testing.T) {
	w, views := machineWith(lint.Example{Project: `{"deny": ["Read(.env)"], "ask": ["Bash(git push *)"]}`}.AllFiles(), nil)
	fixed, _ := w.Fix(views[0], AllFixes)
	if root := fixed.Tree().Root; len(root.Children) != 1 || len(root.Get("permissions").Children) != 2 {
		t.Errorf("fixed to %s", fixed.File().Text)
	}
}

// scenarioTexts returns the settings and configuration files of every scenario.
func scenarioTexts(t testing.TB) (texts []string) {
	paths, _ := filepath.Glob("../testdata/checks/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			if conformance.ShortNames[file.Name] != "" {
				texts = append(texts, string(file.Data))
			}
		}
	}
	return texts
}

// checkAnyText runs every check, every fix and the fixer on a file of some layer.
func checkAnyText(t *testing.T, text string, layer uint8) {
	path := conformance.ShortNames[[]string{"project", "local", "user", "managed", "config"}[layer%5]]
	w, views := machineWith([]lint.ExampleFile{{Path: path, Text: text}}, nil)
	before := views[0]
	for _, d := range before.Diagnostics().Diagnostics {
		if d.Span.Text(); d.Message() == "" || strings.ContainsAny(d.Message(), "\x1b\n") {
			t.Fatalf("%s has the message %q", d.Check.ID, d.Message())
		}
		for _, fix := range d.Fixes {
			own := slices.DeleteFunc(slices.Clone(fix.Edits()), func(edit source.Edit) bool { return edit.Span.File != before.File() })
			if fixed := source.Apply(before.File().Text, own); json.Valid([]byte(text)) && !json.Valid([]byte(fixed)) {
				t.Fatalf("%q breaks the JSON:\n%s\nbecomes\n%s", fix.Title, text, fixed)
			}
		}
	}
	for _, wanted := range []Fixing{SafeFixes, AllFixes} {
		after, _ := w.Fix(before, wanted)
		if again, more := w.Fix(after, wanted); more > 0 {
			t.Fatalf("fixing does not settle:\n%s\nbecomes\n%s", after.File().Text, again.File().Text)
		}
		if before.Document != nil && before.Document.State == settings.Loaded && after.Document.State != settings.Loaded {
			t.Fatalf("the file no longer loads:\n%s", after.File().Text)
		}
	}
}

func FuzzFix(f *testing.F) {
	for _, text := range scenarioTexts(f) {
		f.Add(text, uint8(len(text)))
	}
	f.Fuzz(checkAnyText)
}

var grafts = flag.Int("grafts", 1000, "how many files TestGraftedFiles makes")

// Mutating bytes seldom keeps JSON valid, so this test puts whole values and keys in the wrong places.
func TestGraftedFiles(t *testing.T) {
	random, texts := rand.New(rand.NewPCG(5, 6)), scenarioTexts(t)
	anyNode := func(text string) *jsonc.Node {
		nodes := slices.Collect(jsonc.Parse(source.NewFile("", text)).Root.Walk())
		return nodes[random.IntN(len(nodes))]
	}
	texts = slices.DeleteFunc(texts, func(text string) bool { return !json.Valid([]byte(text)) })
	for range *grafts {
		text := texts[random.IntN(len(texts))]
		for range 1 + random.IntN(3) {
			target, donor := anyNode(text), anyNode([]string{text, texts[random.IntN(len(texts))]}[random.IntN(2)])
			edit := source.Edit{Span: target.Span, Text: donor.Span.Text()}
			if target.Key != nil && donor.Key != nil {
				edit = []source.Edit{edit, {Span: target.Key.Span, Text: donor.Key.Span.Text()}, {Span: target.Entry(), Text: donor.Entry().Text()}}[random.IntN(3)]
			}
			text = source.Apply(text, []source.Edit{edit})
		}
		t.Run("", func(t *testing.T) {
			t.Log(text)
			checkAnyText(t, text, uint8(random.IntN(5)))
		})
	}
}
