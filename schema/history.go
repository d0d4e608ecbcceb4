package schema

import (
	"encoding/json"
	"maps"
	"slices"
	"sync"
)

// At returns the catalog as an older release has it. It is built once, and as lazily as c.
func (c *Catalog) At(version string) *Catalog {
	if c = c.Newest(); !Predates(version, ClaudeCodeVersion) {
		return c
	}
	older, known := c.older.Load(version)
	if !known {
		made := catalogOf(c.index)
		made.newest, made.version = c, version
		made.names = sync.OnceValue(func() []string {
			return slices.DeleteFunc(slices.Clone(c.Names()), func(name string) bool { return Predates(version, c.Lookup(name).Since) })
		})
		older, _ = c.older.LoadOrStore(version, made)
	}
	return older.(*Catalog)
}

// Newest returns the catalog that At made c from, or c.
func (c *Catalog) Newest() *Catalog {
	if c.newest != nil {
		return c.newest
	}
	return c
}

// A History holds, by the release that changed a key, the annotations that the key had before it.
type History map[string]json.RawMessage

// Releases returns the releases that changed the key, newest first.
func (h History) Releases() []string {
	return slices.SortedFunc(maps.Keys(h), func(a, b string) int { return CompareReleases(b, a) })
}

// rewind undoes the changes that came after a release, in k but not in the keys below it.
func (k *Key) rewind(version string, parent *Key) {
	for _, release := range k.Before.Releases() {
		if Predates(version, release) {
			decode(string(k.Before[release]), k)
		}
	}
	if parent != nil && parent.Managed.Whole && k.Managed.FallbackTag == "" { // but for a credential (managed/sandbox-credentials)
		k.Managed = Handling{Whole: true}
	}
	isLater := func(key *Key) bool { return Predates(version, key.Since) }
	lacks := func(name string) bool { return k.Properties[name] != nil && isLater(k.Properties[name]) }
	k.ExactlyOne = slices.DeleteFunc(k.ExactlyOne, lacks)
	maps.DeleteFunc(k.DependentRequired, func(name string, _ []string) bool { return lacks(name) })
	maps.DeleteFunc(k.Properties, func(name string, _ *Key) bool { return lacks(name) })
	k.Variants = slices.DeleteFunc(k.Variants, isLater)
	k.Enum = slices.DeleteFunc(k.Enum, func(value string) bool { return Predates(version, k.ValuesSince[value]) })
}
