package schema

import (
	_ "embed"
	"sync"
)

// A Tool is a name that permission rules and hook matchers can refer to.
type Tool struct {
	Name        string
	Description string
	// Aliases are older names that Claude Code translates to Name.
	Aliases []string
	// Successor is set on a retired tool, whose name now matches nothing.
	Successor string
	// Legacy marks a name that Claude Code still accepts but that is not worth suggesting.
	Legacy bool
	// Specifier is what a rule for this tool holds in parentheses:
	// "command", "path", "domain", "name", or "" for nothing.
	Specifier string
	// PathRule names the tool whose path rules govern this one, if it is another.
	PathRule string
	// Input is the main parameter, which a Tool(parameter:value) rule cannot match.
	Input string
	// Parameters are the other inputs; nil if they are not listed.
	Parameters []string
	// Prompts reports whether a call can need approval when no rule matches it.
	Prompts bool
}

//go:embed tools.json
var toolsJSON string

var loadTools = sync.OnceValues(func() ([]*Tool, map[string]*Tool) {
	tools := *decode(toolsJSON, new([]*Tool))
	byName := make(map[string]*Tool, len(tools))
	for _, tool := range tools {
		byName[tool.Name] = tool
		for _, alias := range tool.Aliases {
			byName[alias] = tool
		}
	}
	return tools, byName
})

// Tools returns the built-in tools, followed by the retired ones. Callers must not change them.
func Tools() []*Tool {
	tools, _ := loadTools()
	return tools
}

// LookupTool returns the current or retired tool with this name or alias, or nil.
func LookupTool(name string) *Tool {
	_, byName := loadTools()
	return byName[name]
}

// Retired reports whether Claude Code no longer has the tool.
func (t *Tool) Retired() bool { return t.Successor != "" }
