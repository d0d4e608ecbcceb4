package settings

import (
	"slices"

	"settings-ls/analysis/jsonc"
	"settings-ls/schema"
)

// Holding returns what is written at the keys that hold one of these things,
// valid or not, in the order of the text. It does not look inside hooks.
func (d *Document) Holding(holdings ...schema.Holding) []*jsonc.Node {
	return holders(d.Root(), (*jsonc.Node).Name, d.Catalog, holdings)
}

// ValuesHolding is Holding for the values that are valid and that the layer may set.
func (d *Document) ValuesHolding(holdings ...schema.Holding) []*Value {
	return holders(d.settings, (*Value).name, d.Catalog, holdings)
}

// Holding returns the merged values of the keys that hold one of these things.
func (s *Snapshot) Holding(holdings ...schema.Holding) []*Value {
	return holders(s.Merged, (*Value).name, s.Catalog, holdings)
}

func (v *Value) name() string { return v.Name }

type tree[T any] interface {
	Members() []T
	Elements() []T
	Get(names ...string) T
	Str() string
}

func holders[T tree[T]](root T, nameOf func(T) string, catalog *schema.Catalog, holdings []schema.Holding) (found []T) {
	var visit func(T, *schema.Key)
	visit = func(value T, key *schema.Key) {
		switch {
		case !key.Contains(holdings...):
		case slices.Contains(holdings, key.Holds):
			found = append(found, value)
		default:
			key = variantOf(key, value)
			for _, member := range value.Members() {
				visit(member, memberKey(key, nameOf(member)))
			}
			for _, element := range value.Elements() {
				visit(element, key.Items)
			}
		}
	}
	for _, member := range root.Members() {
		visit(member, catalog.Lookup(nameOf(member)))
	}
	return found
}

// Variables returns the environment variables that are written in the file, valid or not.
func (d *Document) Variables() []*jsonc.Node { return d.variables }

func variablesIn(d *Document) (variables []*jsonc.Node) {
	for _, section := range d.Holding(schema.HoldsVariables) {
		variables = append(variables, section.Members()...)
	}
	return variables
}

// sessionVariables is the key whose variables the session itself gets.
const sessionVariables = "env"

// Variable returns the value that this file validly gives a variable of the session, or nil.
func (d *Document) Variable(name string) *Value { return d.Lookup(sessionVariables, name) }

// Variable returns the merged value of a variable of the session, or nil.
func (s *Snapshot) Variable(name string) *Value { return s.Lookup(sessionVariables, name) }

// Variables returns the merged variables of the session.
func (s *Snapshot) Variables() []*Value { return s.Lookup(sessionVariables).Members() }
