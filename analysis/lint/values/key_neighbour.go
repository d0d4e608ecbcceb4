package values

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

// foreignFields are the fields that people carry over from another kind of file or another product.
// Each is written as Squeeze leaves it, with "=value" if only that value misleads.
var foreignFields = [...]struct {
	place, names, lost, remedy string
	severity                   lint.Severity
}{
	{"agent", "allowedtools", "the agent gets every tool", "use `tools`", lint.Error},
	{"agent", "deniedtools denytools blockedtools forbiddentools excludedtools", "the agent keeps these tools", "use `disallowedTools`", lint.Error},
	{"agent", "permissions", "its rules do not apply", "use `tools` and `disallowedTools`, or a `PreToolUse` hook", lint.Warning},
	{"skill", "tools allowtools", "it grants and limits nothing", "`allowed-tools` approves calls, and `disallowed-tools` denies them", lint.Warning},
	{"skill", "deniedtools denytools blockedtools forbiddentools excludedtools", "these tools stay available", "use `disallowed-tools`", lint.Error},
	{"skill", "permissionmode maxturns", "it does nothing", "set it in an agent, and name that in `agent` with `context: fork`", lint.Warning},
	{"skill", "mcpservers", "the skill has the session's servers", "to give it others, set them in an agent, and name that in `agent` with `context: fork`", lint.Info},
	{"server", "disabled=true enabled=false", "the server still starts", "list it in `disabledMcpjsonServers`, or remove it", lint.Warning},
	{"server", "cwd workingdirectory", "the server starts in the session's folder", "change folder in the command", lint.Warning},
	{"server", "environment envfile", "the server does not get these variables", "use `env`", lint.Warning},
	{"server", "autoapprove alwaysallow", "these tools still prompt", "allow `mcp__SERVER__TOOL` in `permissions`", lint.Info},
	{"server", "disabledtools excludetools", "these tools stay available", "deny `mcp__SERVER__TOOL` in `permissions`", lint.Error},
}

// placeOf names what a neighbour's field is part of, as foreignFields does.
func placeOf(d *settings.Document, parent *schema.Key) string {
	switch {
	case parent != nil && topLevelName(parent) == "mcpServers":
		return "server"
	case parent == nil && d.Catalog == schema.Skill:
		return "skill"
	case parent == nil:
		return d.Kind.Name
	}
	return ""
}

// namesATool tells a list of Claude Code's tools from one that another product reads in the same file.
func namesATool(list *jsonc.Node) bool {
	words := strings.FieldsFunc(list.Span.Text(), func(c rune) bool { return strings.ContainsRune(" ,([]\"'\r\n", c) })
	return slices.ContainsFunc(words, func(word string) bool { return schema.LookupTool(word) != nil || strings.HasPrefix(word, "mcp__") })
}

// explainField is explainKey for a neighbour. These files often carry fields for other tools, which get no finding.
func explainField(p *lint.Pass, n *jsonc.Node, parent *schema.Key) unknownKeyFinding {
	name, place := lint.Squeeze(n.Name()), placeOf(p.Document, parent)
	for _, field := range foreignFields {
		if field.place != place || !lint.IsOneOf(name, field.names) && !lint.IsOneOf(name+"="+n.Text, field.names) {
			continue
		}
		d := lint.Diagnostic{Severity: field.severity, Consequence: "Claude Code ignores " + display.Code(n.Name()) + " here, so " + field.lost, Remedy: field.remedy}
		isEmpty := n.Kind == jsonc.Null || n.Kind >= jsonc.Array && len(n.Children) == 0
		if hasBoth := strings.HasSuffix(name, "tools") && n.Parent.Get("tools") != nil && n.Parent.Get("allowed-tools") != nil; isEmpty || hasBoth || n.Text == "." || name == "tools" && !namesATool(n) {
			d.Severity, d.Consequence = lint.Info, display.Code(n.Name())+" does nothing here"
		}
		return unknownKeyFinding{"foreign-key", d}
	}
	finding := misspelling(p, n, parent)
	if finding.checkID == "" && parent != nil && topLevelName(parent) == "hooks" {
		return unexplainedKey(p, n)
	}
	if meant := p.Document.Catalog.Lookup(lint.NameMeant(n.Name(), p.Document.Catalog.Names())); parent == nil && meant != nil && n.Is(jsonc.Bool) && n.Value() == meant.Default {
		finding.Severity = lint.Hint // it holds anyway
	}
	return finding
}
