package permission

import "strings"

const mcpPrefix = "mcp__"

// MCP returns the server and tool that the pattern names, as written; either
// may hold wildcards. The server is empty unless this is a rule for MCP.
func (p *Pattern) MCP() (server, tool string) {
	if rest, ok := strings.CutPrefix(p.Name, mcpPrefix); ok {
		server, tool, _ = strings.Cut(rest, "__")
	}
	return server, tool
}

// ServerName returns the name of an MCP server as it is spelt in the names of its tools.
func ServerName(configured string) string {
	return strings.Map(func(c rune) rune {
		if isNameChar(c) {
			return c
		}
		return '_'
	}, configured)
}

// compileOtherTool handles names that are not built in: MCP tools, wildcards and mistakes.
func (p *Pattern) compileOtherTool(whole bool, list List) Problem {
	wild := strings.Contains(p.Name, "*")
	server, tool := p.MCP()
	if strings.HasPrefix(p.Name, mcpPrefix) {
		odd := strings.ContainsFunc(p.Name, func(c rune) bool { return !isNameChar(c) && c != '*' })
		if odd || server == "" || tool == "" && p.Name != mcpPrefix+server {
			return BadMCPName
		}
		if tool == "" && !wild {
			p.glob += "__*"
		}
	} else if !wild && !strings.Contains(p.Name, "_") {
		return UnknownTool
	}
	if whole {
		return NoProblem
	}
	name, value := cutParameter(p.Specifier)
	if wild || list == Allow || name == "" || value == "" {
		return SpecifierIgnored
	}
	p.Kind, p.Param, p.value = Parameter, name, glob(value)
	return NoProblem
}

// compileName handles the specifier of Agent, Skill and Workflow.
func (p *Pattern) compileName(list List) Problem {
	p.Kind = Named
	name, tail := p.Specifier, glob("")
	if p.Tool == "Skill" {
		name = strings.TrimPrefix(name, "/")
		// Both forms are plain prefixes: "ship *" matches ship-prod (skill/Skill(ship *)/deny).
		if strings.HasSuffix(name, " *") || strings.HasSuffix(name, ":*") {
			name, tail = name[:len(name)-2], "*"
		}
	}
	p.glob = literal(name) + tail
	switch {
	case list == Ask && p.Tool != "Workflow":
		return NameInAsk
	case strings.ContainsAny(name, "*,"), p.Tool == "Skill" && strings.Contains(name, " "):
		return BadName
	}
	return NoProblem
}
