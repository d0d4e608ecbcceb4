package values

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/schema"
)

// movedKey is the finding for a key that belongs at another path.
func movedKey(p *lint.Pass, n *jsonc.Node, checkID string, path []string, remedy string) unknownKeyFinding {
	d := lint.Diagnostic{Consequence: display.Code(n.Name()) + " does nothing here", Remedy: remedy}
	key := p.Document.Catalog.Lookup(path...)
	isRestriction := isInRestriction(p, path) && n.Text != "false" && n.Span.Text() != "[]"
	if (isRestriction || holdsRestriction(p, n)) && key.WorksIn(p.Document.Layer) {
		d.Severity, d.Consequence = lint.Error, display.Code(n.Name())+" is not read here, so it restricts nothing"
	}
	if !key.WorksIn(p.Document.Layer) {
		d.Remedy += " (read only from " + layersInWords(key) + " settings)"
	} else if settings.Fits(n, key) {
		d.Fixes = relocation(p, n, path)
	}
	return unknownKeyFinding{checkID, d}
}

// relocation offers to rename or move a member. That is safe if it only adds rules that restrict.
func relocation(p *lint.Pass, n *jsonc.Node, path []string) []lint.Fix {
	name := path[len(path)-1]
	safe := isRestrictingRules(p.Document.Catalog.Lookup(path...)) && onlyRestricts(n) && lint.Squeeze(n.Name()) == name
	if slices.Equal(n.Parent.Path(), path[:len(path)-1]) && n.Parent.Get(name) == nil {
		return []lint.Fix{{Title: "Rename to " + name, Safe: safe, Edits: lint.Renaming(n, name)}}
	}
	edits := jsonc.Move(n, p.Root, path)
	if edits == nil {
		return nil
	}
	return []lint.Fix{{Title: "Move to " + strings.Join(path, "."), Safe: safe, Edits: func() []source.Edit { return edits }}}
}

func isRestrictingRules(key *schema.Key) bool { return key != nil && key.Rules != "" && key.Restricts }

// onlyRestricts reports whether a list of ask or deny rules is free of "!" exceptions, which loosen earlier rules.
func onlyRestricts(list *jsonc.Node) bool {
	return list.Is(jsonc.Array) && !slices.ContainsFunc(list.Children, func(rule *jsonc.Node) bool { return strings.Contains(rule.Text, "(!") })
}

// placeMeant returns the path at which Claude Code reads a key of n's name, or nil.
func placeMeant(p *lint.Pass, n *jsonc.Node, parent *schema.Key) []string {
	name, here := n.Name(), n.Parent.Path()
	if path := slices.Concat(here, strings.Split(name, ".")); strings.Contains(name, ".") && p.Document.Catalog.Lookup(path...) != nil {
		return path
	}
	if parent != nil && parent.Path != "permissions" && topLevelName(parent) != "sandbox" || slices.ContainsFunc(here, isIndex) {
		return nil
	}
	switch {
	case schema.LookupEvent(name) != nil:
		return []string{"hooks", name}
	case schema.LookupVariable(name) != nil:
		return []string{"env", name}
	}
	sections := [][]string{{"permissions"}, {}, {"sandbox"}, {"sandbox", "network"}, {"sandbox", "filesystem"}, {"worktree"}}
	if len(here) > 0 && here[0] == "sandbox" {
		sections = slices.Concat(sections[2:5], sections[:2])
	}
	// One plain word, such as "enabled", could mean anything.
	isSpecific := name != strings.ToLower(name) || slices.Contains([]string{"allow", "ask", "deny", "env", "hooks", "model", "network", "permissions", "sandbox"}, name)
	for _, section := range sections {
		if path := slices.Concat(section, []string{name}); isSpecific && p.Document.Catalog.Lookup(path...) != nil {
			if len(n.Elements()) > 0 && strings.HasSuffix(n.Children[0].Text, ")") && p.Document.Catalog.Lookup("permissions", name) != nil {
				return []string{"permissions", name}
			}
			return path
		}
	}
	return nil
}

func isIndex(name string) bool { return name != "" && name[0] >= '0' && name[0] <= '9' }
