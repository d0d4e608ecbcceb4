package analysis

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"settings-ls/analysis/conformance"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/schema"
)

var generatedMachines = flag.Int("generated", 300, "the number of machines in TestFilesMadeFromTheCatalogs")

// An inventor makes values that mostly fit their keys, so that the faults lie deep.
type inventor struct{ *rand.Rand }

func pick[T any](g inventor, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g inventor) file(catalog *schema.Catalog) string {
	members := map[string]any{}
	for range 10 {
		name := pick(g, catalog.Names()...)
		members[name] = g.value(catalog.Lookup(name))
	}
	if hooks := catalog.Lookup("hooks"); hooks != nil {
		members["hooks"] = g.value(hooks)
	}
	return jsonc.Marshal(members)
}

func (g inventor) value(key *schema.Key) any {
	if key == nil || len(key.Types) == 0 || g.IntN(20) == 0 {
		return pick[any](g, nil, true, 1.5, "", []any{nil}, map[string]any{}, map[string]any{"hooks": []any{map[string]any{}}})
	}
	switch pick(g, key.Types...) {
	case "object":
		return g.object(key)
	case "array":
		return []any{g.value(key.Items), g.value(key.Items)}
	case "string":
		return pick(g, slices.Concat(key.Enum, key.Enum, key.Examples, []string{"make", "./a.sh", "https://a.test", "Read(a)"})...)
	case "boolean":
		return g.IntN(2) == 0
	}
	return g.IntN(100)
}

// object also takes members of the other variants.
func (g inventor) object(key *schema.Key) map[string]any {
	members, own := map[string]any{}, key
	if len(key.Variants) > 0 {
		own = pick(g, key.Variants...)
	}
	for _, name := range key.ChildNames() {
		if g.IntN(6) == 0 != slices.Contains(own.Required, name) {
			members[name] = g.value(key.Child(name))
		}
	}
	if own != key {
		members[key.Tag] = own.TagValue
	}
	if key.Entries != nil {
		members[pick(g, "PreToolUse", "Stop", "a@b")] = g.value(key.Entries)
	}
	return members
}

func TestFilesMadeFromTheCatalogs(t *testing.T) {
	g, found := inventor{rand.New(rand.NewPCG(9, 10))}, 0
	for range *generatedMachines {
		files := []lint.ExampleFile{
			{Path: conformance.ShortNames[pick(g, "user", "project", "managed")], Text: g.file(schema.Settings)},
			{Path: "/repo/.mcp.json", Text: g.file(schema.Servers)},
		}
		options := map[string]string{"os": pick(g, "linux", "darwin", "windows"), "release": pick(g, schema.OldestVersion, pick(g, schema.ChangingReleases()...), schema.ClaudeCodeVersion)}
		t.Run("", func(t *testing.T) {
			t.Log(options, files) // shown if a check panics
			w, views := machineWith(files, options)
			for _, view := range views {
				for _, d := range w.Vet(view, view.Diagnostics().Diagnostics) {
					if found++; d.Consequence == "" || d.Span.File.Path != view.Path() || d.Span.End > len(view.File().Text) {
						t.Errorf("a finding lacks its words or place: %s", describeFinding(d))
					}
				}
			}
		})
	}
	if found < *generatedMachines {
		t.Errorf("only %d findings: the files are not read", found)
	}
}
