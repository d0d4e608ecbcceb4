package values

import (
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/schema"
)

// restricts reports whether a value is, holds or is part of something that is meant to stop Claude.
func restricts(p *lint.Pass, n *jsonc.Node) bool {
	if n.Kind <= jsonc.Null || n.Text == "false" || n.Span.Text() == "[]" {
		return false
	}
	return isInRestriction(p, n.Path()) || holdsRestriction(p, n)
}

func holdsRestriction(p *lint.Pass, n *jsonc.Node) bool {
	return slices.ContainsFunc(n.Members(), func(member *jsonc.Node) bool { return restricts(p, member) })
}

// isInRestriction reports whether a path leads to or through a key that restricts.
func isInRestriction(p *lint.Pass, path []string) bool {
	var key *schema.Key
	for i, name := range path {
		if key = key.Child(name); i == 0 {
			key = p.Document.Catalog.Lookup(name)
		}
		if known := key != nil && key.Name == name; known && key.Restricts || !known && soundsRestrictive(p, name) {
			return true
		}
	}
	return false
}

// soundsRestrictive guesses what the author meant by a name that is no key where it stands.
func soundsRestrictive(p *lint.Pass, name string) bool {
	if event := schema.LookupEvent(name); event != nil {
		return event.Guard
	}
	if key := p.Document.Catalog.Lookup("permissions", name); key != nil {
		return key.Restricts
	}
	return strings.HasSuffix(name, "_deny") ||
		slices.ContainsFunc([]string{"deny", "denied", "block", "strict", "allowManaged"}, func(start string) bool { return strings.HasPrefix(name, start) })
}
