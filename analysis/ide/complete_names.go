package ide

import (
	"slices"

	"settings-ls/analysis/display"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

// serverTools offers each server as the start of a tool's name, which spells "my.srv" as "my_srv".
func (v completer) serverTools(suffix string) []Completion {
	items := foundWords(ToolCompletion, v.Snapshot.Servers()...)
	for i, item := range items {
		name := "mcp__" + permission.ServerName(item.Label) + suffix
		items[i].Label, items[i].Text = name, Template(name)
		items[i].Description = "The tools of the server " + display.MarkdownQuote(item.Label) + " in `.mcp.json`."
	}
	return items
}

// agents returns the built-in subagents, and those that files define.
func (v completer) agents() []Completion {
	return sortedWords(append(v.loadedNames(settings.AgentKind), schema.LookupEvent("SubagentStart").Values...))
}

// skills returns the skills and custom commands that files define.
func (v completer) skills() []Completion {
	return sortedWords(v.loadedNames(settings.SkillKind, settings.CommandKind))
}

func (v completer) loadedNames(kinds ...*settings.Kind) (names []string) {
	for _, d := range v.Snapshot.Loaded(kinds...) {
		names = append(names, d.Name)
	}
	return names
}

func sortedWords(names []string) []Completion {
	slices.Sort(names)
	return foundWords(ValueCompletion, slices.Compact(names)...)
}

// namesOf offers the things of one sort that can be named here.
func (v completer) namesOf(sort schema.Holding) []Completion {
	switch sort {
	case schema.HoldsAgent:
		return v.agents()
	case schema.HoldsModel:
		return modelWords()
	case schema.HoldsServer:
		return foundWords(ValueCompletion, v.Snapshot.Servers()...)
	case schema.HoldsSkill:
		return v.skills()
	case schema.HoldsTool:
		return slices.Concat(toolWords(), v.serverTools("__*"))
	case schema.HoldsVariable:
		return v.ownVariables()
	}
	return nil
}

func modelWords() []Completion {
	var items []Completion
	for _, model := range schema.Models() {
		for _, alias := range model.Aliases {
			items = append(items, Completion{Label: alias, Kind: ValueCompletion, Description: "Currently `" + model.ID + "`.", Text: escaped(alias)})
		}
		items = append(items, words(ValueCompletion, model.ID)...)
	}
	return items
}

func toolWords() []Completion {
	var items []Completion
	for _, tool := range schema.Tools() {
		if !tool.Legacy && !tool.Retired() {
			items = append(items, Completion{Label: tool.Name, Kind: ToolCompletion, Description: tool.Description, Text: escaped(tool.Name)})
		}
	}
	return items
}

// ownVariables are the names under "env", in this file or in force.
func (v completer) ownVariables() []Completion {
	var names []string
	for _, variable := range v.Snapshot.Assuming(v.Document).Variables() {
		names = append(names, variable.Name)
	}
	return foundWords(VariableCompletion, names...)
}
