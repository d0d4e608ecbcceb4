package schema

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
)

// A Key is one place in a settings file: a member, any entry of a map, or any
// element of a list. It is immutable.
type Key struct {
	// Name is the member's name, "*" for a map's entry and "[]" for a list's element.
	Name string `json:"-"`
	// Path is dotted, as in hooks.*[].matcher.
	Path   string `json:"-"`
	Parent *Key   `json:"-"`

	Description string `json:"description"`
	// Ref names the schema that Shape is taken from.
	Ref string `json:"$ref"`
	Shape
	// Default is nil if there is none to state.
	Default any `json:"default"`

	// Layers are those in which the key has effect.
	Layers []Layer `json:"x-layers"`
	// Reported are the layers from which Claude Code lists the key among the
	// merged settings. They are the same as Layers, but for a few keys.
	Reported []Layer `json:"x-reported"`
	// AnyLayerValue is a value that has effect, and is listed, outside Layers too.
	AnyLayerValue string `json:"x-anyLayerValue"`
	// FoldedFrom names the sibling lists whose entries Claude Code adds to this one before it validates it.
	FoldedFrom []string `json:"x-foldedFrom"`
	// AliasOf is the key that this one is another name for.
	AliasOf string `json:"x-aliasOf"`

	// Holds says what the value is, and NamedBy what the names of a map's entries are.
	Holds   Holding `json:"x-holds"`
	NamedBy Holding `json:"x-namedBy"`
	// Rules is "allow", "ask" or "deny" for a list of permission rules.
	Rules string `json:"x-rules"`
	// Split marks a list whose entries may also be written in one string, with commas or spaces between them.
	Split bool `json:"x-split"`
	// NotInPlugins marks a field that Claude Code ignores in a plugin's file.
	NotInPlugins bool `json:"x-notInPlugins"`
	// FreeNames marks a map whose names users choose, so that Claude Code takes none for a stray hook event.
	FreeNames bool `json:"x-freeNames"`
	// Restricts marks a key that is written to stop Claude, so that its loss is an error.
	Restricts bool `json:"x-restricts"`
	// NeedsTrust marks a grant that a project's file gives only in a trusted folder.
	NeedsTrust bool `json:"x-needsTrust"`

	// LockedBy holds the switches that leave this key to managed settings.
	LockedBy []KeyPath `json:"x-lockedBy"`
	// LocksManaged marks a switch that, in a managed file, locks managed values too (lock/disableAllHooks-project).
	LocksManaged bool `json:"x-locksManaged"`
	// LeftToManaged marks a key that other layers lose once managed settings hold anything
	// at all, even an unknown key (merge/enforceAvailableModels-beside-unknown-managed-key).
	LeftToManaged bool `json:"x-leftToManaged"`

	// EverySource marks a key that counts even in managed settings that another source outranks.
	EverySource bool `json:"x-everySource"`
	// ChoosesSource marks a key that is about which managed source counts, and does not make its own one count.
	ChoosesSource bool `json:"x-choosesSource"`

	// Invalid says what becomes of a bad value, and Managed what is different in a managed file.
	Invalid Handling `json:"x-invalid"`
	Managed Handling `json:"x-managed"`

	// Merge is empty for the usual rules: the highest scalar wins, lists are
	// joined and objects merge key by key.
	Merge Merge `json:"x-merge"`
	// Strictest is set if a lower layer's stricter value beats a higher layer's.
	Strictest *Strictness `json:"x-strictest"`

	// Safer says which changes of the value let the agent do no more. A key that lacks
	// it takes its parent's; a section whose members each have their own has none.
	Safer Safer `json:"x-safer"`
	// Ordered marks a list whose order matters, although layers add to it.
	Ordered bool `json:"x-ordered"`
	// BuiltIn is the entry that stands for Claude Code's own, which a list without it replaces.
	BuiltIn string `json:"x-builtIn"`
	// FileRelative marks a list of paths in which a relative one starts at a folder that depends on the file.
	FileRelative bool `json:"x-fileRelative"`

	// Restart is set if a change takes effect only in the next session.
	Restart    bool `json:"x-restart"`
	Deprecated bool `json:"deprecated"`
	// Replacement is the dotted path of the key to use instead of a deprecated one.
	Replacement string `json:"x-replacement"`
	// Inert marks a deprecated key that no longer does anything.
	Inert bool `json:"x-inert"`
	// Since is the first release that reads the key, where that is known.
	Since string `json:"x-since"`
	// Before says what else was different in older releases.
	Before History `json:"x-before"`
	// EnvVar is the environment variable that controls the same thing.
	EnvVar string `json:"x-envVar"`
	// Docs is a page and anchor of the official documentation; see DocsURL.
	Docs string `json:"x-docs"`

	// TagValue is set on the elements of Variants: the value of Tag that selects this one.
	TagValue string `json:"-"`

	// Validator is where package constraint keeps what it has compiled for the key.
	Validator *atomic.Value `json:"-"`

	contained []Holding
}

// A Shape is the part of a key that says which values are valid.
type Shape struct {
	// Types is empty if any value will do.
	Types Types    `json:"type"`
	Enum  []string `json:"enum"`
	Const string   `json:"const"`
	// ValuesSince holds the first release that takes a value of Enum, for those that came later than the key.
	ValuesSince map[string]string `json:"x-valuesSince"`
	// Not holds the strings that are reserved.
	Not *Shape `json:"not"`
	// ReadAs maps a valid value to the one that Claude Code stores for it.
	ReadAs map[string]string `json:"x-readAs"`
	// Internal is a value of Enum that only Claude Code itself writes.
	Internal string `json:"x-internal"`
	// Synonyms maps what people write to the value of Enum that they mean.
	Synonyms map[string]string `json:"x-synonyms"`
	// Examples are values to suggest where Enum would be too strict.
	Examples []string `json:"examples"`

	Minimum          *float64 `json:"minimum"`
	ExclusiveMinimum *float64 `json:"exclusiveMinimum"`
	Maximum          *float64 `json:"maximum"`
	MinLength        int      `json:"minLength"`
	Pattern          string   `json:"pattern"`
	// Format is "uri" for a string that must parse as a URL.
	Format string `json:"format"`
	// Expects says in words what Pattern or Format asks for.
	Expects string `json:"x-expects"`

	Items    *Key `json:"items"`
	MinItems int  `json:"minItems"`

	Properties map[string]*Key `json:"properties"`
	Required   []string        `json:"required"`
	// Order holds the names of Properties as they are written. Only ParseKey sets it.
	Order []string `json:"-"`
	// DependentRequired lists the members that another one needs beside it.
	DependentRequired map[string][]string `json:"dependentRequired"`
	// Entries is the shape of every member of a map.
	Entries *Key `json:"additionalProperties"`
	// KeepsUnknown is set if members that are not in Properties stay in the merged settings.
	KeepsUnknown bool `json:"x-keepsUnknown"`
	// OfficialNames are the names that a marketplace written inline may not take.
	OfficialNames []string `json:"x-officialNames"`
	// ExactlyOne lists members of which one, and only one, must be present.
	ExactlyOne []string `json:"x-exactlyOne"`

	// Tag names the member whose value selects one of Variants. Each variant is
	// the whole key, with the members common to all.
	Tag      string `json:"x-tag"`
	Variants []*Key `json:"oneOf"`
	// Without names the common members that a variant does not read, so that no value of theirs spoils it.
	Without []string `json:"x-without"`
}

// Choices returns the values of Enum that a person may write.
func (s *Shape) Choices() []string {
	return slices.DeleteFunc(slices.Clone(s.Enum), func(value string) bool { return value != "" && value == s.Internal })
}

// Types are JSON Schema's type names.
type Types []string

// UnmarshalJSON reads one name or a list of names.
func (t *Types) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*t = Types{strings.Trim(string(data), `"`)}
		return nil
	}
	return json.Unmarshal(data, (*[]string)(t))
}

// A KeyPath is the member names that lead to a key. In the data they are joined with dots.
type KeyPath []string

// UnmarshalText reads a dotted path.
func (p *KeyPath) UnmarshalText(text []byte) error {
	*p = strings.Split(string(text), ".")
	return nil
}

// A Merge is an exception to the usual way of merging layers.
type Merge string

// The exceptions.
const (
	Replace         Merge = "replace"          // the highest file's value is taken whole
	HighestLayer    Merge = "highest-layer"    // like Replace, but the files of one layer merge
	ReplaceEntries  Merge = "replace-entries"  // each entry is taken whole from the highest layer that has it
	ManagedReplaces Merge = "managed-replaces" // lists are joined, unless managed settings have one
)

// A Strictness lets a stricter value in a lower layer win.
type Strictness struct {
	// Order lists values as text, strictest first.
	Order []string `json:"order"`
	// From limits the layers whose stricter value wins, and Over those that it wins against.
	From []Layer `json:"from"`
	Over []Layer `json:"over"`
	// Unreported is set if Claude Code enforces the stricter value, but lists
	// the higher layer's among the merged settings.
	Unreported bool `json:"unreported"`
}

// Applies reports whether a stricter value in one layer wins against a higher layer.
func (s *Strictness) Applies(lower, higher Layer) bool {
	return (s.From == nil || slices.Contains(s.From, lower)) && (s.Over == nil || slices.Contains(s.Over, higher))
}

// Child returns the member or element of k with the given name or index, or nil.
// Of members that several variants have, it returns the first.
func (k *Key) Child(name string) *Key {
	if k == nil {
		return nil
	}
	if child := k.Properties[name]; child != nil {
		return child
	}
	for _, variant := range k.Variants {
		if child := variant.Properties[name]; child != nil {
			return child
		}
	}
	if k.Items != nil && name != "" && strings.Trim(name, "0123456789") == "" {
		return k.Items
	}
	return k.Entries
}

// Variant returns k as it is when its Tag member has the given value, or k itself. "" stands for the tag's default.
func (k *Key) Variant(tag string) *Key {
	if member := k.Properties[k.Tag]; tag == "" && member != nil {
		tag, _ = member.Default.(string)
	}
	for _, variant := range k.Variants {
		if variant.TagValue == tag {
			return variant
		}
	}
	return k
}

// ChildNames returns the names of the known members of k and of its variants, sorted.
func (k *Key) ChildNames() []string {
	names := slices.Collect(maps.Keys(k.Properties))
	for _, variant := range k.Variants {
		names = slices.AppendSeq(names, maps.Keys(variant.Properties))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Takes reports whether the key accepts some values of a JSON Schema type.
func (k *Key) Takes(typeName string) bool {
	return len(k.Types) == 0 || slices.Contains(k.Types, typeName) || typeName == "number" && slices.Contains(k.Types, "integer")
}

// WorksIn reports whether the key has effect in a layer.
func (k *Key) WorksIn(layer Layer) bool { return slices.Contains(k.Layers, layer) }

// DocsURL returns the address of the key's official documentation, or "".
func (k *Key) DocsURL() string {
	if k.Docs == "" {
		return ""
	}
	return "https://code.claude.com/docs/en/" + k.Docs
}
