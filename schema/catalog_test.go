package schema

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

func TestIndex(t *testing.T) {
	var whole struct {
		Schema      string `json:"$schema"`
		Title, Type string
		Description string
		Properties  map[string]*Key
		Definitions map[string]*Key `json:"$defs"`
	}
	decoder := json.NewDecoder(strings.NewReader(catalogText))
	decoder.DisallowUnknownFields() // a misspelt annotation would do nothing
	if err := decoder.Decode(&whole); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(Settings.Names(), slices.Sorted(maps.Keys(whole.Properties))) || len(Settings.index().definitions.names) != len(whole.Definitions) {
		t.Error("the index misses entries")
	}
}

func TestLayoutDoesNotMatter(t *testing.T) {
	var whole any
	if err := json.Unmarshal([]byte(catalogText), &whole); err != nil {
		t.Fatal(err)
	}
	describe := func(c *Catalog) (keys []string) {
		for _, key := range c.All() {
			keys = append(keys, key.Path+key.Description+key.Expected())
		}
		return keys
	}
	oneLine, _ := json.Marshal(whole) // with $defs first
	tabbed, _ := json.MarshalIndent(whole, "\r", "\t")
	for _, text := range []string{string(oneLine), " " + string(tabbed)} {
		if !slices.Equal(describe(NewCatalog(text)), describe(Settings)) {
			t.Errorf("the keys differ in %.40q", text)
		}
	}
	odd := NewCatalog(`{"required":[{"x":"]"}],"properties" : {"\u0061":{"description":"\"}\\"},"b":{}}}`)
	if got := describe(odd); !slices.Equal(got, []string{`a"}\any value`, "bany value"}) {
		t.Errorf("got %q", got)
	}
}

// TestCatalogIsValidJSONSchema also shows that the validators that Key builds agree with compiled ones.
func TestCatalogIsValidJSONSchema(t *testing.T) {
	compiled, err := jsonschema.CompileString("catalog.json", catalogText)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range Settings.Names() {
		key := Settings.Lookup(name)
		values := []any{nil, true, "", "word", -1.0, 0.0, 0.5, 1.0, 40.0, 1e6, []any{}}
		for _, value := range slices.Concat(key.Enum, key.Examples) {
			values = append(values, value)
		}
		for _, value := range values {
			if ours, theirs := key.Validate(value) == Valid, compiled.Validate(map[string]any{name: value}) == nil; ours != theirs {
				t.Errorf("%s: %#v is valid: got %v, want %v", name, value, ours, theirs)
			}
		}
	}
}

func TestEveryKeyIsComplete(t *testing.T) {
	holdings := []Holding{
		"", HoldsRule, HoldsHooks, HoldsMatcher, HoldsVariables, HoldsCommand, HoldsHelper, HoldsPath, HoldsDomain, HoldsVersion,
		HoldsAgent, HoldsModel, HoldsServer, HoldsSkill, HoldsStyle, HoldsVariable,
	}
	for _, key := range Settings.All() {
		if named := key.Name != "*" && key.Name != "[]"; named && (!strings.HasSuffix(key.Description, ".") || strings.Contains(key.Description, "\n")) {
			t.Errorf("%s needs a description of one line", key.Path)
		}
		if key.Default != nil && key.Validate(key.Default) != Valid {
			t.Errorf("%s: its default is not valid", key.Path)
		}
		isSection := key.Properties != nil || key.Entries != nil
		if key.Safer.Kind == "" && !isSection {
			t.Errorf("%s needs x-safer", key.Path)
		}
		for _, value := range key.Enum {
			if key.Safer.Kind == InOrder && key.ReadAs[value] == "" && !slices.Contains(key.Safer.Order, value) {
				t.Errorf("%s: x-safer does not rank %s", key.Path, value)
			}
		}
		for _, other := range append([]string{key.Replacement, key.AliasOf}, key.LockedBy...) {
			if other != "" && Settings.Lookup(strings.Split(other, ".")...) == nil {
				t.Errorf("%s refers to the unknown %s", key.Path, other)
			}
		}
		if !slices.Contains(holdings, key.Holds) || !slices.Contains(holdings, key.NamedBy) || !slices.Contains([]string{"", "allow", "ask", "deny"}, key.Rules) {
			t.Errorf("%s: unknown x-holds, x-namedBy or x-rules", key.Path)
		}
		for _, meant := range key.Synonyms {
			if !slices.Contains(key.Enum, meant) {
				t.Errorf("%s: a synonym stands for the unknown %s", key.Path, meant)
			}
		}
		for _, layer := range []Layer{User, Managed} {
			if h := key.Handling(layer); h.Cost == CostCoerced && h.Fallback == nil && h.Coerce != ToString {
				t.Errorf("%s is coerced in %s settings, but to nothing", key.Path, layer)
			}
		}
	}
}

func TestForeignKeysAreForeign(t *testing.T) {
	for _, name := range foreignTable().names {
		foreign := LookupForeignKey(name)
		if Settings.Lookup(name) != nil || foreign.Advice == "" && Settings.Lookup(strings.Split(foreign.Use, ".")...) == nil {
			t.Errorf("%s is in the catalog, or leads nowhere", name)
		}
	}
}

func TestLookupFollowsListsMapsAndVariants(t *testing.T) {
	for path, want := range map[string]string{
		"hooks Stop 0 hooks 12 url":             "hooks.*[].hooks[].url",
		"env PATH":                              "env.*",
		"additionalMarketplaces a source repo":  "additionalMarketplaces.*.source.repo",
		"permissions allow name":                "",
		"permissions nonsense deeper and again": "",
	} {
		var got string
		if key := Settings.Lookup(strings.Fields(path)...); key != nil {
			got = key.Path
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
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
		if got := Settings.Lookup(strings.Fields(c.path)...).Validate(c.value); got != c.want {
			t.Errorf("%s = %v: got violation %d, want %d", c.path, c.value, got, c.want)
		}
	}
}
