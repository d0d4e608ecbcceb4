package values

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/schema"
)

var invalidHook = &lint.Check{
	ID:       "invalid-hook",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A hook is malformed, under an unknown event, or where Claude Code reads no hooks.",
	Why: "An event holds a list of groups, and each group a `hooks` list of handlers with a `type`. A malformed one is skipped. Under a guard " +
		"event (`PreToolUse`, `PermissionRequest`, `PreSkillShellCommand`) Claude Code ignores the whole file instead, and so it does when " +
		"such hooks are anywhere else, even under a key like `_disabledHooks`. Those findings are errors. Plain commands under an unknown name in front matter are another tool's, and get a hint.",
	Bad:  lint.Example{Project: `{ "hooks": { "Stop": [{ "command": "make lint" }] } }`},
	Good: lint.Example{Project: `{ "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "make lint" }] }] } }`},
	Run:  reportFaults,
}

const (
	groupPath   = "hooks.*[]"
	groupLayout = "`{\"matcher\": …, \"hooks\": [{\"type\": \"command\", \"command\": …}]}`"
)

// describeHookFault words the faults that are particular to hooks. For the others it returns nothing.
func describeHookFault(fault *settings.Fault) (problem, remedy string) {
	n := fault.Node
	switch {
	case fault.Problem == settings.UnknownEvent:
		return display.Code(n.Name()) + " is not a hook event", eventRemedy(n)
	case fault.Problem == settings.StrayHook && n.Name() == "hooks" && n.Parent.Parent == nil:
		return "`hooks` names no event", "write `\"hooks\": {\"PreToolUse\": […]}`"
	case fault.Problem == settings.StrayHook && schema.LookupEvent(n.Name()) != nil:
		return display.Code(n.Name()) + " is not directly under `hooks`", "move it there, or take it out of the file"
	case fault.Problem == settings.StrayHook:
		return "Claude Code takes this for a hook outside any event", "move it under an event in `hooks`, or remove it"
	case fault.Key == nil:
	case fault.Key.Holds == schema.HoldsHooks:
		return "`hooks` is " + kindInWords(n.Kind), "write `\"hooks\": {\"PreToolUse\": […]}`"
	case fault.Key.IsEntryOf(schema.HoldsHooks):
		return display.Code(n.Name()) + " is " + kindInWords(n.Kind), "write a list of " + groupLayout
	case fault.Key.Path == groupPath && fault.Problem == settings.MissingField && misnamedField(fault) == nil:
		return "this entry has no inner `hooks` list", "write " + groupLayout
	case fault.Key.Path == groupPath && fault.Problem == settings.WrongType:
		return "this entry is " + kindInWords(n.Kind), "write " + groupLayout
	case fault.Key.Holds == schema.HoldsMatcher:
		return "`matcher` is " + kindInWords(n.Kind), "write one string, such as `Edit|Write`"
	}
	return "", ""
}

func eventRemedy(n *jsonc.Node) string {
	name := strings.ToLower(n.Name())
	switch meant := lint.NameMeant(n.Name(), schema.EventNames()); {
	case meant != "":
		return "did you mean " + display.Code(meant) + "?"
	case name == "hooks":
		return "remove the inner `hooks` level"
	case strings.Contains(name, "commit") || strings.Contains(name, "push"):
		return "use `PreToolUse` or `PostToolUse` with an `if` such as `Bash(git commit *)`"
	case strings.Contains(name, "edit") || strings.Contains(name, "write") || strings.Contains(name, "save"):
		return "use `PreToolUse` or `PostToolUse` with the matcher `Edit|Write`"
	}
	return "use one such as `PreToolUse`, `PostToolUse`, `SessionStart` or `Stop`"
}

// hookConsequence words the cost of a hook fault that spares the file.
func hookConsequence(p *lint.Pass, fault *settings.Fault) (string, lint.Severity) {
	n := fault.Node
	switch {
	case fault.Lost.DottedPath() == "hooks" && (fault.Lost != n || fault.Problem == settings.StrayHook):
		return "Claude Code drops every hook in this file", lint.Error
	case fault.Problem == settings.StrayHook:
		return "it never runs", lint.Error
	case fault.Problem == settings.UnknownEvent && settings.IsComment(n.Name()) && len(n.Children) == 0:
		return "Claude Code skips it with a warning", lint.Info
	case fault.Problem == settings.UnknownEvent && soundsRestrictive(p, lint.NameMeant(n.Name(), schema.EventNames())):
		return "its hooks never run, so they guard nothing", lint.Error
	case fault.Problem == settings.UnknownEvent && p.Document.Kind.Markdown && (n.Is(jsonc.String) || len(n.Elements()) > 0 && n.Children[0].Is(jsonc.String)):
		return "only another tool can run it", lint.Hint // neither the name nor the shape is Claude Code's
	case n.Kind == jsonc.Null && n.Key != nil && fault.Lost == n:
		return "Claude Code skips it, and other files' hooks still run", lint.Warning
	case fault.Lost.Key != nil:
		return "its hooks never run", lint.Warning
	}
	return "the hook never runs", lint.Warning
}

// eventFixes moves or renames the hooks of an event that Claude Code does not find.
func eventFixes(p *lint.Pass, fault *settings.Fault) []lint.Fix {
	n := fault.Node
	// In {"hooks": {"hooks": {…}}}, all events move up together.
	for _, inner := range []*jsonc.Node{n, n.Parent} {
		if inner.DottedPath() != "hooks.hooks" || inner.Kind != jsonc.Object || inner.Parent.Name() != "hooks" {
			continue
		}
		hooks := inner.Parent
		edits := jsonc.Replace(hooks, inner.Span.Text())
		if len(hooks.Children) > 1 {
			edits = jsonc.Move(inner, p.Root, []string{"hooks"})
		}
		if edits == nil {
			return nil
		}
		return lint.UnsafeFix("Remove the inner hooks level", func() []source.Edit { return edits })
	}
	event := lint.NameMeant(n.Name(), schema.EventNames())
	// Hooks parked under another key were switched off on purpose.
	parked := slices.ContainsFunc(n.Parent.Path(), func(name string) bool { return name != "hooks" && name != "permissions" })
	if event == "" || parked || !settings.Fits(n, p.Document.Catalog.Lookup("hooks", event)) {
		return nil
	}
	return relocation(p, n, []string{"hooks", event})
}
