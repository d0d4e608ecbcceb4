package hook

import (
	"regexp/syntax"
	"slices"
	"strings"

	"settings-ls/schema"
)

// A Flaw is the reason why a branch of a matcher, or an "if", never fires.
type Flaw uint8

// The flaws, with examples.
const (
	NoFlaw          Flaw = iota
	WrongCase            // bash
	RetiredTool          // MultiEdit
	UnknownName          // Comit; a newer Claude Code may know it
	ToolOnOtherKind      // Bash on SessionStart
	SpacedNames          // Edit Write; "Edit, Write.*", which is an expression
	ServerOnly           // mcp__memory
	GlobForRegexp        // mcp__*__get
	RuleSyntax           // Bash(git *)
	BeyondName           // Read:.*\.md, tool == "Bash"
	PatternForFile       // \.env$ on FileChanged
	NotOneRule           // if: Bash|Write, git *, Bash(a) || Bash(b)
	InexactTool          // if: *, mcp__memory__*
	IgnoredFilter        // if: Agent(Explore)
	DeadCommand          // if: Bash(a && b), Bash(a *:*)
	DeadPath             // if: Edit(*.{ts,js})
)

// Candidates returns what the event's matcher is known to be compared with.
func Candidates(event *schema.Event) []string {
	if !event.AboutTool() || event.Values != nil {
		return event.Values
	}
	var names []string
	for _, tool := range schema.Tools() {
		if !tool.Retired() {
			names = append(append(names, tool.Name), tool.Aliases...)
		}
	}
	return names
}

// Flaw returns why a branch of m never fires and, where there is one, the text that was meant.
func (m *Matcher) Flaw(b Branch) (flaw Flaw, meant string) {
	if m.event.Name == "FileChanged" {
		if strings.ContainsAny(b.Text, `*\[`) {
			return PatternForFile, ""
		}
		return NoFlaw, ""
	}
	if tool := schema.LookupTool(b.Text); tool != nil && !tool.Retired() && m.event.AboutTool() && m.event.Values == nil {
		return NoFlaw, "" // the usual case, without building the list
	}
	candidates := Candidates(m.event)
	if b.undecided() || len(candidates) == 0 || slices.ContainsFunc(candidates, b.matches) {
		return NoFlaw, ""
	}
	stem := strings.TrimSuffix(b.Text, ".*")
	if name := inRightCase(stem, candidates); name != "" && name != stem {
		return WrongCase, name + b.Text[len(stem):]
	}
	if names := strings.Fields(strings.ReplaceAll(b.Text, ",", " ")); len(names) > 0 && names[0] != b.Text &&
		!slices.ContainsFunc(names, func(name string) bool { return !isCandidate(strings.TrimSuffix(name, ".*"), candidates) }) {
		return SpacedNames, strings.Join(names, "|")
	}
	switch {
	case m.event.AboutTool():
		return toolFlaw(b)
	case schema.LookupTool(b.Text) != nil:
		return ToolOnOtherKind, ""
	case m.event.Open:
		return NoFlaw, ""
	}
	return UnknownName, ""
}

func inRightCase(name string, candidates []string) string {
	if i := slices.IndexFunc(candidates, func(c string) bool { return strings.EqualFold(c, name) }); i >= 0 {
		return candidates[i]
	}
	return ""
}

func isCandidate(name string, candidates []string) bool {
	return slices.Contains(candidates, name) || schema.LookupTool(name) != nil || strings.HasPrefix(name, "mcp__")
}

// toolFlaw judges a branch that matches no built-in tool, and so can only be for an MCP tool.
func toolFlaw(b Branch) (Flaw, string) {
	name, _, parenthesis := strings.Cut(b.Text, "(")
	tool := schema.LookupTool(name)
	afterPrefix, mcp := strings.CutPrefix(b.Text, "mcp__")
	server, mcpTool, _ := strings.Cut(afterPrefix, "__")
	switch {
	case tool != nil && parenthesis:
		return RuleSyntax, ""
	case tool != nil && tool.Retired():
		return RetiredTool, tool.Successor
	case !b.fitsName():
		return BeyondName, ""
	case mcp && server == "*" && mcpTool != "" && mcpTool != "*":
		return GlobForRegexp, "mcp__.*__" + mcpTool
	case mcp && b.literal && b.toEnd && mcpTool == "" && server != "":
		return ServerOnly, "mcp__" + server + "__.*"
	case b.literal && b.fromStart && b.toEnd && (!mcp || server == ""):
		return UnknownName, ""
	}
	return NoFlaw, ""
}

func (b *Branch) fitsName() bool {
	if b.literal {
		return isName(b.Text)
	}
	re, err := syntax.Parse(b.re.String(), syntax.Perl)
	return err != nil || fitsName(re)
}
