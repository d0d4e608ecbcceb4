package rules

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lazy"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

var agentTools = &lint.Check{
	ID:       "agent-tools",
	Severity: lint.Warning,
	Kinds:    []*settings.Kind{settings.AgentKind},
	Summary:  "An entry of an agent's `tools` or `disallowedTools` names no tool, or is written as a rule.",
	Why: "These lists hold whole tools, by their exact names. What is in parentheses is dropped, so `tools: Bash(make *)` gives all of Bash, and " +
		"`disallowedTools: Bash(git push *)` takes all of it away. A misspelt entry of `disallowedTools` is an error, as is a `tools` " +
		"without any real one. Otherwise a name that resembles none gets an info, and a retired tool a hint.",
	Bad:  agentExample("disallowedTools: Bash(git push *)"),
	Good: agentExample("disallowedTools: Edit, Write"),
	Run: func(p *lint.Pass) {
		checkToolList(p, p.Root.Get("tools"), permission.Allow)
		checkToolList(p, p.Root.Get("disallowedTools"), permission.Deny)
	},
}

func agentExample(field string) lint.Example {
	return lint.Example{Files: []lint.ExampleFile{{Path: "/repo/.claude/agents/reviewer.md", Text: "---\nname: reviewer\ndescription: Reviews changes\n" + field + "\n---\nReview the change."}}}
}

// wantsNoTools matches an agent's instruction that shows an empty list to be meant.
var wantsNoTools = lazy.Compile(`(?i)(not|n't|never) (use|call|need) any tools|\bno tools\b`)

func checkToolList(p *lint.Pass, list *jsonc.Node, side permission.List) {
	if list.Is(jsonc.Null) && side == permission.Allow && !wantsNoTools.In(p.File.Text) {
		p.Report(lint.Diagnostic{Span: list.Key.Span, Consequence: "an empty `tools` leaves the agent without any tool", Remedy: "list its tools, or remove the field to give it all"})
	}
	// whole holds the tools that are listed without a pattern, or have been reported with one.
	whole, hasTool := map[string]bool{}, false
	for _, entry := range list.Elements() {
		name, _, _ := strings.Cut(entry.Str(), "(")
		whole[entry.Str()], hasTool = true, hasTool || schema.LookupTool(name) != nil || name == "*" || strings.HasPrefix(name, "mcp__")
	}
	limit := lint.Warning
	for _, entry := range list.Elements() {
		name, pattern, _ := strings.Cut(entry.Str(), "(")
		d := lint.Diagnostic{Span: entry.Span}
		switch f := toolEntryFlaw(p, name, side); {
		case name == "":
			continue
		case f != nil:
			d.Severity, d.Consequence, d.Remedy = min(limit, f.limit), f.cause+", so this entry gives the agent nothing", f.remedy
			if side == permission.Deny {
				d.Severity, d.Consequence = f.limit, f.cause+", so this entry takes nothing away"
			} else if !hasTool {
				d.Severity, d.Consequence = lint.Error, f.cause+", and Claude Code refuses to start a subagent whose list names no tool"
				hasTool, limit = true, lint.Info // it speaks for the list
			}
			switch {
			case lint.IsAmong(name, "all", "inherit"):
				d.Remedy = "leave `tools` out to give every tool"
			case f.meant != nil:
				d.Remedy = "write " + display.CodeList(f.meant, "and")
			case d.Severity == lint.Error && side == permission.Allow:
				d.Remedy = "list tools such as `Read` and `Bash`, or leave `tools` out"
			}
		case strings.Trim(pattern, "*)") == "" || whole[name]:
			continue
		case side == permission.Deny:
			whole[name] = true
			d.Consequence, d.Remedy = "this takes all of "+display.Code(name)+" from the agent: the pattern is dropped", "deny the rule in `permissions`, or check calls in a `PreToolUse` hook"
		case schema.LookupTool(name) == schema.LookupTool("Agent"):
			continue // limits whom it may start, when it runs the whole session
		default:
			whole[name] = true
			d.Consequence, d.Remedy = "this gives the agent all of "+display.Code(name)+": the pattern neither limits nor approves calls", "use rules in `permissions`, or a `PreToolUse` hook"
		}
		p.Report(d)
	}
}

// toolEntryFlaw says why a name is no tool's. Its limit is always set.
func toolEntryFlaw(p *lint.Pass, name string, side permission.List) *flaw {
	f := &flaw{cause: "no tool is named " + display.Code(name), limit: lint.Error}
	switch tool := schema.LookupTool(name); {
	case tool != nil && tool.Retired():
		f.cause, f.remedy, f.limit = retiredTool(supposed(name, &permission.Rule{})).cause, "remove it", lint.Hint
		return f
	case tool != nil, name == "*" && side == permission.Allow:
		return nil
	case strings.HasPrefix(name, "mcp__"):
		rule := supposed(name, &permission.Rule{List: permission.Deny})
		if f = misspeltServer(p, rule); rule.Problem == permission.BadMCPName {
			f = badMCPName(rule)
			f.limit = lint.Error
		}
		return f
	}
	meant, _ := toolNamed(name)
	if meant == "" {
		meant = lint.Closest(strings.TrimRight(name, ";"), toolNames())
	}
	switch {
	case strings.Contains(name, "*"):
		f.cause, f.remedy = "only the names of MCP tools take a wildcard here", "name each tool"
	case meant != "" && schema.LookupTool(meant).Retired():
		return toolEntryFlaw(p, meant, side)
	case meant == "" || slices.ContainsFunc(p.Root.Get("tools").Elements(), func(n *jsonc.Node) bool { return n.Text == meant && side == permission.Allow }):
		f.limit, f.remedy = lint.Info, "remove it, unless the tool is newer than Claude Code "+p.Snapshot.Version
	default:
		f.meant = []string{meant}
	}
	return f
}
