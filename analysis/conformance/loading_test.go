package conformance

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

type loadingCase struct {
	Case
	Observed struct {
		RefusesToStart bool
		Dropped        []string
		Merged         map[string]any
		Mode           string
		// Faults are the paths of the values that Claude Code names as costing a file.
		Faults []string
		Effort *string
	}
}

func TestLoading(t *testing.T) {
	Run(t, "loading", Read[loadingCase](t, "loading"), func(_ *testing.T, c loadingCase, m *Mismatches) {
		want, got := c.Observed, settings.Load(c.Env())
		if got.RefusesToStart != want.RefusesToStart {
			m.Addf("refuses to start: got %v, want %v", got.RefusesToStart, want.RefusesToStart)
		}
		if want.RefusesToStart || got.RefusesToStart {
			return
		}
		var dropped []string
		for _, d := range got.Documents {
			if d.State == settings.Dropped && d.Layer != settings.Managed {
				dropped = append(dropped, AsWritten(d.Path))
			}
		}
		if slices.Sort(dropped); !slices.Equal(dropped, want.Dropped) {
			m.Addf("dropped: got %v, want %v", dropped, want.Dropped)
		}
		if want.Merged != nil {
			*m = append(*m, c.departures(got.Reported())...)
		}
		if mode, _ := got.StartMode("", permission.SDK); mode != want.Mode && want.Mode != "" {
			m.Addf("mode: got %s, want %s", mode, want.Mode)
		}
		// Where the files choose no level, a model starts at its own.
		if want.Effort != nil && got.Effort.Level != *want.Effort && (got.Effort.Level != "" || *want.Effort != "medium") {
			m.Addf("effort: got %q, want %q", got.Effort.Level, *want.Effort)
		}
		if want.Faults != nil {
			compareFaults(m, got, want.Faults)
		}
	})
}

// TestEnforced holds the merge that every answer rests on to the recordings. They
// show what Claude Code lists, so each value that it enforces otherwise is pinned.
func TestEnforced(t *testing.T) {
	var found []string
	failing := expectedFailures(t)["loading"]
	for _, c := range Read[loadingCase](t, "loading") {
		if c.Observed.Merged == nil || failing[c.Name] != "" {
			continue
		}
		for _, difference := range c.departures(settings.Load(c.Env()).Merged) {
			found = append(found, c.Name+" | "+difference)
		}
	}
	comparePinned(t, "enforced-differences.txt", found)
}

// departures describes where merged settings differ from those that Claude Code listed.
func (c loadingCase) departures(merged *settings.Value) []string {
	got, listed := merged.Plain().(map[string]any), maps.Clone(c.Observed.Merged)
	// Claude Code deletes this key from the user file as it starts.
	delete(got, "skipAutoPermissionPrompt")
	delete(listed, "skipAutoPermissionPrompt")
	return differences(nil, got, listed)
}

// compareFaults checks that the same values cost the file. Claude Code may name one inside or around ours.
func compareFaults(m *Mismatches, s *settings.Snapshot, want []string) {
	var got []string
	for _, d := range s.Documents {
		for _, fault := range d.Faults {
			if fault.Fatal() {
				got = append(got, strings.Join(fault.Node.Path(), "."))
			}
		}
	}
	for _, path := range slices.Concat(got, want) {
		related := func(other string) bool {
			return strings.HasPrefix(path+".", other+".") || strings.HasPrefix(other, path+".")
		}
		if ours, theirs := slices.ContainsFunc(got, related), slices.ContainsFunc(want, related); ours != theirs {
			m.Addf("%s costs the file: got %v, want %v", path, ours, theirs)
		}
	}
}

// TestEveryCostIsMeasured holds the catalog to the recordings: each key has a
// bad value in some case, whose outcome TestLoading compares.
func TestEveryCostIsMeasured(t *testing.T) {
	measured := map[string]bool{}
	for _, c := range Read[loadingCase](t, "loading") {
		for _, d := range settings.Load(c.Env()).Documents {
			for _, fault := range d.Faults {
				if fault.Key != nil && fault.Problem != settings.MissingField {
					measured[definedAt(fault.Key)] = true
				}
			}
		}
	}
	for _, key := range schema.Settings.All() {
		if key.Cost(settings.User) == "" || key.Cost(settings.Managed) == "" {
			t.Errorf("%s has no cost", key.Path)
		}
		if !measured[definedAt(key)] && key.Types != nil { // no value is bad for a key without a type
			t.Errorf("no recorded case has a bad value for %s", key.Path)
		}
	}
}

// definedAt returns a key's path from the definition that it is a copy of.
func definedAt(key *schema.Key) string {
	for outer := key.Parent; outer != nil; outer = outer.Parent {
		if outer.Ref != "" {
			return cmp.Or(outer.AliasOf, outer.Ref) + strings.TrimPrefix(key.Path, outer.Path)
		}
	}
	return key.Path
}

func differences(at []string, got, want any) []string {
	if reflect.DeepEqual(got, want) {
		return nil
	}
	gotMembers, gotObject := got.(map[string]any)
	wantMembers, wantObject := want.(map[string]any)
	var found []string
	if gotObject && wantObject {
		names := maps.Clone(gotMembers)
		maps.Copy(names, wantMembers)
		for _, name := range slices.Sorted(maps.Keys(names)) {
			found = append(found, differences(append(at, name), gotMembers[name], wantMembers[name])...)
		}
	}
	if found == nil {
		found = []string{fmt.Sprintf("%s: %s, listed as %s", strings.Join(at, "."), asJSON(got), asJSON(want))}
	}
	return found
}

func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}
