package config

import (
	"slices"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/permission"
)

// An Expectation is one call under "expect".
type Expectation struct {
	Node *jsonc.Node
	Want permission.Decision
	Call permission.Call
	// Err is set if the text is no call.
	Err error
}

// Expectations returns the file's, strictest first.
func (c *File) Expectations() (all []Expectation) {
	for _, want := range []permission.Decision{permission.Denied, permission.Asked, permission.Allowed} {
		for _, n := range c.Tree.Root.Get("expect", string(want)).Elements() {
			if n.Kind == jsonc.String {
				call, err := permission.ParseCallOrCommand(n.Text)
				all = append(all, Expectation{n, want, call, err})
			}
		}
	}
	return all
}

// ProblemsIn lists where a top-level key breaks the schema, or is replaced by a later one.
func (c *File) ProblemsIn(key string) []Problem {
	if !c.Tree.Root.Is(jsonc.Object) {
		return nil
	}
	return slices.DeleteFunc(Validate(c.Tree.Root, anyChecks()), func(p Problem) bool {
		return !slices.ContainsFunc(c.Tree.Root.Children, func(n *jsonc.Node) bool { return n.Name() == key && n.Entry().Overlaps(p.Node.Span) })
	})
}
