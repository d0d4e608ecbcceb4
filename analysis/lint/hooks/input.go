package hooks

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lazy"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/script"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

var hookInputField = &lint.Check{
	ID:       "hook-input-field",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A hook reads a field that the event does not have.",
	Why: "The hook gets `null` or its default, and works on nothing. A tool's arguments are under `.tool_input`, and its result is " +
		"`.tool_response`. Code that also tries a real field is left alone. Where no field is known to be meant, it is an info, but for a script's first read of another event's field.",
	Bad:       hookExample("PostToolUse", "Edit|Write", `jq -r .file_path | xargs prettier --write`),
	Good:      hookExample("PostToolUse", "Edit|Write", `jq -r .tool_input.file_path | xargs prettier --write`),
	InScripts: true,
	Run:       checkInputFields,
}

// mistakenNames lists, for a field, the names that people expect it under. Other cases and separators need no entry.
var mistakenNames = [][2]string{
	{"tool_input", "input parameters params arguments args tool_args tool_params tool_parameters"},
	{"tool_response", "tool_output tool_result output result response"},
	{"tool_name", "tool name"},
	{"prompt", "user_prompt message user_message user_input input text content"},
	{"hook_event_name", "event event_name event_type hook_event hook_type hook_name"},
	{"last_assistant_message", "response assistant_message last_message message output"},
	{"transcript_path", "transcript messages"},
	{"agent_type", "subagent_type agent_name subagent_name"},
	{"notification_type", "type"},
	{"cwd", "working_directory"},
	{"file_path", "path file filename file_name"},
	{"command", "cmd"},
	{"new_string", "content new_content new_str new_text"},
}

func dotted(path []string) string { return "." + strings.Join(path, ".") }

// fieldMeant returns the one among fields that a name stands for, or "".
func fieldMeant(name string, fields []string) string {
	if slices.Contains(fields, name) {
		return name
	}
	for _, entry := range mistakenNames {
		if slices.Contains(fields, entry[0]) && slices.ContainsFunc(strings.Fields(entry[1]), func(mistaken string) bool { return lint.Squeeze(mistaken) == lint.Squeeze(name) }) {
			return entry[0]
		}
	}
	return lint.NameMeant(name, fields)
}

// parametersOf returns the fields of tool_input for a hook, or nil if they are not known. Code that asks which tool it is may name others.
func (s subject) parametersOf(c *settings.Command) (fields []string) {
	tools := toolsOf(c)
	if tools != nil && strings.Contains(s.Text, "tool_name") {
		tools = append(tools, slices.DeleteFunc(slices.Clone(schema.Tools()), func(t *schema.Tool) bool { return t.Parameters == nil || !strings.Contains(s.Text, t.Name) })...)
	}
	for _, tool := range tools {
		if tool.Name == "MultiEdit" {
			fields = append(fields, "edits")
		} else if tool.Parameters == nil {
			return nil
		}
		fields = append(append(fields, tool.Input), tool.Parameters...)
	}
	return fields
}

// missingField returns the start of a path that a hook's input lacks, if any, and the path that is probably meant in its place.
func (s subject) missingField(c *settings.Command, path []string) (missing, meant []string) {
	fields := slices.Concat(c.Event.Input, schema.CommonInput)
	switch {
	case c.Event.Input == nil:
	case !slices.Contains(fields, path[0]):
		if name := fieldMeant(path[0], fields); name != "" && (len(path) == 1 || name == "tool_input" || name == "tool_response") {
			meant = []string{name}
		} else if parameters := append(s.parametersOf(c), "command", "file_path"); c.Event.AboutTool() && slices.Contains(parameters, path[0]) {
			meant = []string{"tool_input", path[0]}
		} else if name := fieldMeant(path[len(path)-1], parameters); name != "" && c.Event.AboutTool() {
			return path, []string{"tool_input", name}
		}
		return path[:1], meant
	case len(path) > 1 && path[0] == "tool_response" && lint.Squeeze(path[1]) == "exitcode" && c.Hook.Group.Get("matcher").Str() == "Bash":
		return path[:2], nil // a failure goes to PostToolUseFailure
	case len(path) > 1 && path[0] == "tool_input":
		if parameters := s.parametersOf(c); parameters != nil && !slices.Contains(parameters, path[1]) {
			if name := fieldMeant(path[1], parameters); name != "" {
				meant = []string{path[0], name}
			}
			return path[:2], meant
		}
	}
	return nil, nil
}

func checkInputFields(p *lint.Pass) {
	for _, s := range lint.Memo(p, subjectsOf) {
		type fault struct {
			script.Read
			event          *schema.Event
			missing, meant []string
		}
		var faults []fault
		handled := map[string]bool{} // the uses and paths that get a real field, or have their finding
		for _, read := range s.Reads {
			f, runs := fault{Read: read}, s.reaching(read.In)
			if len(runs) > 0 && !slices.ContainsFunc(read.In.Chain(), isForUnknownTool) && all(runs, func(r settings.Run) bool {
				f.event = r.Event
				f.missing, f.meant = s.missingField(r.Command, read.Path)
				return f.missing != nil
			}) {
				faults = append(faults, f)
				continue
			}
			handled[read.Use], handled[dotted(read.Path)], handled[dotted(read.Path[:1])] = true, true, true
		}
		forOtherEvent := lint.Warning
		for _, f := range faults {
			name := dotted(f.missing)
			if handled[f.Use] || handled[name] || f.meant != nil && handled[dotted(slices.Concat(f.meant, f.Path[len(f.missing):]))] || f.meant == nil && s.dispatches {
				continue
			}
			handled[f.Use], handled[name] = true, true
			d := lint.Diagnostic{Span: s.span(f.Excerpt), Consequence: "this is always empty: this " + f.event.Name + " hook gets no " + display.Code(name)}
			switch start := strings.Index(f.Text, name); {
			case f.meant != nil:
				if d.Remedy = "use " + display.Code(dotted(f.meant)); s.inline != nil && start >= 0 {
					d.Fixes = lint.UnsafeFix("Change to "+dotted(f.meant), rewrite(s.inline.Node, f.Start+start, f.Start+start+len(name), dotted(f.meant)))
				}
			case !isFieldElsewhere(f.missing):
				d.Severity = lint.Info // another release may have it
			default:
				d.Severity, forOtherEvent = forOtherEvent, lint.Info // the first speaks for the script
			}
			if slices.Equal(f.meant, []string{"hook_event_name"}) && all(s.runs, func(r settings.Run) bool { return r.Argued }) {
				d.Severity = lint.Info // it is told the event by an argument
			}
			if slices.ContainsFunc(f.In.Chain(), func(b *script.Branch) bool {
				return script.ContainsAny(b.Test, f.missing[0]+`" in `, f.missing[0]+`' in `)
			}) {
				d.Severity = lint.Info // the code expects that it may be absent
			}
			p.Report(d)
		}
	}
}

// toolTest matches a comparison of the tool's name with others.
var toolTest = lazy.Compile(`(?i)tool_?(name)?\W*(\s(=|in)\s|==)`)

// isForUnknownTool reports whether a branch is for a tool of an MCP server or of another agent, whose input is its own.
func isForUnknownTool(b *script.Branch) bool {
	return !b.Negated && toolTest.In(b.Test) && !slices.ContainsFunc(schema.Tools(), func(t *schema.Tool) bool { return strings.Contains(b.Test, t.Name) })
}

// isFieldElsewhere reports whether a path is about a tool or a prompt, and so surely belongs to another event or tool.
func isFieldElsewhere(path []string) bool {
	return lint.IsOneOf(path[len(path)-1], "tool_name tool_input tool_response prompt command file_path exit_code exitCode")
}
