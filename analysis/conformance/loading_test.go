package conformance

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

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
	for _, c := range Read[loadingCase](t, "loading*.jsonl") {
		t.Run(c.Name, func(t *testing.T) {
			want, got := c.Observed, settings.Load(c.Env())
			if got.RefusesToStart != want.RefusesToStart {
				t.Fatalf("refuses to start: got %v, want %v", got.RefusesToStart, want.RefusesToStart)
			}
			if want.RefusesToStart {
				return
			}
			var dropped []string
			for _, d := range got.Documents {
				if d.State == settings.Dropped {
					dropped = append(dropped, d.Path)
				}
			}
			if slices.Sort(dropped); !slices.Equal(dropped, want.Dropped) {
				t.Errorf("dropped: got %v, want %v", dropped, want.Dropped)
			}
			merged := got.Reported().Plain().(map[string]any)
			// Claude Code deletes this key from the user file as it starts.
			delete(merged, "skipAutoPermissionPrompt")
			delete(want.Merged, "skipAutoPermissionPrompt")
			for _, difference := range differences("merged", merged, want.Merged) {
				t.Error(difference)
			}
			if got.Mode != want.Mode {
				t.Errorf("mode: got %s, want %s", got.Mode, want.Mode)
			}
			// Where the files choose no level, a model starts at its own.
			if want.Effort != nil && got.Effort.Level != *want.Effort && (got.Effort.Level != "" || *want.Effort != "medium") {
				t.Errorf("effort: got %q, want %q", got.Effort.Level, *want.Effort)
			}
			if want.Faults != nil {
				compareFaults(t, got, want.Faults)
			}
		})
	}
}

// compareFaults checks that the same values cost the file. Claude Code may name one inside or around ours.
func compareFaults(t *testing.T, s *settings.Snapshot, want []string) {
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
			t.Errorf("%s costs the file: got %v, want %v", path, ours, theirs)
		}
	}
}

// TestEveryCostIsMeasured holds the catalog to the recordings: each key has a
// bad value in some case, whose outcome TestLoading compares.
func TestEveryCostIsMeasured(t *testing.T) {
	measured := map[string]bool{}
	for _, c := range Read[loadingCase](t, "loading*.jsonl") {
		for _, d := range settings.Load(c.Env()).Documents {
			for _, fault := range d.Faults {
				if fault.Key != nil && fault.Problem != settings.MissingField {
					measured[definedAt(fault.Key)] = true
				}
			}
		}
	}
	for _, key := range schema.All() {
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

func differences(at string, got, want any) []string {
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
			found = append(found, differences(at+"."+name, gotMembers[name], wantMembers[name])...)
		}
	}
	if found == nil {
		found = []string{fmt.Sprintf("%s: got %v, want %v", at, got, want)}
	}
	return found
}
