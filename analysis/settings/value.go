package settings

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"settings-ls/analysis/jsonc"
)

// A Value is a setting as Claude Code holds it, with where it came from. It is
// immutable. Its methods that look things up accept a nil value, so that lookups chain.
type Value struct {
	Kind jsonc.Kind
	// Name is the member's name, in an object.
	Name string
	// Text is a string's content or another scalar's literal. It differs from
	// Node's where Claude Code converts or replaces the value.
	Text string
	// children are the members or elements. A list of rules and a merged list have
	// later in their place: they can be long, and most analyses never ask.
	children []*Value
	later    func() []*Value
	// Document and Node are the origin; for a list or object that several
	// files add to, the highest of them.
	Document *Document
	Node     *jsonc.Node
	// Overrode are the values that this one beat, nearest first.
	Overrode []*Value
}

// Is reports whether v exists and is of the given kind.
func (v *Value) Is(kind jsonc.Kind) bool { return v != nil && v.Kind == kind }

// Get follows member names down from v.
func (v *Value) Get(names ...string) *Value {
	for _, name := range names {
		i := v.index(name)
		if i < 0 {
			return nil
		}
		v = v.children[i]
	}
	return v
}

func (v *Value) index(name string) int {
	return slices.IndexFunc(v.Members(), func(member *Value) bool { return member.Name == name })
}

// Str returns the content of a string, and "" for any other value.
func (v *Value) Str() string {
	if !v.Is(jsonc.String) {
		return ""
	}
	return v.Text
}

// IsTrue reports whether v is the boolean true.
func (v *Value) IsTrue() bool { return v.Is(jsonc.Bool) && v.Text == "true" }

// IsFalse reports whether v is the boolean false; an absent value is not.
func (v *Value) IsFalse() bool { return v.Is(jsonc.Bool) && v.Text == "false" }

// Children returns the members or elements.
func (v *Value) Children() []*Value {
	if v.later != nil {
		return v.later()
	}
	return v.children
}

// Elements returns a list's elements, and nil for any other value.
func (v *Value) Elements() []*Value {
	if !v.Is(jsonc.Array) {
		return nil
	}
	return v.Children()
}

// Members returns an object's members, and nil for any other value.
func (v *Value) Members() []*Value {
	if !v.Is(jsonc.Object) {
		return nil
	}
	return v.children
}

// Strings returns the strings in a list.
func (v *Value) Strings() []string {
	var texts []string
	for _, element := range v.Elements() {
		if element.Is(jsonc.String) {
			texts = append(texts, element.Text)
		}
	}
	return texts
}

// Plain returns v as encoding/json would decode it. It is not masked.
func (v *Value) Plain() any {
	if v == nil {
		return nil
	}
	switch v.Kind {
	case jsonc.Bool:
		return v.Text == "true"
	case jsonc.String:
		return v.Text
	case jsonc.Number:
		if number, err := strconv.ParseFloat(v.Text, 64); err == nil {
			return number + 0 // unsigns -0, as JavaScript does when it writes JSON
		} // JSON has no infinity
	case jsonc.Array:
		elements := make([]any, len(v.Elements()))
		for i, element := range v.Elements() {
			elements[i] = element.Plain()
		}
		return elements
	case jsonc.Object:
		members := make(map[string]any, len(v.children))
		for _, member := range v.children {
			members[member.Name] = member.Plain()
		}
		return members
	}
	return nil
}

func (v *Value) isContainer() bool { return v.Is(jsonc.Array) || v.Is(jsonc.Object) }

// With returns a copy of v that has other children.
func (v *Value) With(children []*Value) *Value {
	changed := *v
	changed.children, changed.later = children, nil
	return &changed
}

// keeping is With, but returns v itself if those are its children. Otherwise it copies them, so they may be on the stack.
func (v *Value) keeping(children []*Value) *Value {
	if slices.Equal(v.children, children) {
		return v
	}
	return v.With(append(make([]*Value, 0, len(children)), children...))
}

// usualMembers is more than most objects have.
const usualMembers = 16

// withLater is With for elements that are made when first asked for.
func (v *Value) withLater(elements func() []*Value) *Value {
	changed := v.With(nil)
	changed.later = sync.OnceValue(elements)
	return changed
}

// derive returns a value that Claude Code makes up in the place of v.
func (v *Value) derive(name string, plain any) *Value {
	made := &Value{Name: name, Document: v.Document, Node: v.Node}
	switch plain := plain.(type) {
	case string:
		made.Kind, made.Text = jsonc.String, plain
	case bool:
		made.Kind, made.Text = jsonc.Bool, strconv.FormatBool(plain)
	case []any:
		made.Kind = jsonc.Array
		for _, element := range plain {
			made.children = append(made.children, v.derive("", element))
		}
	case map[string]any:
		made.Kind = jsonc.Object
		for _, name := range slices.Sorted(maps.Keys(plain)) {
			made.children = append(made.children, v.derive(name, plain[name]))
		}
	}
	return made
}

// remove and put edit an object that is still being built.

func (v *Value) remove(name string) *Value {
	i := v.index(name)
	if i < 0 {
		return nil
	}
	removed := v.children[i]
	v.children = slices.Delete(v.children, i, i+1)
	return removed
}

func (v *Value) put(member *Value) {
	v.remove(member.Name)
	v.children = append(v.children, member)
}

// javaScriptString returns what String(node) gives in JavaScript (value/env-non-strings).
func javaScriptString(node *jsonc.Node) string {
	switch node.Kind {
	case jsonc.Object:
		return "[object Object]"
	case jsonc.Array:
		parts := make([]string, len(node.Children))
		for i, element := range node.Children {
			if element.Kind != jsonc.Null {
				parts[i] = javaScriptString(element)
			}
		}
		return strings.Join(parts, ",")
	case jsonc.Number:
		number := node.Float()
		if math.IsInf(number, 0) {
			return strings.TrimPrefix(strconv.FormatFloat(number, 'g', -1, 64), "+") + "inity"
		}
		text, _ := json.Marshal(number + 0) // follows JavaScript's format; adding zero unsigns -0
		return string(text)
	}
	return node.Text
}
