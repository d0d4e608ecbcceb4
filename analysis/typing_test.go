package analysis

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"settings-ls/analysis/conformance"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/lint/checks"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

// A typist changes the project's settings, and compares what a cache makes of each text with a fresh reading.
type typist struct {
	*testing.T
	fs            *vfs.Memory
	cached, fresh *Workspace
}

func newTypist(t *testing.T) typist {
	w, _ := machineWith(nil, nil)
	fs := vfs.Overlay(w.Env.FS)
	cached := w.With(fs)
	cached.Cache = new(settings.Cache)
	return typist{t, fs, cached, w.With(fs)}
}

func (t typist) write(text string) (findings string) {
	t.Helper()
	path := conformance.OnDisk("/repo/.claude/settings.json")
	t.fs.WriteFile(path, text, 0o644)
	describe := func(w *Workspace) string {
		var out strings.Builder
		for _, d := range w.Open(path).Diagnostics().Diagnostics {
			out.WriteString(describeFinding(d))
		}
		return out.String()
	}
	if findings = describe(t.cached); findings != describe(t.fresh) {
		t.Fatalf("%s\nafter the edit:\n%s\nread afresh:\n%s", text, findings, describe(t.fresh))
	}
	return findings
}

func stringsIn(text string) (found []source.Span) {
	for n := range jsonc.Parse(source.NewFile("", text)).Root.Walk() {
		for _, part := range []*jsonc.Node{n.Key, n} {
			if part.Is(jsonc.String) {
				found = append(found, part.Span)
			}
		}
	}
	return found
}

// Each example's strings are replaced in turn by those of other examples, which is the edit that keeps the most.
func TestAnEditGivesTheFindingsOfAFreshReading(t *testing.T) {
	var examples []string
	seen := map[string]bool{}
	for _, check := range checks.All {
		for _, example := range []lint.Example{check.Bad, check.Good} {
			examples = append(examples, example.Project)
			for _, span := range stringsIn(example.Project) {
				seen[span.Text()] = true
			}
		}
	}
	replacements, random, editor := slices.Sorted(maps.Keys(seen)), rand.New(rand.NewPCG(5, 6)), newTypist(t)
	for _, text := range examples {
		for _, span := range stringsIn(text) {
			editor.write(text)
			editor.write(text[:span.Start] + replacements[random.IntN(len(replacements))] + text[span.End:])
		}
	}
}

func TestAnEditChangesTheFindingsOnOtherStrings(t *testing.T) {
	const value = "Zq8vT3mK9xLp2RwN7bYc"
	for _, c := range []struct{ text, from, to, check string }{
		{`{"env": {"DB_NAME": "` + value + `"}}`, "NAME", "PASSWORD", "secret"},
		{`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "x", "args": ["--name", "` + value + `"]}]}]}}`, "--name", "--token", "secret"},
		{`{"permissions": {"ask": ["Bash(python *)"]}}`, "ask", "allow", "arbitrary-code"},
		{`{"permissions": {"allow": ["Bash(make docs)", "Bash(just *)"]}}`, "just", "make", "redundant-rule"},
	} {
		editor, mark := newTypist(t), "["+c.check+"]"
		if before, after := editor.write(c.text), editor.write(strings.Replace(c.text, c.from, c.to, 1)); strings.Contains(before, mark) || !strings.Contains(after, mark) {
			t.Errorf("%s → %s should bring %s:\nbefore:\n%safter:\n%s", c.from, c.to, c.check, before, after)
		}
	}
}
