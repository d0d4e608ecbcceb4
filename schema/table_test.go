package schema

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// checkTable holds a table to what a strict decoder reads from the whole file.
func checkTable[T any](t *testing.T, data string, names []string, lookup func(string) *T) {
	t.Helper()
	var whole map[string]*T
	decoder := json.NewDecoder(strings.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&whole); err != nil {
		t.Fatal(err)
	}
	if len(whole) != len(names) {
		t.Errorf("%d names for %d members: one is repeated", len(names), len(whole))
	}
	for name, want := range whole {
		if field := reflect.ValueOf(want).Elem().FieldByName("Name"); field.IsValid() {
			field.SetString(name)
		}
		if got := lookup(name); !reflect.DeepEqual(got, want) {
			t.Errorf("%s = %+v, want %+v", name, got, want)
		}
	}
	if got := lookup("NO_SUCH"); got != nil {
		t.Errorf("NO_SUCH = %+v", got)
	}
}

func TestVariables(t *testing.T) {
	checkTable(t, variablesJSON, VariableNames(), LookupVariable)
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

func TestPrograms(t *testing.T) {
	checkTable(t, programsJSON, programs().names, func(name string) *Program { return programs().lookup(name, decoded) })
	for _, name := range programs().names {
		if forms := ProgramNamed(name).ReadOnly; forms != nil && forms.SameAs != "" && ProgramNamed(forms.SameAs).ReadOnly == nil {
			t.Errorf("%s is the same as %s, which is not read-only", name, forms.SameAs)
		}
	}
}

func TestEvents(t *testing.T) {
	checkTable(t, eventsJSON, EventNames(), LookupEvent)
	for _, name := range EventNames() {
		if event := LookupEvent(name); event.Description == "" || event.Matches == "" && event.Values != nil {
			t.Errorf("no description, or values without a matcher: %+v", event)
		}
	}
}
