package ide

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"settings-ls/analysis"
	"settings-ls/analysis/conformance"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/source"
	"settings-ls/analysis/target"
)

const cursorMark = "‸"

// fileSet holds files by their paths or short names. One has a cursorMark.
type fileSet map[string]string

// open returns the view of the file with the cursor, and the cursor's offset.
func (set fileSet) open(t *testing.T) (*analysis.Workspace, *analysis.View, int) {
	t.Helper()
	var files []lint.ExampleFile
	path, offset := "", 0
	for name, text := range set {
		file := lint.ExampleFile{Path: cmp.Or(conformance.ShortNames[name], name), Text: strings.Replace(text, cursorMark, "", 1)}
		if at := strings.Index(text, cursorMark); at >= 0 {
			path, offset = conformance.OnDisk(file.Path), at
		}
		files = append(files, file)
	}
	env, tracker := conformance.LayOut(files, nil)
	w := &analysis.Workspace{Env: env, Git: tracker}
	view := cmp.Or(w.Open(path), (&analysis.NeighbourOpener{Workspace: w}).Open(path))
	if view == nil {
		t.Fatal("no settings file has the cursor")
	}
	return w, view, offset
}

// edited returns the files that edits change, by their short names.
func edited(edits []source.Edit) fileSet {
	byFile := map[*source.File][]source.Edit{}
	for _, edit := range edits {
		byFile[edit.Span.File] = append(byFile[edit.Span.File], edit)
	}
	set := fileSet{}
	for file, edits := range byFile {
		set[conformance.ShortName(file.Path)] = source.Apply(file.Text, edits)
	}
	return set
}

func (set fileSet) with(name, text string) fileSet {
	more := maps.Clone(set)
	more[name] = text
	return more
}

func describeSpans(spans []source.Span) []string {
	var described []string
	for _, span := range spans {
		described = append(described, strings.TrimSpace(conformance.ShortName(span.File.Path)+" "+span.Text()))
	}
	return described
}

var linkOnWindows = regexp.MustCompile("\\[`[^`]*`\\]\\(file:[^)]*\\)")

// wantInOrder checks that text holds the parts in this order, and none of those that start with "!".
func wantInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	if target.Host == target.Windows {
		rest = linkOnWindows.ReplaceAllStringFunc(text, strings.NewReplacer(`\`, "/", "/C:/Users/", "/home/", "/C:/", "/").Replace)
	}
	for _, part := range parts {
		var found bool
		if unwanted, ok := strings.CutPrefix(part, "!"); ok {
			if strings.Contains(text, unwanted) {
				t.Errorf("%q is in:\n%s", unwanted, text)
			}
		} else if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", part, text)
		}
	}
}

const everyFeature = `{
  "model": "opus", // é😀
  "env": {"GITHUB_TOKEN": "` + fakeToken + `", "DB_PASSWORD": "hunter2hunter2", "A": 1},
  "permissions": {
    "defaultMode": "auto",
    "allow": ["Bash(git *)", "Read(./src/\u00e9)", "mcp__db__*"],
    "deny": ["Bash(git:*)", "Agent(Plan)"]
  },
  "hooks": {"PreToolUse": [{"matcher": "Edit|Write", "hooks": [
    {"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/a.sh", "args": ["--password", "hunter2hunter2"]}]}]}
}`

const everyConfigFeature = `{"checks": {"invalid-json": "off"}, "ignore": [{"check": "x", "reason": ""}], "expect": {"deny": ["Read(.env)"]}}`

// TestEveryOffset asks everything at every offset of a file as it is typed, and with a piece missing.
func TestEveryOffset(t *testing.T) {
	for name, whole := range map[string]string{"project": everyFeature, "config": everyConfigFeature, skill: everyField, servers: everyServerField} {
		for cut := range whole {
			resume := cut + strings.IndexAny(whole[cut:]+"\n", ",\n")
			for _, text := range []string{whole[:cut], whole[:cut] + whole[resume:]} {
				w, view, _ := fileSet{"local": `{"model": "haiku"}`, "/repo/a.sh": ""}.with(name, cursorMark+text).open(t)
				found := view.Diagnostics().Diagnostics
				for offset := range text + " " {
					if cut%40 == 0 || offset >= cut-2 && offset <= cut+1 {
						askEverything(t, w, view, found, offset)
					}
				}
			}
		}
	}
}

func askEverything(t *testing.T, w *analysis.Workspace, view *analysis.View, found []lint.Diagnostic, offset int) {
	file := view.File()
	defer func() {
		if t.Failed() {
			t.Fatalf("at %s", file.Text[:offset]+cursorMark+file.Text[offset:])
		}
	}()
	offered := Complete(view, offset)
	if len(offered.Items) > 0 && (!offered.Span.Contains(offset) || strings.Contains(offered.Span.Text(), "\n")) {
		t.Errorf("completion replaces %q", offered.Span.Text())
	}
	Definition(view, offset)
	References(view, offset, true)
	said := fmt.Sprint(HoverAt(view, offset).Markdown, Hints(view, file.Span(0, len(file.Text))))
	for _, action := range Actions(w, view, found, file.Span(offset, offset)) {
		if said += action.Title; !action.Kind.OnWholeFile() {
			edited(action.Edits())
		}
	}
	for symbols := Symbols(view); len(symbols) > 0; symbols = slices.Concat(symbols[1:], symbols[0].Children) {
		symbol := symbols[0]
		if said += symbol.Name + symbol.Detail; symbol.NameSpan.Start < symbol.Span.Start || symbol.NameSpan.End > symbol.Span.End {
			t.Errorf("the name of the symbol %q lies outside it", symbol.Name)
		}
	}
	if strings.Contains(said, fakeToken) {
		t.Errorf("a credential shows in %s", said)
	}
}

// fakeToken is built in pieces, so that no scanner takes this file for a leak.
const fakeToken = "ghp_" + "Zq8Lm3Xw7Rt2Kv9Bn4Hc6Jd1Fs5Gy0PaUeWi"
