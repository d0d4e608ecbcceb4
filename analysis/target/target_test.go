package target

import (
	"slices"
	"strings"
	"testing"

	"settings-ls/schema"
)

func TestAtGivesTheNearestKnownRelease(t *testing.T) {
	for _, c := range []struct{ asked, want, caveat string }{
		{"", schema.ClaudeCodeVersion, ""},
		{"2.1.250", "2.1.250", ""},
		{"2.1.99", schema.OldestVersion, "older"},
		{"2.1.1000", schema.ClaudeCodeVersion, "newer"},
		{"10.0.0", schema.ClaudeCodeVersion, "newer"},
	} {
		if got := At(Linux, c.asked); got.Version != c.want || got != At(Linux, c.want) {
			t.Errorf("At(%q) = %v, want %s", c.asked, got, c.want)
		}
		if got := Caveat(c.asked); !strings.Contains(got, c.caveat) || (got == "") != (c.caveat == "") {
			t.Errorf("Caveat(%q) = %q", c.asked, got)
		}
	}
	if At(Linux, "") != On(Linux) {
		t.Error("the newest release has a second catalog")
	}
}

func TestAnOlderCatalogLacksLaterKeys(t *testing.T) {
	for _, key := range schema.Settings.All() {
		if key.Parent != nil || !schema.Predates(schema.OldestVersion, key.Since) {
			continue
		}
		if old := At(Linux, schema.OldestVersion).Catalog; old.Lookup(key.Name) != nil || slices.Contains(old.Names(), key.Name) {
			t.Errorf("%s is known before %s", key.Name, key.Since)
		}
		if At(Linux, key.Since).Catalog.Lookup(key.Name) == nil {
			t.Errorf("%s is unknown in %s", key.Name, key.Since)
		}
	}
}

func TestReleases(t *testing.T) {
	got := Releases("2.1.209")
	if len(got) < 3 || got[0] != "2.1.209" || got[len(got)-1] != schema.ClaudeCodeVersion || !slices.IsSortedFunc(got, schema.CompareReleases) {
		t.Errorf("got %v", got)
	}
	if got := Releases("3.0.0"); !slices.Equal(got, []string{schema.ClaudeCodeVersion}) {
		t.Errorf("got %v", got)
	}
}

func TestCheckVersion(t *testing.T) {
	for _, bad := range []string{"", "2.1", "2.1.", "v2.1.198", "2.1.198.1", "2.1.x", "2.1.-1", "2.1.+1", "2.1.0198", " 2.1.198", "latest"} {
		if CheckVersion(bad) == nil {
			t.Errorf("%q passes", bad)
		}
	}
	if err := CheckVersion("2.0.0"); err != nil {
		t.Error(err)
	}
}
