package permission

import (
	"strings"

	"settings-ls/schema"
)

// Describe says what a rule matches, as a noun phrase such as "the command make
// lint, with no further arguments". It passes the rule's own text through quote.
func (p *Policy) Describe(rule *Rule, quote func(string) string) string {
	if rule.Dead() {
		return "nothing"
	}
	parameter := quote(rule.Tool) + " calls whose " + quote(rule.Param) + " " + describeGlob(rule.value, "is set", quote)
	switch rule.Kind {
	case Command:
		if rule.Param != "" {
			return describeCommand(rule, quote) + ", and " + parameter
		}
		return describeCommand(rule, quote)
	case Path:
		return p.describePath(rule, quote)
	case Domain:
		return describeDomain(rule, quote)
	case Named:
		noun := map[string]string{"Agent": "subagents whose type ", "Skill": "skills whose name ", "Workflow": "saved workflows whose name "}[rule.Tool]
		return noun + describeGlob(rule.glob, "is anything", quote)
	case Parameter:
		return parameter
	}
	return describeWholeTool(rule, quote)
}

// describeGlob returns a predicate, such as "starts with a". anything is the one for a lone wildcard.
func describeGlob(g glob, anything string, quote func(string) string) string {
	inner := glob(strings.Trim(string(g), "*"))
	opens, trails := strings.HasPrefix(string(g), "*"), strings.HasSuffix(string(g), "*")
	switch {
	case inner == "":
		return anything
	case !inner.isLiteral():
		return "fits " + quote(g.fill("*")) + ", where " + quote("*") + " stands for any text"
	case opens && trails:
		return "contains " + quote(inner.fill(""))
	case opens:
		return "ends in " + quote(inner.fill(""))
	case trails:
		return "starts with " + quote(inner.fill(""))
	}
	return "is " + quote(inner.fill(""))
}

func describeCommand(rule *Rule, quote func(string) string) string {
	switch {
	case rule.Form == Exact:
		return "the command " + quote(rule.Specifier) + ", with no further arguments"
	case rule.optionalTail():
		return "the command " + quote(rule.fixed().fill("")) + ", alone or with any arguments"
	}
	return "any command that " + describeGlob(rule.glob, "runs a program", quote)
}

func describeDomain(rule *Rule, quote func(string) string) string {
	host := strings.TrimPrefix(rule.Specifier, domainPrefix)
	parent, isSubdomains := strings.CutPrefix(host, "*.")
	switch {
	case host == "*":
		return "pages on any host"
	case strings.Contains(parent, "*"):
		return "pages on hosts that fit " + quote(host) + ", where only a leading " + quote("*.") + " can span dots"
	case isSubdomains:
		return "pages on any subdomain of " + quote(parent) + ", but not on that host itself"
	}
	return "pages on " + quote(host) + ", but not on its subdomains"
}

func (p *Policy) describePath(rule *Rule, quote func(string) string) string {
	where := quote(p.ResolvedPath(rule))
	switch {
	case rule.Exception:
		return "files at " + where + ", which it exempts from the unprefixed " + rule.Tool + " rules above it in this list"
	case rule.Tool == "Cd":
		return "moving the session to " + quote(rule.Specifier) + " with " + quote("/cd")
	case rule.Root == WorkingRoot && rule.List != Allow && len(p.AdditionalDirs) > 0:
		where += " and the same in each additional directory"
	}
	var reach string
	switch {
	case rule.List == Ask:
		reach = "with the file tools, but not with shell commands"
	case rule.Tool == "Read" && rule.List == Deny:
		reach = "with the file tools, which cannot change them either, or with a shell command that names them"
	case rule.Tool == "Read":
		reach = "with the file tools or a read-only shell command"
	case rule.List == Deny:
		reach = "with the file tools, a redirection or a shell command such as " + quote("rm")
	default:
		reach = "with the file tools or a redirection, and reading them"
	}
	return strings.ToLower(rule.Tool) + "ing files at " + where + ", in any letter case, " + reach
}

func describeWholeTool(rule *Rule, quote func(string) string) string {
	server, tool := rule.MCP()
	switch {
	case server != "" && !strings.Contains(server, "*") && (tool == "" || tool == "*"):
		return "every tool of the MCP server " + quote(server)
	case server != "" && rule.glob.isLiteral():
		return "the tool " + quote(tool) + " of the MCP server " + quote(server)
	case schema.LookupTool(rule.Tool) == nil:
		return "every call of a tool whose name " + describeGlob(rule.glob, "is anything", quote)
	case rule.List == Allow && rule.staysInWorkingDirs():
		return "every " + quote(rule.Tool) + " call in a working directory"
	case rule.Tool == "Read" && rule.List == Deny:
		return "every " + quote("Read") + ", " + quote("Edit") + " and " + quote("Write") + " call, but no shell command"
	case rule.Tool == "Read" || isEditor(rule.Tool):
		return "every " + quote(rule.Tool) + " call, but no other file tool and no shell command"
	}
	return "every " + quote(rule.Tool) + " call"
}
