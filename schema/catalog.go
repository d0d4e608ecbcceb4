// Package schema holds, as data, what is known about Claude Code's settings
// keys, tools, hook events, models and environment variables.
//
// The keys are in catalog.json: a JSON Schema whose "x-" annotations, the
// fields of [Key], say where a key works, what a bad value costs and how
// values merge.
package schema

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

//go:embed catalog.json
var catalogText string

// A Catalog holds the keys of one kind of file in one release. It is decoded one
// top-level key at a time, so that start-up pays only for the keys in use.
type Catalog struct {
	index func() *catalogIndex
	keys  func() *table[Key]
	names func() []string
	older sync.Map // release → *Catalog
	// newest and version are set in the catalog of an older release.
	newest  *Catalog
	version string
}

type catalogIndex struct {
	properties, definitions object
	// defaults is what every top-level key starts from, or "".
	defaults string
}

// Settings is the catalog of settings files in ClaudeCodeVersion. Get it from a target.Target.
var Settings = NewCatalog(catalogText)

// NewCatalog reads a JSON Schema in any layout. The text is ours: a fault in it panics.
func NewCatalog(text string) *Catalog {
	return catalogOf(sync.OnceValue(func() *catalogIndex {
		index := new(catalogIndex)
		var whole object
		whole.scan(text, map[string]*object{"properties": &index.properties, "$defs": &index.definitions})
		index.defaults = whole.text("x-defaults")
		return index
	}))
}

func catalogOf(index func() *catalogIndex) *Catalog {
	return &Catalog{
		index: index,
		keys:  sync.OnceValue(func() *table[Key] { return tableOf[Key](index().properties) }),
		names: sync.OnceValue(func() []string { return slices.Sorted(slices.Values(index().properties.names)) }),
	}
}

// Names returns the top-level keys, sorted. Callers must not change them.
func (c *Catalog) Names() []string { return c.names() }

// Lookup returns the key at a path of member names and list indexes, or nil.
// It accepts the paths that jsonc.Node.Path returns.
func (c *Catalog) Lookup(path ...string) *Key {
	if len(path) == 0 {
		return nil
	}
	key := c.keys().lookup(path[0], func(name, text string) *Key {
		key := new(Key)
		if defaults := c.index().defaults; defaults != "" {
			decode(defaults, key)
		}
		decode(text, key).link(c, nil, name, name)
		return key
	})
	if key == nil || Predates(c.version, key.Since) {
		return nil
	}
	for _, name := range path[1:] {
		key = key.Child(name)
	}
	return key
}

// All returns every key at any depth, parents first. It decodes the whole catalog.
func (c *Catalog) All() []*Key {
	var keys []*Key
	for _, name := range c.Names() {
		keys = c.Lookup(name).appendTree(keys)
	}
	return keys
}

// ParseKey reads a small JSON Schema without references whole, and keeps the order of its
// members. Before the key becomes immutable, fill may add what only the caller knows.
func ParseKey(text string, fill func(root *Key)) *Key {
	root := decode(text, new(Key))
	root.noteOrder(text)
	fill(root)
	root.link(nil, nil, "", "")
	return root
}

func (k *Key) noteOrder(text string) {
	var whole, properties object
	whole.scan(text, map[string]*object{"properties": &properties})
	k.Order = properties.names
	for name, child := range k.Properties {
		child.noteOrder(properties.text(name))
	}
	if k.Items != nil {
		k.Items.noteOrder(whole.text("items"))
	}
}

func (k *Key) appendTree(keys []*Key) []*Key {
	if k == nil {
		return keys
	}
	keys = append(keys, k)
	for _, owner := range append([]*Key{k}, k.Variants...) {
		for _, name := range slices.Sorted(maps.Keys(owner.Properties)) {
			if child := owner.Properties[name]; owner == k || k.Properties[name] == nil {
				keys = child.appendTree(keys)
			}
		}
	}
	return k.Items.appendTree(k.Entries.appendTree(keys))
}

// link completes a decoded key: its reference, its place and what it inherits.
func (k *Key) link(c *Catalog, parent *Key, name, path string) {
	if k.Ref != "" {
		types := k.Types
		if k.Shape = c.referenced(k.Ref).Shape; types != nil {
			k.Types = types
		}
	}
	if c != nil && c.newest != nil {
		k.rewind(c.version, parent)
	}
	k.Parent, k.Name, k.Path = parent, name, path
	layers, reported := []Layer{User, Project, Local, Flag, Managed}, []Layer{User, Project, Local, Flag, Managed}
	if k.Layers != nil {
		layers, reported = k.Layers, k.Layers
	} else if parent != nil {
		layers, reported = parent.Layers, parent.Reported
	}
	if k.Layers = layers; k.Reported == nil {
		k.Reported = reported
	}
	if k.Docs == "" && parent != nil {
		k.Docs = parent.Docs
	}
	if k.Safer.Kind == "" && parent != nil {
		k.Safer = parent.Safer.ofParts()
	}
	k.Validator = new(atomic.Value)
	k.noteHolding()
	for name, child := range k.Properties {
		child.link(c, k, name, path+"."+name)
	}
	if k.Entries != nil {
		k.Entries.link(c, k, "*", path+".*")
	}
	if k.Items != nil {
		k.Items.link(c, k, "[]", path+"[]")
	}
	for i, variant := range k.Variants {
		k.Variants[i] = k.linkVariant(c, variant)
	}
}

// linkVariant returns k as it is when its tag selects variant.
func (k *Key) linkVariant(c *Catalog, variant *Key) *Key {
	if c != nil && c.newest != nil {
		variant.rewind(c.version, nil)
	}
	whole := *k
	whole.Variants, whole.TagValue = nil, variant.Properties[k.Tag].Const
	whole.Required = slices.Concat(k.Required, variant.Required)
	whole.Properties, whole.DependentRequired = variant.Properties, variant.DependentRequired
	delete(whole.Properties, k.Tag)
	for name, child := range whole.Properties {
		child.link(c, k, name, k.Path+"."+name)
	}
	maps.Copy(whole.Properties, k.Properties)
	for _, name := range variant.Without {
		delete(whole.Properties, name)
	}
	return &whole
}

// referenced decodes a fresh copy of what a "$ref" names, since each use has its own path.
func (c *Catalog) referenced(ref string) *Key {
	if other, rest, _ := strings.Cut(ref, "#"); other != "" {
		return referable[other].referenced("#" + rest)
	}
	text := c.index().definitions.text(strings.TrimPrefix(ref, "#/$defs/"))
	if name, ok := strings.CutPrefix(ref, "#/properties/"); ok {
		text = c.index().properties.text(name)
	}
	key := decode(text, new(Key))
	if key.Ref != "" {
		return c.referenced(key.Ref)
	}
	return key
}
