package settings

import (
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/permission"
	"settings-ls/schema"
)

// A ToolSet is the tools of an agent. The zero value has them all.
type ToolSet struct {
	// Only counts if Limited is set. Its entries, and those of Without, are as written.
	Only, Without []string
	Limited       bool
}

var readOnlyAgent = ToolSet{Without: []string{"Agent", "Edit", "Write", "NotebookEdit"}}

// BuiltInAgents have no file, unless one takes their name.
var BuiltInAgents = map[string]ToolSet{"general-purpose": {}, "Explore": readOnlyAgent, "Plan": readOnlyAgent}

// Tools returns what an agent's file leaves it. A field that is there but is no list leaves nothing (agent-tools/null).
func (d *Document) Tools() ToolSet {
	texts := func(list *jsonc.Node) (entries []string) {
		for _, entry := range list.Elements() {
			entries = append(entries, entry.Str())
		}
		return entries
	}
	only := d.Root().Get("tools")
	set := ToolSet{Only: texts(only), Without: texts(d.Root().Get("disallowedTools"))}
	set.Limited = only != nil && !slices.Contains(set.Only, "*")
	if d.Lookup("memory") != nil {
		set.Only = append(set.Only, "Read", "Edit", "Write") // agent-tools/memory
	}
	return set
}

// Has reports whether a tool is in the set. Of wildcards, only those for MCP count (agent-tools/glob).
func (t ToolSet) Has(tool string) bool {
	names := func(entry string) bool {
		name := ToolOf(entry)
		server, isMCP := strings.CutPrefix(strings.TrimSuffix(name, "__*"), "mcp__")
		return name == tool || isMCP && !strings.Contains(server, "__") && strings.HasPrefix(tool, "mcp__"+server+"__")
	}
	lacks := slices.ContainsFunc(t.Without, names) || strings.HasPrefix(tool, "mcp__") && slices.Contains(t.Without, "mcp__*")
	return !lacks && (!t.Limited || slices.ContainsFunc(t.Only, names))
}

// ToolOf returns the whole tool, or the MCP server, that an entry of an agent's list stands for.
func ToolOf(entry string) string {
	name, _, _ := strings.Cut(entry, "(")
	if tool := schema.LookupTool(name); tool != nil {
		return tool.Name
	}
	return name
}

// ModeInside returns the mode in a subagent, whose file may be nil. The
// file's counts only in a session whose own mode is default or dontAsk (agent-mode/).
func (s *Snapshot) ModeInside(agent *Document, sessionMode string) string {
	if agent == nil || sessionMode != permission.ModeDefault && sessionMode != permission.ModeDontAsk {
		return sessionMode
	}
	mode := agent.Lookup("permissionMode")
	if mode == nil || !s.Using(agent).StatusOf(mode.Node).InForce() || mode.Text == permission.ModeBypass || s.modeBlock(mode.Text) != nil {
		return sessionMode
	}
	return mode.Text
}
