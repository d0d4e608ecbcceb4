package constraint

import (
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"settings-ls/schema"
)

// TestCatalogIsValidJSONSchema also shows that the validators that are built here agree with compiled ones.
func TestCatalogIsValidJSONSchema(t *testing.T) {
	compiled, err := jsonschema.Compile("../catalog.json")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range schema.Settings.Names() {
		key := schema.Settings.Lookup(name)
		values := []any{nil, true, "", "word", -1.0, 0.0, 0.5, 1.0, 40.0, 1e6, []any{}}
		for _, value := range slices.Concat(key.Enum, key.Examples) {
			values = append(values, value)
		}
		for _, value := range values {
			if ours, theirs := Check(key, value) == Valid, compiled.Validate(map[string]any{name: value}) == nil; ours != theirs {
				t.Errorf("%s: %#v is valid: got %v, want %v", name, value, ours, theirs)
			}
		}
	}
}

func TestDefaultsAreValid(t *testing.T) {
	for _, key := range schema.Settings.All() {
		if key.Default != nil && Check(key, key.Default) != Valid {
			t.Errorf("%s: its default is not valid", key.Path)
		}
	}
}

func TestViolations(t *testing.T) {
	for _, c := range []struct {
		path  string
		value any
		want  Violation
	}{
		{"verbose", "true", WrongType},
		{"editorMode", "vi", NotInEnum},
		{"cleanupPeriodDays", 1.5, OutOfRange},
		{"cleanupPeriodDays", 1e16, OutOfRange},
		{"forceLoginGatewayUrl", "", Empty},
		{"theme", "solarized", Malformed},
		{"hooks Stop 0 hooks 0 url", "a.test/hook", Malformed},
		{"hooks Stop 0 hooks 0 url", "http://user:word@[::1]:8080/hook", Valid},
	} {
		if got := Check(schema.Settings.Lookup(strings.Fields(c.path)...), c.value); got != c.want {
			t.Errorf("%s = %v: got violation %d, want %d", c.path, c.value, got, c.want)
		}
	}
}
