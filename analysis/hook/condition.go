package hook

import (
	"strings"

	"settings-ls/analysis/permission"
	"settings-ls/analysis/target"
	"settings-ls/schema"
)

// A Condition is a handler's "if". It is written like a permission rule, but
// names exactly one tool: Edit(*.ts) misses Write (hook/if/write-top).
type Condition struct {
	// Tool is the only tool whose calls can satisfy it.
	Tool string
	Flaw Flaw
	// Meant is the condition that the author probably wanted, if there is a Flaw.
	Meant string
	// ExactCommand is set if it holds for one command line only, with no further argument.
	ExactCommand bool
	// Path is the file pattern, for a file tool.
	Path string
}

// ParseCondition reads a non-empty "if" of a tool event.
func ParseCondition(text string) Condition {
	if trimmed := strings.TrimSpace(text); trimmed != text && trimmed != "" {
		return Condition{Flaw: NotOneRule, Meant: trimmed}
	}
	rule := permission.Parse(text, permission.Deny)
	c := Condition{Tool: rule.Tool}
	tool := schema.LookupTool(rule.Name)
	server, mcpTool := rule.MCP()
	right := ""
	if tool == nil {
		right = inRightCase(rule.Name, Candidates(schema.LookupEvent("PreToolUse")))
	}
	switch {
	case right != "":
		c.Flaw, c.Meant = WrongCase, right+text[len(rule.Name):]
	case strings.Trim(rule.Name, nameCharacters+"*.") != "", rule.Problem == permission.Unclosed,
		rule.Problem == permission.TextAfterClose, joinsRules(rule.Specifier):
		c.Flaw = NotOneRule
	case !isName(rule.Name), server != "" && mcpTool == "":
		c.Flaw = InexactTool
	case tool == nil && server == "":
		c.Flaw = UnknownName
	case tool != nil && tool.Retired():
		c.Flaw = RetiredTool
	case rule.Specifier == "" || rule.Specifier == "*":
	case tool == nil, tool.Specifier == "name", tool.Specifier == "domain":
		c.Flaw = IgnoredFilter // hook/if/agent, hook/if/web
	case tool.Specifier == "command":
		c.ExactCommand = !strings.Contains(rule.Specifier, "*")
		if rule.Dead() || rule.Doubtful() || spansCommands(rule.Specifier) {
			c.Flaw = DeadCommand
		}
	case tool.Specifier == "path", tool.PathRule != "":
		if c.Path = rule.Specifier; deadPath(text[len(rule.Name):]) {
			c.Flaw = DeadPath
		}
	}
	return c
}

// Holds reports whether a call satisfies an "if". decided is false if that cannot be told.
func Holds(text string, policy *permission.Policy, call permission.Call) (holds, decided bool) {
	if text == "" {
		return true, true
	}
	c, specifier := ParseCondition(text), permission.Parse(text, permission.Deny).Specifier
	switch {
	case c.Tool != call.Tool, c.Flaw == NotOneRule && !strings.HasSuffix(text, ")"):
		return false, true
	case specifier == "" || specifier == "*":
		return c.Flaw == NoFlaw, true
	case call.Tool == "Bash":
		return permission.CommandPasses(specifier, call.Subject())
	case call.Tool == "PowerShell":
		return permission.CmdletPasses(specifier, call.Subject())
	case c.Flaw != NoFlaw && (c.Flaw != DeadPath || policy.OS != target.Windows || specifier[0] != '*'):
		return false, true
	case c.Path != "" && call.Tool != "Glob" && call.Tool != "Grep" && call.Subject() != "":
		return policy.PathPasses(c.Path, call.Subject()), true
	}
	return false, false
}

// joinsRules recognises Bash(a) || Bash(b), which is one rule for "a) || Bash(b".
func joinsRules(specifier string) bool {
	before, after, found := strings.Cut(specifier, ")")
	return found && !strings.Contains(before, "(") && strings.Contains(after, "(")
}

// spansCommands reports whether a pattern has an operator or is a regular expression.
// A condition sees one simple command at a time, without its redirections (hook/if/operators).
func spansCommands(pattern string) bool {
	return strings.HasPrefix(pattern, "^") || strings.ContainsAny(pattern, "|&>") && !strings.ContainsAny(pattern, `"'`)
}

func deadPath(parenthesized string) bool {
	rule := permission.Parse("Edit"+parenthesized, permission.Deny)
	if rule.Dead() {
		rule = rule.On(target.Windows)
	}
	return rule.Dead() || rule.Doubtful() || rule.Exception || strings.ContainsAny(rule.Specifier, "|,") || strings.HasPrefix(rule.Specifier, `.*\.`)
}
