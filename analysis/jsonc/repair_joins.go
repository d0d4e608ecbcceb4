package jsonc

import (
	"slices"
	"strings"

	"settings-ls/analysis/lazy"
)

// What stood between two containers may be lost or commented out. A repair would
// then join them for good, and so put the rules of "deny" under "allow".

var (
	// keyName matches what is more likely a key of the settings than an entry of a list.
	keyName         = lazy.Compile(`^(allow|ask|(\w+_)?deny|hooks|[a-z]+([A-Z][a-z]*)+)$`)
	ruleName        = lazy.Compile(`^([A-Z]|mcp__)`)
	stringOrBracket = lazy.Compile(`"(\\.|[^"\\\n])*"?|[\[\]{}]`)
)

// doubtJoins doubts the faults of each container that looks like two.
func (t *Tree) doubtJoins() {
	joined, misread := map[*Node]bool{}, map[int]bool{}
	for n := range t.Root.Walk() {
		if n.Kind == Array && lostMoreThanItsEnd(n) {
			misread[n.Span.Start] = true
		}
		if n.Kind == Array && holdsKey(n) || n.Kind == Object && n.Parent.Is(Array) && len(n.Members()) < len(n.Children) {
			joined[n] = true
		}
	}
	for i, f := range t.Faults {
		if f.Cause == Comment || f.InDoubt() {
			continue
		}
		// A missing comma is marked on the last character of the entry before it.
		container := t.Root.At(f.Span.End)
		if container != nil && (container.Kind < Array || container.Span.End == f.Span.End) {
			container = container.Parent
		}
		if joined[container] && (f.Cause == MissingComma || container.Kind == Array) || f.Cause == UnclosedBracket && misread[f.Span.Start] {
			t.Faults[i].Doubt = f.Span
		}
	}
}

// holdsKey reports whether a string of a list reads as a key: by its name, or as it stands among containers.
func holdsKey(list *Node) bool {
	nests := slices.ContainsFunc(list.Children, func(n *Node) bool { return n.Kind >= Array })
	return slices.ContainsFunc(list.Children, func(n *Node) bool { return n.Kind == String && (nests || keyName.In(n.Text)) })
}

// lostMoreThanItsEnd reports whether closing a list would make a key of a rule, or an entry of another list.
func lostMoreThanItsEnd(list *Node) bool {
	if list.Key == nil {
		return list.Parent != nil // no setting is a list of lists
	}
	if len(list.Children) > 0 && list.Children[0].Kind >= Array {
		return list.Children[0].Kind == Array
	}
	next := list.Parent.Children[list.Index()+1:]
	return len(next) > 0 && ruleName.In(next[0].Name())
}

// hidesBoundary reports whether the comments between two tokens close a container, or leave one open.
func hidesBoundary(gap string) bool {
	if !strings.ContainsAny(gap, "[]{}") {
		return false
	}
	depth := 0
	for _, token := range stringOrBracket().FindAllString(gap, -1) {
		switch token {
		case "[", "{":
			depth++
		case "]", "}":
			if depth--; depth < 0 {
				return true
			}
		}
	}
	return depth > 0
}
