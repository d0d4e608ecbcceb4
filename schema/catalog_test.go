package schema

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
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

func TestEveryKeyIsComplete(t *testing.T) {
	holdings := []Holding{
		"", HoldsRule, HoldsHooks, HoldsMatcher, HoldsVariables, HoldsCommand, HoldsHelper, HoldsPath, HoldsDomain, HoldsVersion,
		HoldsAgent, HoldsModel, HoldsServer, HoldsSkill, HoldsStyle, HoldsVariable,
	}
	for _, key := range Settings.All() {
		if named := key.Name != "*" && key.Name != "[]"; named && (!strings.HasSuffix(key.Description, ".") || strings.Contains(key.Description, "\n")) {
			t.Errorf("%s needs a description of one line", key.Path)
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
		for _, other := range append([]KeyPath{strings.Split(key.Replacement, "."), {key.AliasOf}}, key.LockedBy...) {
			if other[0] != "" && Settings.Lookup(other...) == nil {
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

func TestNoReleaseRequiresAMemberThatItLacks(t *testing.T) {
	for _, release := range append([]string{OldestVersion}, ChangingReleases()...) {
		for _, key := range Settings.At(release).All() {
			for _, variant := range append([]*Key{key}, key.Variants...) {
				names := slices.Concat(variant.Required, variant.ExactlyOne, strings.Fields(variant.Tag))
				for name, needed := range variant.DependentRequired {
					names = append(append(names, name), needed...)
				}
				if i := slices.IndexFunc(names, func(name string) bool { return variant.Child(name) == nil }); i >= 0 {
					t.Errorf("in %s, %s has a requirement about %s", release, key.Path, names[i])
				}
			}
		}
	}
}
