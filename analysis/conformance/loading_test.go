package conformance

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"testing"

	"settings-ls/analysis/settings"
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
			if want.Effort != nil && got.Effort.Level != *want.Effort {
				t.Errorf("effort: got %q, want %q", got.Effort.Level, *want.Effort)
			}
			if want.Faults != nil && !slices.Equal(fatalKeys(got), want.Faults) {
				t.Errorf("keys that cost the file: got %v, want %v", fatalKeys(got), want.Faults)
			}
		})
	}
}

// fatalKeys returns the top-level keys that hold a fault which costs their file.
func fatalKeys(s *settings.Snapshot) []string {
	keys := map[string]bool{}
	for _, d := range s.Documents {
		for _, fault := range d.Faults {
			if path := fault.Node.Path(); fault.Fatal() && len(path) > 0 {
				keys[path[0]] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(keys))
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
