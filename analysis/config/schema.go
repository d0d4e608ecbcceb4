package config

import (
	"cmp"
	_ "embed"
	"slices"
	"sync"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
	"settings-ls/schema/constraint"
)

//go:embed schema.json
var schemaText string

// anyChecks is the schema in which any name may be a check's.
var anyChecks = sync.OnceValue(func() *schema.Key { return schema.ParseKey(schemaText, func(*schema.Key) {}) })

// Schema describes the whole file, given the IDs of the checks and what each is for.
func Schema(ids []string, summary func(id string) string) *schema.Key {
	return schema.ParseKey(schemaText, func(root *schema.Key) {
		checks := root.Properties["checks"]
		checks.Order, checks.Properties = ids, map[string]*schema.Key{}
		for _, id := range ids {
			checks.Properties[id] = &schema.Key{Description: summary(id), Shape: checks.Entries.Shape}
		}
		checks.Entries = nil
		root.Properties["ignore"].Items.Properties["check"].Enum = ids
	})
}

// KeyOf returns the part of a schema that describes n, or nil.
func KeyOf(root *schema.Key, n *jsonc.Node) *schema.Key {
	for _, name := range n.Path() {
		root = Child(root, name)
	}
	return root
}

// Child returns the key of an object's member, or of any element of a list, or nil.
func Child(key *schema.Key, name string) *schema.Key {
	if key == nil {
		return nil
	}
	return cmp.Or(key.Items, key.Child(name))
}

// A Problem is a part of the file that has no effect.
type Problem struct {
	Cause Cause
	Node  *jsonc.Node
	// Wanted is the type that Node must have, the words that it may be, or the member that it lacks.
	Wanted []string
}

// A Cause is the way in which a part breaks the schema.
type Cause uint8

// The causes.
const (
	WrongType Cause = iota
	Unknown         // a name or a value
	Replaced        // a name that comes again later
	Incomplete
)

// Validate lists where n does not fit key.
func Validate(n *jsonc.Node, key *schema.Key) (problems []Problem) {
	switch violation := settings.Violation(n, key); {
	case n.Kind == jsonc.Missing:
		return nil
	case violation == constraint.WrongType:
		return []Problem{{WrongType, n, key.Types}}
	case violation == constraint.NotInEnum:
		return []Problem{{Unknown, n, key.Enum}}
	}
	for _, child := range n.Children {
		switch childKey := Child(key, child.Name()); {
		case child.Key != nil && n.Get(child.Name()) != child:
			problems = append(problems, Problem{Replaced, child.Key, nil})
		case childKey == nil:
			problems = append(problems, Problem{Unknown, child.Key, key.Order})
		default:
			problems = append(problems, Validate(child, childKey)...)
		}
	}
	// An empty string says no more than an absent one.
	lacks := func(name string) bool {
		return n.Get(name) == nil || n.Get(name).Is(jsonc.String) && n.Get(name).Text == ""
	}
	if i := slices.IndexFunc(key.Required, lacks); i >= 0 {
		problems = append(problems, Problem{Incomplete, n, key.Required[i : i+1]})
	}
	return problems
}
