package values

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/schema"
)

var misspeltKey = &lint.Check{
	ID:       "misspelt-key",
	Severity: lint.Warning,
	Kinds:    settings.AllKinds,
	Summary:  "A key differs from a known one in spelling or letter case.",
	Why:      "Claude Code passes over keys that it does not know without a word. The finding is an error if the key holds a restriction.",
	Bad:      lint.Example{Project: `{ "Permissions": { "deny": ["Read(.env)"] } }`},
	Good:     lint.Example{Project: `{ "permissions": { "deny": ["Read(.env)"] } }`},
	Run:      reportUnknownKeys,
}

var misplacedKey = &lint.Check{
	ID:       "misplaced-key",
	Severity: lint.Warning,
	Kinds:    settings.AllKinds,
	Summary:  "A known key is at the wrong level, or written with dots.",
	Why:      "Claude Code reads each key in one place only, and does not expand dotted names. The finding is an error if the key holds a restriction.",
	Bad:      lint.Example{Project: `{ "defaultMode": "plan" }`},
	Good:     lint.Example{Project: `{ "permissions": { "defaultMode": "plan" } }`},
	Run:      reportUnknownKeys,
}

var foreignKey = &lint.Check{
	ID:       "foreign-key",
	Severity: lint.Warning,
	Kinds:    settings.AllKinds,
	Summary:  "A key belongs to another file, a command-line flag or another product.",
	Why: "`mcpServers`, `allowedTools`, `ignorePatterns` and their like do nothing in a settings file, nor does `allowed-tools` in an agent " +
		"or `disabled` in an MCP server. The finding says what does the job.",
	Bad:  lint.Example{Project: `{ "ignorePatterns": [".env"] }`},
	Good: lint.Example{Project: `{ "permissions": { "deny": ["Read(.env)"] } }`},
	Run:  reportUnknownKeys,
}

var unknownKey = &lint.Check{
	ID:       "unknown-key",
	Severity: lint.Info,
	Kinds:    settings.AllKinds,
	Summary:  "A key is not one of Claude Code's, and resembles none.",
	Why: "It does nothing, unless it is newer than this version of settings-ls or another tool reads it. Keys that are evidently notes, " +
		"such as `\"//\"`, `\"_comment\"` or `\"description\"`, get no finding, nor do the extra fields of skills, agents, MCP files and plugins.",
	Bad:  lint.Example{Project: `{ "turboMode": true }`},
	Good: lint.Example{Project: `{ "//": "Ask before changing this file." }`},
	Run:  reportUnknownKeys,
}

// An unknownKeyFinding is the one finding about a key, and the ID of its check.
type unknownKeyFinding struct {
	checkID string
	lint.Diagnostic
}

func reportUnknownKeys(p *lint.Pass) {
	for _, finding := range lint.Memo(p, unknownKeysOf) {
		if finding.checkID == p.Check.ID {
			p.Report(finding.Diagnostic)
		}
	}
}

func unknownKeysOf(p *lint.Pass) []unknownKeyFinding {
	aroundStray := map[*jsonc.Node]bool{} // such a key has its finding already
	for _, fault := range p.Document.Faults {
		for n := fault.Node; n != nil && fault.Problem == settings.StrayHook; n = n.Parent {
			aroundStray[n] = true
		}
	}
	var findings []unknownKeyFinding
	for _, status := range ignoredBecause(p, settings.UnknownKey) {
		n := status.Node
		if settings.IsComment(n.Name()) || aroundStray[n] {
			continue
		}
		if finding := explainKey(p, n); finding.checkID != "" {
			finding.Span = n.Key.Span
			findings = append(findings, finding)
		}
	}
	return findings
}

func explainKey(p *lint.Pass, n *jsonc.Node) unknownKeyFinding {
	if since := p.Document.KeySince(n); since != "" {
		return laterKey(p, n, since)
	}
	parent, name := p.Document.KeyOf(n.Parent), n.Name()
	if parent != nil && topLevelName(parent) == "hooks" {
		if finding, ok := explainHookField(p, n, parent); ok {
			return finding
		}
	}
	if p.Document.Kind != settings.SettingsKind {
		return explainField(p, n, parent)
	}
	if path := placeMeant(p, n, parent); path != nil {
		remedy := "move it to " + display.Code(strings.Join(path, "."))
		if strings.Contains(name, ".") {
			remedy = "write one nested object for each part of the name"
		} else if len(path) == 1 {
			remedy = "move it to the top level"
		}
		return movedKey(p, n, "misplaced-key", path, remedy)
	}
	if foreign := schema.LookupForeignKey(name); foreign != nil && (parent == nil || parent.Path == "permissions" || foreign.Anywhere) {
		return explainForeignKey(p, n, foreign)
	}
	if strings.HasPrefix(name, "claudeCode.") || strings.HasPrefix(name, "claude-code.") {
		return explainForeignKey(p, n, &schema.ForeignKey{Advice: "it belongs in VS Code's own settings"})
	}
	if finding := misspelling(p, n, parent); finding.checkID != "" {
		return finding
	}
	return unexplainedKey(p, n)
}

// misspelling returns no finding unless the name resembles that of a key in its place.
func misspelling(p *lint.Pass, n *jsonc.Node, parent *schema.Key) unknownKeyFinding {
	name, siblings := n.Name(), p.Document.Catalog.Names
	if parent != nil {
		siblings = parent.ChildNames
	}
	if meant := lint.NameMeant(name, siblings()); meant != "" && !isOpposite(name, meant) && !isVariantOf(n, meant) {
		path := append(n.Parent.Path(), meant)
		finding := movedKey(p, n, "misspelt-key", path, "did you mean "+display.Code(meant)+"?")
		// A value that the similar key would not take may well be for another key: a newer one, or another tool's.
		if key := p.Document.Catalog.Lookup(path...); lint.Squeeze(name) != lint.Squeeze(meant) && !key.Takes(n.Kind.String()) {
			if !key.Restricts && (p.Document.Kind.Markdown || n.Is(jsonc.Object) && lint.TypoDistance(lint.Squeeze(name), lint.Squeeze(meant)) > 1) {
				return unknownKeyFinding{}
			}
			finding.Severity = lint.Info
		}
		return finding
	}
	return unknownKeyFinding{}
}

func unexplainedKey(p *lint.Pass, n *jsonc.Node) unknownKeyFinding {
	return unknownKeyFinding{"unknown-key", lint.Diagnostic{
		Consequence: "Claude Code " + p.Snapshot.Version + " does not know " + subject(n) + ", so it ignores it",
		Remedy:      "check the name, unless a newer release or another tool reads it",
	}}
}

// isVariantOf reports whether a text stands beside the similar key under a suffix, as description-en does beside description.
func isVariantOf(n *jsonc.Node, meant string) bool {
	suffix, extends := strings.CutPrefix(n.Name(), meant)
	return extends && strings.IndexAny(suffix, "-_") == 0 && n.Is(jsonc.String) && n.Parent.Get(meant) != nil
}

// isOpposite reports whether one of two similar names negates the other, as disallowedDomains does allowedDomains.
func isOpposite(name, other string) bool {
	negates := func(name string) bool {
		return slices.ContainsFunc([]string{"disable", "disallow", "unallow", "noallow", "notallow", "nonallow", "!"}, func(word string) bool { return strings.Contains(lint.Squeeze(name), word) })
	}
	return negates(name) != negates(other) && (strings.Contains(lint.Squeeze(name+other), "enable") || strings.Contains(lint.Squeeze(other), "allow"))
}

func explainForeignKey(p *lint.Pass, n *jsonc.Node, foreign *schema.ForeignKey) unknownKeyFinding {
	if foreign.Use != "" {
		return movedKey(p, n, "foreign-key", strings.Split(foreign.Use, "."), "use "+display.Code(foreign.Use))
	}
	d := lint.Diagnostic{Consequence: display.Code(n.Name()) + " does nothing here: " + foreign.Advice, Remedy: foreign.Remedy}
	if foreign.Protects && len(n.Children) > 0 {
		d.Severity = lint.Error
	} else if foreign.Harmless || foreign.OnAnyway && n.Text == "true" || n.Kind >= jsonc.Array && len(n.Children) == 0 || isDefinedAnyway(p, n) {
		d.Severity = lint.Info
	}
	var rules []string
	for _, pattern := range n.Elements() {
		if rule := "Read(" + pattern.Str() + ")"; foreign.Paths && !permission.Parse(rule, permission.Deny).Dead() {
			rules = append(rules, jsonc.Quote(rule))
		}
	}
	if len(rules) > 0 && len(rules) == len(n.Children) {
		if edits := denyingInstead(p, n, rules); edits != nil {
			d.Fixes = lint.UnsafeFix("Turn into deny rules", func() []source.Edit { return edits })
		}
	}
	return unknownKeyFinding{"foreign-key", d}
}

// isDefinedAnyway reports whether n lists only MCP servers that the project's .mcp.json has too.
func isDefinedAnyway(p *lint.Pass, n *jsonc.Node) bool {
	return n.Name() == settings.ServersKey && n.Is(jsonc.Object) && p.Document.Layer.InRepository() &&
		!slices.ContainsFunc(n.Members(), func(server *jsonc.Node) bool { return !slices.Contains(p.Snapshot.Servers(), server.Name()) })
}

// denyingInstead replaces the member n by deny rules.
func denyingInstead(p *lint.Pass, n *jsonc.Node, rules []string) []source.Edit {
	list := "[" + strings.Join(rules, ", ") + "]"
	switch permissions := p.Root.Get("permissions"); {
	case permissions == nil:
		return append(jsonc.Rename(n, "permissions"), jsonc.Replace(n, `{"deny": `+list+"}")...)
	case permissions == n.Parent && permissions.Get("deny") == nil:
		return append(jsonc.Rename(n, "deny"), jsonc.Replace(n, list)...)
	}
	if edits := jsonc.Append(p.Root, []string{"permissions", "deny"}, rules...); edits != nil {
		return append(edits, jsonc.Remove(n)...)
	}
	return nil
}

// explainHookField recognises a field of the group in a handler, the reverse, and the like.
func explainHookField(p *lint.Pass, n *jsonc.Node, parent *schema.Key) (unknownKeyFinding, bool) {
	name, handler := n.Name(), p.Document.Catalog.Lookup("hooks", "*", "0", "hooks", "0")
	found := func(checkID, consequence, remedy string) (unknownKeyFinding, bool) {
		return unknownKeyFinding{checkID, lint.Diagnostic{Consequence: consequence, Remedy: remedy}}, true
	}
	switch inGroup := parent.Path == groupPath; {
	case inGroup && name == "if", name == "name", name == "id": // the first is if-on-group's; the others are labels
		return unknownKeyFinding{}, true
	case name == "enabled" && n.Text == "false", name == "disabled" && n.Text == "true":
		return found("foreign-key", "hooks have no "+display.Code(name)+" switch, so this one still runs", "remove the hook, or set `disableAllHooks`")
	case inGroup && handler.Child(name) != nil:
		return found("misplaced-key", display.Code(name)+" does nothing beside `matcher`", "move it into the hook, beside `type`")
	case !inGroup && name == "matcher":
		return found("misplaced-key", "`matcher` is ignored beside `type`, so it filters nothing", "move it up, beside the `hooks` list")
	case !inGroup && handler.Child(name) != nil:
		return found("misplaced-key", display.Code(parent.TagValue)+" hooks have no "+display.Code(name)+", so it does nothing", "remove it")
	case name == "cwd", name == "workingDirectory", name == "env":
		return found("foreign-key", "hooks have no "+display.Code(name)+", so it does nothing", "start the command with `cd` or `NAME=value`")
	case name == "blocking" && n.Text == "true":
		return found("foreign-key", "hooks have no `blocking` switch", "to block, exit with 2")
	case slices.Contains([]string{"condition", "when", "filter"}, name):
		return found("foreign-key", display.Code(name)+" filters nothing, so the hook runs without it", "put a rule such as `Bash(git *)` in the hook's `if`")
	case inGroup && slices.Contains([]string{"match", "tool", "tools", "toolName", "pattern"}, name) && n.Parent.Get("matcher") == nil:
		return found("foreign-key", display.Code(name)+" filters nothing, so these hooks run every time", "use `matcher`")
	}
	return unknownKeyFinding{}, false
}
