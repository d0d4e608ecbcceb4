package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/schema"
)

// previewWidth limits the values that are ignored or overridden.
const previewWidth = 44

// Text writes the report for people. It is safe to print on a terminal.
func (e *Effective) Text() string {
	var out strings.Builder
	if e.RefusesToStart {
		out.WriteString("Claude Code refuses to start. Once it does, this applies:\n\n")
	}
	section := func(title string, rows [][]string) {
		if len(rows) > 0 {
			out.WriteString(title + "\n")
			writeColumns(&out, rows)
			out.WriteString("\n")
		}
	}
	sourced := func(rows [][]string) [][]string {
		if e.options.Narrow {
			return sourcesFirst(rows)
		}
		return rows
	}
	section("Files, lowest first", e.fileRows())
	if e.options.Key == "" {
		section("At start", e.startRows())
	}
	section("In force", sourced(e.valueRows()))
	section("Ignored", sourced(e.ignoredRows()))
	section("Skills, commands and agents, while in use; plugins", e.neighbourRows())
	section("MCP servers", sourced(e.serverRows()))
	if e.options.Key != "" {
		out.WriteString(e.aboutKey())
	}
	for _, note := range e.Notes {
		out.WriteString(note + "\n")
	}
	return out.String()
}

func (e *Effective) fileRows() [][]string {
	if len(e.Files) == 0 {
		return [][]string{{"none"}}
	}
	var rows [][]string
	for _, file := range e.Files {
		state := file.State
		if file.Reason != "" {
			state = strings.ToUpper(state) + ": " + file.Reason
		}
		rows = append(rows, []string{file.Layer.String(), pathIn(e.env, file.Path), state})
	}
	return rows
}

func (e *Effective) startRows() [][]string {
	rows := [][]string{{"mode", e.Mode, e.place(e.ModeFrom)}}
	if e.TerminalMode != e.Mode {
		rows = [][]string{{"mode", e.TerminalMode, "(built in; " + e.Mode + " with claude -p and in SDK hosts)"}}
	}
	if e.Effort != "" {
		rows = append(rows, []string{"effort", e.Effort, e.place(e.EffortFrom)})
	}
	return rows
}

func (e *Effective) valueRows() [][]string {
	values := slices.Clone(e.Values)
	slices.SortStableFunc(values, func(a, b EffectiveValue) int { return cmp.Compare(a.Key, b.Key) })
	beaten := "  overrides "
	if e.options.Narrow {
		beaten = "  overridden: " // after its source, the verb would seem to be that file's
	}
	var rows [][]string
	for i, value := range values {
		text := value.Key + " = " + jsonc.Marshal(value.Value)
		if value.InList {
			if i == 0 || values[i-1].Key != value.Key {
				rows = append(rows, []string{value.Key})
			}
			text = "  " + value.element()
		}
		rows = append(rows, []string{text, e.place(&value.Origin)})
		if value.Remark != nil {
			rows = append(rows, value.Remark.row())
		}
		for _, loser := range value.Overrode {
			rows = append(rows, []string{beaten + preview(loser.Value), e.place(&loser.Origin)})
		}
	}
	return rows
}

// element writes a list's element; a hook as its matcher, condition and what it runs.
func (v *EffectiveValue) element() string {
	if text, ok := v.Value.(string); ok && text != "" {
		return text
	}
	handler, _ := v.Value.(map[string]any)
	if !strings.HasPrefix(v.Key, "hooks.") {
		return jsonc.Marshal(v.Value)
	}
	field := func(name string) string { text, _ := handler[name].(string); return text }
	text := cmp.Or(v.Matcher, "*")
	if field("if") != "" {
		text += " if " + field("if")
	}
	if field("type") != "command" {
		return text + " -> " + field("type") + " " + cmp.Or(field("url"), field("prompt"), field("server")+" "+field("tool"))
	}
	if text += " -> " + field("command"); handler["args"] != nil {
		text += " " + jsonc.Marshal(handler["args"])
	}
	return text
}

func (e *Effective) ignoredRows() [][]string {
	var rows [][]string
	for _, value := range e.Ignored {
		rows = append(rows, []string{value.Key + " = " + preview(value.Value), e.place(&value.Origin)}, []string{"  " + e.whyIgnored(value)})
	}
	return rows
}

func (e *Effective) whyIgnored(value IgnoredValue) string {
	if value.By != nil {
		return value.Reason + " (" + e.place(value.By) + ")"
	}
	return value.Reason
}

// aboutKey describes the key that was asked for.
func (e *Effective) aboutKey() string {
	key := e.catalogKey()
	if key == nil {
		return ""
	}
	var text string
	if len(e.Values)+len(e.Neighbours) == 0 {
		text = "No file puts " + display.Printable(e.options.Key) + " in force.\n"
	}
	text += key.Description
	if key.Default != nil {
		text += " Default: " + jsonc.Marshal(key.Default) + "."
	}
	if key.Restart {
		text += " A change applies from the next session."
	}
	if key.Cost(schema.Project) == schema.CostFile {
		text += " Outside managed settings, a bad value switches off its whole file."
	}
	return text + "\n\n"
}

func preview(value any) string { return display.Shorten(jsonc.Marshal(value), previewWidth) }

func (e *Effective) place(origin *Origin) string {
	if origin == nil {
		return "(no file in force sets it)"
	}
	return cmp.Or(e.names[origin.File], pathIn(e.env, origin.File)) + ":" + strconv.Itoa(origin.Line)
}
