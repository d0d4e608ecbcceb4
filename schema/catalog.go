// Package schema holds, as data, what is known about Claude Code's settings
// keys, tools, hook events, models and environment variables.
//
// The keys are in catalog.json: a JSON Schema whose "x-" annotations, the
// fields of [Key], say where a key works, what a bad value costs and how
// values merge.
package schema

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// ClaudeCodeVersion is the release of Claude Code whose behaviour is modelled.
const ClaudeCodeVersion = "2.1.358"

//go:embed catalog.json
var catalogText string

// The catalog is decoded one top-level key at a time, so that start-up pays only
// for the keys in use. Its indentation is the index; TestIndex guards it.
const (
	definitionsMark = "\n  \"$defs\": {"
	entryMark       = "\n    \""
)

type catalogIndex struct {
	keys        map[string]*catalogEntry
	definitions map[string]*catalogEntry
}

type catalogEntry struct {
	text string // the catalog, from this entry's schema on
	once sync.Once
	key  *Key
}

var catalog = sync.OnceValue(func() catalogIndex {
	at := strings.LastIndex(catalogText, definitionsMark)
	return catalogIndex{keys: indexEntries(catalogText[:at]), definitions: indexEntries(catalogText[at:])}
})

func indexEntries(text string) map[string]*catalogEntry {
	entries := make(map[string]*catalogEntry, len(text)/512) // about the length of an entry
	for {
		_, rest, found := strings.Cut(text, entryMark)
		if !found {
			return entries
		}
		var name string
		name, text, _ = strings.Cut(rest, `":`)
		entries[name] = &catalogEntry{text: text}
	}
}

func (e *catalogEntry) decode() *Key {
	key := new(Key)
	if err := json.NewDecoder(strings.NewReader(e.text)).Decode(key); err != nil {
		panic(fmt.Sprintf("schema: catalog.json: %v", err))
	}
	return key
}

var names = sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(catalog().keys)) })

// Names returns the top-level keys, sorted.
func Names() []string { return slices.Clone(names()) }

// Lookup returns the key at a path of member names and list indexes, or nil.
// It accepts the paths that jsonc.Node.Path returns.
func Lookup(path ...string) *Key {
	if len(path) == 0 {
		return nil
	}
	entry := catalog().keys[path[0]]
	if entry == nil {
		return nil
	}
	entry.once.Do(func() {
		entry.key = entry.decode()
		entry.key.link(nil, path[0], path[0])
	})
	key := entry.key
	for _, name := range path[1:] {
		key = key.Child(name)
	}
	return key
}

// All returns every key at any depth, parents first. It decodes the whole catalog.
func All() []*Key {
	var keys []*Key
	for _, name := range Names() {
		keys = Lookup(name).appendTree(keys)
	}
	return keys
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
func (k *Key) link(parent *Key, name, path string) {
	if k.Ref != "" {
		k.Shape = referenced(k.Ref).Shape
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
	k.constraints = k.compile()
	for name, child := range k.Properties {
		child.link(k, name, path+"."+name)
	}
	if k.Entries != nil {
		k.Entries.link(k, "*", path+".*")
	}
	if k.Items != nil {
		k.Items.link(k, "[]", path+"[]")
	}
	for i, variant := range k.Variants {
		k.Variants[i] = k.linkVariant(variant)
	}
}

// linkVariant returns k as it is when its tag selects variant.
func (k *Key) linkVariant(variant *Key) *Key {
	whole := *k
	whole.Variants, whole.TagValue = nil, variant.Properties[k.Tag].Const
	whole.Required = slices.Concat(k.Required, variant.Required)
	whole.Properties, whole.DependentRequired = variant.Properties, variant.DependentRequired
	delete(whole.Properties, k.Tag)
	for name, child := range whole.Properties {
		child.link(k, name, k.Path+"."+name)
	}
	maps.Copy(whole.Properties, k.Properties)
	return &whole
}

// referenced decodes a fresh copy of what a "$ref" names, since each use has its own path.
func referenced(ref string) *Key {
	if name, ok := strings.CutPrefix(ref, "#/properties/"); ok {
		key := catalog().keys[name].decode()
		if key.Ref != "" {
			return referenced(key.Ref)
		}
		return key
	}
	return catalog().definitions[strings.TrimPrefix(ref, "#/$defs/")].decode()
}
