package ide

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/frontmatter"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
	"settings-ls/schema"
)

// maxNesting is how deep agents and commands are looked for in their folders.
const maxNesting = 3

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
	names := slices.Clone(schema.LookupEvent("SubagentStart").Values)
	for _, folder := range v.definitionFolders("agents") {
		for _, file := range v.markdownFiles(folder, maxNesting) {
			if name := frontmatter.Name(v.readText(v.Snapshot.OS.Join(folder, file))); name != "" {
				names = append(names, name)
			}
		}
	}
	return sortedWords(names)
}

// skills returns the skills and custom commands that files define.
func (v completer) skills() []Completion {
	var names []string
	for _, folder := range v.definitionFolders("skills") {
		entries, _ := v.Snapshot.FS.ReadDir(folder) // most projects have none
		for _, entry := range entries {
			if _, err := vfs.Stat(v.Snapshot.FS, v.Snapshot.OS.Join(folder, entry.Name(), "SKILL.md")); err == nil {
				names = append(names, entry.Name())
			}
		}
	}
	for _, folder := range v.definitionFolders("commands") {
		for _, file := range v.markdownFiles(folder, maxNesting) {
			names = append(names, strings.ReplaceAll(strings.TrimSuffix(file, ".md"), "/", ":"))
		}
	}
	return sortedWords(names)
}

// hookScripts offers the files in the project's .claude/hooks, as paths that start with prefix.
func (v completer) hookScripts(prefix string) []Completion {
	const folder = settings.FolderName + "/hooks/"
	entries, _ := v.Snapshot.FS.ReadDir(v.Snapshot.OS.Join(v.Snapshot.Dir, folder)) // most projects have none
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

func (v completer) definitionFolders(name string) []string {
	return []string{v.Snapshot.OS.Join(v.Snapshot.Dir, settings.FolderName, name), v.Snapshot.OS.Join(v.Snapshot.UserDir(), name)}
}

// markdownFiles returns paths from folder, with forward slashes.
func (v completer) markdownFiles(folder string, depth int) []string {
	entries, _ := v.Snapshot.FS.ReadDir(folder) // most projects have none
	var files []string
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".md") {
			files = append(files, entry.Name())
		} else if entry.IsDir() && depth > 1 {
			for _, file := range v.markdownFiles(v.Snapshot.OS.Join(folder, entry.Name()), depth-1) {
				files = append(files, entry.Name()+"/"+file)
			}
		}
	}
	return files
}

// readText returns "" for a file that cannot be read: it has no names to offer.
func (v completer) readText(path string) string {
	data, _ := v.Snapshot.FS.ReadFile(path)
	text, _ := source.Decode(data)
	return text
}
