package ide

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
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

// hookScripts offers the files in the project's .claude/hooks, as paths that start with prefix.
func (v completer) hookScripts(prefix string) []Completion {
	const folder = settings.FolderName + "/hooks/"
	entries, _ := v.Snapshot.FS.ReadDir(target.Disk.Join(v.Snapshot.Dir, folder)) // most projects have none
	var paths []string
	for _, entry := range entries {
		if !entry.IsDir() && !strings.Contains(entry.Name(), " ") {
			paths = append(paths, prefix+folder+entry.Name())
		}
	}
	return foundWords(FileCompletion, paths...)
}

func sortedWords(names []string) []Completion {
	slices.Sort(names)
	return foundWords(ValueCompletion, slices.Compact(names)...)
}
