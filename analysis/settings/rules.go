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
	kept := v.newValue(node)
	kept.Children = make([]*Value, 0, len(node.Children))
	v.Rules = slices.Grow(v.Rules, len(node.Children))
	// Lists can be long, so their rules and values are allocated together.
	rules, values := make([]Rule, len(node.Children)), make([]Value, len(node.Children))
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
			continue
		}
		values[i] = Value{Kind: jsonc.String, Text: element.Text, Document: v.Document, Node: element}
		kept.Children = append(kept.Children, &values[i])
	}
	return kept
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

// Rules returns the permission rules in force, lowest layer first and each file's in order.
func (s *Snapshot) Rules() []*Rule { return s.rules() }

// Policy returns what decides tool calls.
func (s *Snapshot) Policy() *permission.Policy { return s.policy() }

func (s *Snapshot) collectRules() []*Rule {
	var rules []*Rule
	for _, d := range s.loaded {
		rules = s.appendRules(rules, d)
	}
	return rules
}

func (s *Snapshot) appendRules(rules []*Rule, d *Document) []*Rule {
	rules = slices.Grow(rules, len(d.Rules))
	var list *jsonc.Node
	inForce := false
	for _, rule := range d.Rules {
		if rule.Node.Parent != list {
			list = rule.Node.Parent
			inForce = s.StatusOf(list).InForce()
		}
		if inForce && !rule.Skipped() {
			rules = append(rules, rule)
		}
	}
	return rules
}

func (s *Snapshot) newPolicy() *permission.Policy {
	policy := &permission.Policy{
		Rules: make([]*permission.Rule, len(s.Rules())),
		OS:    s.OS, Dir: s.OS.FromDisk(s.Dir), Home: s.OS.FromDisk(s.Home), ConfigDir: s.OS.FromDisk(s.UserDir()), FlagFile: s.OS.FromDisk(s.FlagFile),
		FS: s.FS, Foreign: s.Foreign(), Mode: s.Mode,
		SkillFields:        s.skillFields,
		Version:            s.Version,
		AdditionalDirs:     s.Lookup("permissions", "additionalDirectories").Strings(),
		PlanWithoutAuto:    s.Lookup("useAutoModeDuringPlan").IsFalse() || s.modeBlock(permission.ModeAuto) != nil,
		ClassifiesAllShell: s.Lookup("autoMode", "classifyAllShell").IsTrue(),
		Sandbox:            sandboxOf(s.Sandbox()),
	}
	for i, rule := range s.Rules() {
		policy.Rules[i] = &rule.Rule
	}
	return policy
}

// Sandbox returns the merged settings of the sandbox, or nil where none can run: on Windows.
func (s *Snapshot) Sandbox() *Value {
	if s.OS == target.Windows {
		return nil
	}
	return s.Lookup("sandbox")
}

// UnmetSandbox returns those settings if they switch the sandbox on for Windows, and otherwise nil (windows/sandbox-start).
func (s *Snapshot) UnmetSandbox() *Value {
	sandbox := s.Lookup("sandbox")
	platforms := sandbox.Get("enabledPlatforms")
	if s.OS != target.Windows || !sandbox.Get("enabled").IsTrue() || platforms != nil && platforms.Kind == jsonc.Array && !slices.Contains(platforms.Strings(), "windows") {
		return nil
	}
	return sandbox
}

func sandboxOf(settings *Value) permission.Sandbox {
	if !settings.Get("enabled").IsTrue() {
		return permission.Sandbox{}
	}
	approves := settings.Get("autoAllowBashIfSandboxed")
	sandbox := permission.Sandbox{Enabled: true, Approves: approves.IsTrue(), MayApprove: !approves.IsFalse(), Strict: settings.Get("allowUnsandboxedCommands").IsFalse()}
	for _, command := range settings.Get("excludedCommands").Strings() {
		sandbox.Excluded = append(sandbox.Excluded, permission.Parse("Bash("+command+")", permission.Allow))
	}
	return sandbox
}
