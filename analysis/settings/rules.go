package settings

import (
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/parallel"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/target"
	"settings-ls/schema"
)

// patternLists holds what each entry of a document's lists is parsed to, whatever the target.
type patternLists [permission.Deny + 1][]*permission.Pattern

// ruleLists gives the meaning of a key's Rules.
var ruleLists = map[string]permission.List{"allow": permission.Allow, "ask": permission.Ask, "deny": permission.Deny}

// IsRuleIn reports whether n, valid or not, is an entry of a list of rules of this sort.
func (d *Document) IsRuleIn(n *jsonc.Node, list permission.List) bool {
	key := d.KeyOf(n.Parent)
	return n.Parent.Is(jsonc.Array) && key != nil && key.Rules != "" && ruleLists[key.Rules] == list &&
		d.Root().Get(n.Parent.Path()...) == n.Parent // not in a list that a duplicate replaces
}

// ruleValues parses a list of rules, and returns those that Claude Code does not skip.
func (v *validator) ruleValues(node *jsonc.Node, key *schema.Key, list permission.List) *Value {
	v.Rules = slices.Grow(v.Rules, len(node.Children))
	rules := make([]Rule, len(node.Children)) // lists can be long, so their rules are allocated together
	anchor := v.origin.target.OS.FromDisk(v.origin.anchor)
	v.patterns[list] = v.parseRules(node.Children, list)
	for i, element := range node.Children {
		if element.Kind != jsonc.String {
			v.value(element, key.Items) // records the fault
			continue
		}
		pattern := v.patterns[list][i]
		if v.Kind == SettingsKind {
			pattern = pattern.In(v.origin.target.Version, list)
		}
		pattern = pattern.On(v.origin.target.OS)
		rules[i] = Rule{permission.Rule{Pattern: pattern, List: list, Span: element.Span, Anchor: anchor, Managed: v.Layer == Managed, OfSkill: v.Kind != nil && v.Kind.Markdown}, element, v.Document}
		v.Rules = append(v.Rules, &rules[i])
		if pattern.Skipped() {
			v.ignored.add(Status{Reason: Invalid, Node: element})
		}
	}
	return v.newValue(node).withLater(func() []*Value { return valuesOf(rules) })
}

// valuesOf leaves out skipped rules, and the gaps of entries that are no strings.
func valuesOf(rules []Rule) []*Value {
	values := make([]*Value, 0, len(rules))
	for _, rule := range rules {
		if rule.Pattern != nil && !rule.Skipped() {
			values = append(values, &Value{Kind: jsonc.String, Text: rule.Node.Text, Document: rule.Document, Node: rule.Node})
		}
	}
	return values
}

// parseRules reuses the patterns before and after the part of a list that was edited.
func (v *validator) parseRules(entries []*jsonc.Node, list permission.List) []*permission.Pattern {
	patterns, earlier := make([]*permission.Pattern, len(entries)), v.earlier[list]
	start, end, shift := 0, len(entries), len(earlier)-len(entries)
	for ; start < min(end, len(earlier)) && earlier[start].Text == entries[start].Text; start++ {
		patterns[start] = earlier[start]
	}
	for ; end > start && end+shift > 0 && earlier[end-1+shift].Text == entries[end-1].Text; end-- {
		patterns[end-1] = earlier[end-1+shift]
	}
	copy(patterns[start:], parallel.Map(entries[start:end], parallel.ForRules(end-start), func(entry *jsonc.Node) *permission.Pattern {
		return permission.Parse(strings.Clone(v.expanded(entry.Text)), list) // a pattern outlives its file's text
	}))
	return patterns
}

// expanded replaces the folder variables, which only a neighbour's rules for Bash may use.
func (v *validator) expanded(rule string) string {
	if v.Kind == nil || !v.Kind.Markdown || !strings.HasPrefix(rule, "Bash(") {
		return rule
	}
	return v.WithFolders(rule, v.origin.anchor)
}

// WithFolders expands the folder variables in a rule or embedded command of a skill, for a session that starts in dir.
func (d *Document) WithFolders(text, dir string) string {
	folders := map[string]string{ProjectDirVariable: dir, PluginRootVariable: d.Plugin.Root}
	if d.Kind == SkillKind {
		folders["CLAUDE_SKILL_DIR"] = target.Disk.Dir(d.Path)
	}
	for name, folder := range folders {
		if folder != "" {
			text = strings.ReplaceAll(text, "${"+name+"}", d.origin.target.OS.FromDisk(folder))
		}
	}
	return text
}
