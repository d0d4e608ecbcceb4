package hooks

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/hook"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

var ifOnGroup = &lint.Check{
	ID:       "if-on-group",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A hook's `if` is beside the matcher instead of in the handler.",
	Why:      "Claude Code drops it there, so the hook runs for every call that the matcher selects.",
	Bad: lint.Example{Project: `{
  "hooks": {
    "PreToolUse": [{
      "matcher": "Bash",
      "if": "Bash(git commit *)",
      "hooks": [{ "type": "command", "command": "make lint" }]
    }]
  }
}`},
	Good: hookExample("PreToolUse", "Bash", "make lint", `"if": "Bash(git commit *)"`),
	Run:  checkIfOnGroup,
}

var deadIf = &lint.Check{
	ID:       "dead-if",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A handler's `if` never holds, so the handler never runs.",
	Why: "`if` is one permission rule that names one tool exactly, and it works only on events about a tool call. It takes no `|` or `||`, no " +
		"wildcard in the tool's name, no braces in a path, and no filter for Agent, Skill or WebFetch. A Bash pattern sees one command of a " +
		"pipeline at a time. Write one handler for each rule. On `PreToolUse` this is an error.",
	Bad:  hookExample("PostToolUse", "Bash", "make lint", `"if": "Bash(git commit *) || Bash(git merge *)"`),
	Good: hookExample("PostToolUse", "Bash", "make lint", `"if": "Bash(git commit *)"`),
	Run:  checkDeadConditions,
}

var narrowIf = &lint.Check{
	ID:       "narrow-if",
	Severity: lint.Info,
	Kinds:    settings.HookKinds,
	Summary:  "A handler's `if` covers less than it seems to.",
	Why: "Unlike in a permission rule, `Edit(*.ts)` here does not cover Write, so new files slip past: add a handler for `Write(*.ts)`. " +
		"And `Bash(git commit)` holds only for that command with no arguments.",
	Bad:  hookExample("PreToolUse", "Bash", "make lint", `"if": "Bash(git commit)"`),
	Good: hookExample("PreToolUse", "Bash", "make lint", `"if": "Bash(git commit *)"`),
	Run:  checkNarrowConditions,
}

func checkIfOnGroup(p *lint.Pass) {
	for _, g := range lint.Memo(p, hookGroupsOf) {
		n := g.node.Get("if")
		if n == nil {
			continue
		}
		d := lint.Diagnostic{Span: n.Key.Span, Consequence: "`if` is ignored beside `matcher`, so these hooks run unfiltered", Remedy: "move it into each hook, beside `type`"}
		if n.Str() != "" && g.event.AboutTool() && hook.ParseCondition(n.Text).Flaw == hook.NoFlaw &&
			!slices.ContainsFunc(g.handlers, func(h *jsonc.Node) bool { return h.Get("if") != nil }) {
			// Unsafe because a guard then stops fewer calls.
			d.Fixes = lint.UnsafeFix("Move into the hooks", func() []source.Edit {
				edits := jsonc.Remove(n)
				for _, handler := range g.handlers {
					edits = append(edits, jsonc.Set(handler, []string{"if"}, n.Span.Text())...)
				}
				return edits
			})
		}
		p.Report(d)
	}
}

// A handlerIf is a handler's non-empty "if".
type handlerIf struct {
	hook.Condition
	node  *jsonc.Node
	group hookGroup
}

func conditionsOf(p *lint.Pass) (conditions []handlerIf) {
	for _, g := range lint.Memo(p, hookGroupsOf) {
		for _, handler := range g.handlers {
			if n := handler.Get("if"); n.Str() != "" {
				conditions = append(conditions, handlerIf{hook.ParseCondition(n.Text), n, g})
			}
		}
	}
	return conditions
}

func checkDeadConditions(p *lint.Pass) {
	for _, c := range lint.Memo(p, conditionsOf) {
		cause, remedy := c.explain()
		if cause == "" {
			continue
		}
		consequence, severity := c.group.silenced()
		d := lint.Diagnostic{Span: c.node.Span, Severity: severity}
		switch {
		case !c.group.event.AboutTool():
			d.Fixes = lint.UnsafeFix("Remove if", lint.Removal(c.node))
		case c.Meant != "":
			remedy = "write " + display.Code(c.Meant)
			d.Fixes = lint.UnsafeFix("Change to "+c.Meant, rewrite(c.node, 0, len(c.node.Text), c.Meant))
		case c.Flaw == hook.UnknownName, c.Flaw == hook.DeadCommand, c.Flaw == hook.DeadPath:
			d.Severity = lint.Warning // odd text, or a newer tool, could still match
		}
		d.Consequence, d.Remedy = cause+", so "+consequence, remedy
		p.Report(d)
	}
}

// explain says why the condition never holds; cause is empty if it can.
func (c handlerIf) explain() (cause, remedy string) {
	if event := c.group.event; !event.AboutTool() {
		return event.Name + " has no tool call for `if` to match", "remove `if`, and filter in the command"
	}
	switch c.Flaw {
	case hook.WrongCase:
		return "tool names are case-sensitive", ""
	case hook.NotOneRule:
		if !strings.ContainsAny(c.node.Text, "(|,") {
			return "`if` takes a permission rule, not a command or an expression", "write one such as `Bash(git commit *)`"
		}
		return "`if` takes exactly one rule, such as `Bash(git *)`", "write one hook for each rule"
	case hook.InexactTool:
		return "`if` must name one tool in full", "select several tools with `matcher`"
	case hook.UnknownName, hook.RetiredTool:
		return "Claude Code has no tool " + display.Code(c.Tool), "write a rule such as `Bash(git *)` or `Edit(*.ts)`"
	case hook.IgnoredFilter:
		return "`if` cannot filter the input of " + display.Code(c.Tool), "name the tool alone, and filter in the command"
	case hook.DeadCommand:
		return "no single command matches this pattern", "describe one command, with `*` as the only wildcard and no operators"
	case hook.DeadPath:
		return "no path matches this pattern", "write one glob such as `src/**/*.ts`, with no alternatives, negation or variables"
	}
	// A matcher that never fires at all has its own finding.
	m := c.group.matcher
	if fires, decided := m.Matches(c.Tool); !fires && decided && slices.ContainsFunc(m.Branches, func(b hook.Branch) bool { flaw, _ := m.Flaw(b); return flaw == hook.NoFlaw }) {
		return "`matcher` never selects " + display.Code(c.Tool), "make the two name the same tool"
	}
	return "", ""
}

func checkNarrowConditions(p *lint.Pass) {
	conditions := lint.Memo(p, conditionsOf)
	hasWrite := map[string]bool{}
	for _, c := range conditions {
		if c.Tool == "Write" {
			hasWrite[c.group.event.Name] = true
		}
	}
	for _, c := range conditions {
		selectsWrite, _ := c.group.matcher.Matches("Write")
		switch {
		case c.Flaw != hook.NoFlaw:
		case c.ExactCommand:
			end := len(c.node.Text) - 1
			p.Report(lint.Diagnostic{
				Span:        c.node.Span,
				Consequence: "this holds only for exactly this command, so any argument skips the hook",
				Remedy:      "add ` *` if that is not what you want",
				Fixes:       lint.UnsafeFix("Allow for arguments", rewrite(c.node, end, end, " *")),
			})
		case c.Tool == "Edit" && c.Path != "" && selectsWrite && !hasWrite[c.group.event.Name]:
			p.Report(lint.Diagnostic{Span: c.node.Span, Consequence: "in `if`, Edit does not cover Write, so written files skip the hook", Remedy: "add a hook with " + display.Code("Write("+c.Path+")")})
		}
	}
}
