package settings

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/source"
	"settings-ls/analysis/target"
	"settings-ls/schema"
)

// A Document is one file of some kind, validated for its layer. It is immutable.
// Its Rules and Hooks are there even if the file is dropped.
type Document struct {
	Kind *Kind
	// Catalog holds the keys of that kind.
	Catalog *schema.Catalog
	Layer   Layer
	Path    string
	// Name is what a skill, command or agent is called by, with its plugin's prefix. For a plugin's other files it is the plugin's.
	Name string
	// Plugin is zero outside a plugin.
	Plugin Plugin
	// File and Tree are never nil; they are empty if Err is set.
	File     *source.File
	Tree     *jsonc.Tree
	Encoding source.Encoding
	// Err is the reason why the file cannot be read, if there is one.
	Err error

	State State
	// Outranked is set if managed settings from another source win, which leaves only a few keys in force.
	Outranked bool
	// StopsStart is set if Claude Code refuses to start because of this file.
	StopsStart bool
	// Faults are in the order of the text.
	Faults []Fault
	// Rules are the strings in the allow, ask and deny lists, skipped ones too.
	Rules []*Rule
	// Hooks are the well-formed handlers.
	Hooks []*Hook

	origin    origin
	delivery  delivery
	settings  *Value // the valid values; for a dropped file, as if its faults were repaired
	reported  *Value // the same, with the keys that Claude Code lists although it ignores them here
	ignored   statuses
	patterns  patternLists
	variables []*jsonc.Node
	commands  func() []*Command
	// These are set for managed files only; see Snapshot.StopsStart.
	lostGuards, holdsPolicy bool
	// first is the document that On made this one from, if it did. That one keeps the others.
	first  *Document
	others perTarget[Document]
}

// A State says whether a file counts.
type State uint8

// The states of a document.
const (
	Loaded   State = iota
	Dropped        // Claude Code ignores the whole file
	Replaced       // a user file that CLAUDE_CONFIG_DIR, set in a file's env, has put another in the place of
)

func (s State) String() string { return [...]string{"loaded", "dropped", "replaced"}[s] }

// A Rule is a permission rule at its place in a document.
type Rule struct {
	permission.Rule
	Node     *jsonc.Node
	Document *Document
}

// A Hook is one handler at its place in a document.
type Hook struct {
	// Event is the event's list of groups: its Name is the event.
	Event, Group, Handler *jsonc.Node
	Document              *Document
}

// Root returns the file's top-level value, or nil.
func (d *Document) Root() *jsonc.Node { return d.Tree.Root }

// Lookup returns this file's valid value at a path, unless its layer ignores the key.
func (d *Document) Lookup(path ...string) *Value { return d.settings.Get(path...) }

// KeyOf returns the catalog's key for a value or member name, or nil. Unlike
// Catalog.Lookup, it selects the variant of a hook or marketplace by its tag.
func (d *Document) KeyOf(node *jsonc.Node) *schema.Key {
	if node.IsKey() {
		node = node.Parent
	}
	var key *schema.Key
	switch {
	case node == nil || node.Parent == nil:
		return nil
	case node.Parent.Parent == nil:
		key = d.Catalog.Lookup(node.Name())
	case node.Key != nil:
		if parent := d.KeyOf(node.Parent); parent != nil {
			key = memberKey(parent, node.Name())
		}
	default:
		key = d.KeyOf(node.Parent).Child("0")
	}
	return variantOf(key, node)
}

// variantOf returns the variant of key that the value's tag selects, or key itself if it has no tag.
func variantOf[T tree[T]](key *schema.Key, value T) *schema.Key {
	if key == nil || key.Tag == "" {
		return key
	}
	return key.Variant(value.Get(key.Tag).Str())
}

func memberKey(object *schema.Key, name string) *schema.Key {
	if key := object.Child(name); key != object.Items {
		return key
	}
	return nil
}

// A reading is a file's content, or the error that reading it gave.
type reading struct {
	data string
	err  error
	// previous is an earlier reading, whose unchanged parts are reused. It may be nil.
	previous *Document
	// first is the same content as another target has read it, in place of data.
	first *Document
}

// An origin is all that a document depends on, apart from its content.
type origin struct {
	Candidate
	kind   *Kind
	target target.Target
	anchor string
	// outranked is set for managed settings that those from another source win over.
	outranked bool
	place
}

// A place is what a neighbour's path says about it.
type place struct {
	name string
	// meant is set for a misplaced file: the path at which it would be read.
	meant  string
	plugin Plugin
}

// unread has nothing to reuse.
var unread = new(Document)

func newDocument(from origin, content reading) *Document {
	previous := cmp.Or(content.previous, unread)
	d := &Document{
		Kind: from.kind, Catalog: from.kind.catalog(from.target), origin: from, first: content.first,
		Layer: from.Layer, Path: from.Path, Err: content.err, Outranked: from.outranked,
		Name: from.name, Plugin: from.plugin,
	}
	if first := d.first; first != nil {
		d.File, d.Tree, d.Encoding, d.delivery = first.File, first.Tree, first.Encoding, first.delivery
	} else {
		d.decode(content.data)
		d.Tree = d.parse(previous.Tree)
	}
	d.commands = sync.OnceValue(d.parseCommands)
	d.takeName()
	validate(d, previous.patterns)
	layer := d.handledAs()
	isAdmins := layer == Managed && d.delivery != byUserRegistry
	if isAdmins {
		d.lostGuards, d.holdsPolicy = lostGuards(d) && d.has(schema.LostGuardsStopStart), holdsPolicy(d)
	}

	unreadable := d.Err != nil || !d.HasReadableEncoding() || len(d.Tree.Faults) > 0
	if unreadable || slices.ContainsFunc(d.Faults, func(f Fault) bool { return f.Cost == schema.CostFile }) {
		d.State = Dropped
		d.StopsStart = isAdmins && !d.PastLimit() && d.has(schema.BrokenPolicyStopsStart) ||
			layer == Flag && (d.Err != nil || d.mayEnableSandbox() && d.has(schema.LostSandboxStopsStart))
	}
	for i, fault := range d.Faults {
		if fault.Cost == schema.CostFile && d.StopsStart {
			d.Faults[i].Cost = schema.CostStart
		}
		d.StopsStart = d.StopsStart || fault.Cost == schema.CostStart
	}
	return d
}

// handledAs returns the layer whose handling of bad values applies. Neighbours have only the usual one.
func (d *Document) handledAs() Layer {
	if d.Kind != SettingsKind {
		return Project
	}
	return d.Layer
}

// mayEnableSandbox reports whether a dropped --settings file could have been
// meant to switch the sandbox on, in which case Claude Code will not run without it.
func (d *Document) mayEnableSandbox() bool {
	if len(d.Tree.Faults) > 0 {
		return strings.Contains(d.File.Text, `"sandbox"`)
	}
	on := d.Root().Get("sandbox")
	if on.Is(jsonc.Object) {
		on = on.Get("enabled")
	}
	return on != nil && on.Kind != jsonc.Null && on.Span.Text() != "false"
}
