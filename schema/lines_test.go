package schema

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// checkLineTable holds a table to what a strict decoder reads from the whole file.
func checkLineTable[T any](t *testing.T, data string, names []string, lookup func(string) *T) {
	t.Helper()
	var whole map[string]*T
	decoder := json.NewDecoder(strings.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&whole); err != nil {
		t.Fatal(err)
	}
	if len(whole) != len(names) {
		t.Errorf("%d lines for %d members: keep each member on one line, once", len(names), len(whole))
	}
	for name, want := range whole {
		reflect.ValueOf(want).Elem().FieldByName("Name").SetString(name)
		if got := lookup(name); !reflect.DeepEqual(got, want) {
			t.Errorf("%s = %+v, want %+v", name, got, want)
		}
	}
	if got := lookup("NO_SUCH"); got != nil {
		t.Errorf("NO_SUCH = %+v", got)
	}
}

func TestVariables(t *testing.T) {
	checkLineTable(t, variablesJSON, VariableNames(), LookupVariable)
	if !slices.IsSorted(VariableNames()) {
		t.Error("variables.json is not sorted")
	}
	for _, name := range VariableNames() {
		v := LookupVariable(name)
		if !slices.Contains([]VariableKind{"", SwitchVariable, PresenceVariable, NumberVariable, TimeoutVariable}, v.Kind) ||
			!slices.Contains([]VariableReach{FromAnyFile, FromOutsideProject, FromNoFile}, v.Reach) ||
			v.Successor != "" && LookupVariable(v.Successor) == nil {
			t.Errorf("unknown kind, reach or successor: %+v", v)
		}
	}
}

func TestEvents(t *testing.T) {
	checkLineTable(t, eventsJSON, EventNames(), LookupEvent)
	for _, name := range EventNames() {
		if event := LookupEvent(name); event.Description == "" || event.Matches == "" && event.Values != nil {
			t.Errorf("no description, or values without a matcher: %+v", event)
		}
	}
}
