package permission

import (
	"maps"
	"slices"
	"strings"

	"settings-ls/schema"
)

// requiredTexts are the inputs, beside its subject, that a tool cannot do without.
var requiredTexts = map[string][]string{
	"Agent": {"description", "prompt"}, "Edit": {"old_string", "new_string"}, "Glob": {"pattern"}, "Grep": {"pattern"},
	"NotebookEdit": {"new_source"}, "WebFetch": {"prompt"}, "Write": {"content"},
}

// Lacks returns an input that the tool requires and the call does not have as text, or "".
func (c Call) Lacks() string {
	required := requiredTexts[c.Tool]
	if subject := subjectParameter(c.Tool); subject != "" && !slices.Contains([]string{"Agent", "Glob", "Grep", "Monitor", "Workflow"}, c.Tool) {
		required = append([]string{subject}, required...)
	}
	for _, name := range required {
		if _, ok := c.Input[name].(string); !ok {
			return name
		}
	}
	return ""
}

func (c Call) isAboutFile() bool {
	tool := schema.LookupTool(c.Tool)
	return tool != nil && strings.HasSuffix(tool.Input, "_path")
}

// AsHooksSee returns the call as Claude Code hands it to hooks (hooks/input). What its short form leaves out is empty.
func (p *Policy) AsHooksSee(call Call) Call {
	input := map[string]any{}
	for _, name := range requiredTexts[call.Tool] {
		input[name] = ""
	}
	if call.Tool == "Edit" {
		input["replace_all"] = false
	}
	maps.Copy(input, call.Input)
	if call.isAboutFile() {
		input[subjectParameter(call.Tool)] = p.fileOf(call)
	} else if call.Tool == "Bash" {
		input["command"] = strings.TrimPrefix(call.Subject(), "cd "+p.Dir+" && ")
	}
	return Call{call.Tool, input}
}

// PrecedesHooks reports whether a call is refused before any hook sees it:
// for want of the tool, by a deny rule for its whole tool, or for its file (hooks/before-hooks).
func (r Result) PrecedesHooks(call Call) bool {
	return r.Reason.Code == MissingTool || r.Rule != nil && r.Rule.List == Deny && (r.Rule.Kind == WholeTool || r.Rule.Kind == Path && call.isAboutFile())
}

// YieldsToHook reports whether a hook's allow or ask takes the place of the decision on a call. It does not where
// a rule or a safety check objects, even if the mode then waives that check (hooks/modes/ask-bypassPermissions).
// decided is false if the files do not settle it.
func (p *Policy) YieldsToHook(call Call, says Decision) (yields, decided bool) {
	yieldsIf := func(lenient bool) bool {
		j := &judge{Policy: p, call: call, lenient: lenient}
		own, whole := j.confine(j.consultTool(), j.wholeToolRules(call.Tool))
		switch {
		case own.grade >= guarded || whole[Ask] != nil || whole[Deny] != nil:
			return false
		case says != Allowed:
			return true
		case call.Tool == "ExitPlanMode" || call.Tool == "AskUserQuestion": // they need an answer in updatedInput too
			return lenient
		}
		return p.Mode != ModePlan || j.changesNothing()
	}
	yields = yieldsIf(false)
	return yields, yields == yieldsIf(true)
}

// changesNothing reports whether the call is one that a hook can allow in plan mode (hooks/modes/allow-plan).
func (j *judge) changesNothing() bool {
	switch j.call.Tool {
	case "WebFetch", "WebSearch":
		return true
	case "Skill":
		return false
	}
	if schema.LookupTool(j.call.Tool) == nil {
		return j.lenient // an MCP server says so of its tools
	}
	anywhere := j.With(nil, ModeDefault)
	anywhere.AdditionalDirs = []string{j.OS.Paths().Volume(j.Dir) + "/"}
	return (&judge{Policy: anywhere, call: j.call, lenient: j.lenient}).consultTool().grade == approved
}
