package ide

import (
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
	"settings-ls/schema"
)

const handlerKey = "hooks.*[].hooks[]"

func eventKeys() []Completion {
	var items []Completion
	for _, name := range schema.EventNames() {
		event := schema.LookupEvent(name)
		items = append(items, Completion{Label: name, Description: describeEvent(event), Text: hookGroup(event).between("[", "]")})
	}
	return items
}

// hookGroup is a group with one command, and a matcher if the event has any use for one.
func hookGroup(event *schema.Event) Template {
	var matcher Template
	if usual, matches := usualMatcher(event); matches {
		matcher = `"matcher": "` + placeholder(usual) + "\",\n\t"
	}
	return "{\n\t" + matcher + `"hooks": [{"type": "command", "command": "` + placeholder("") + "\"}]\n}"
}

func usualMatcher(event *schema.Event) (matcher string, matches bool) {
	if event != nil && event.AboutTool() {
		return "Edit|Write", true
	}
	return "", event != nil && event.Matches != ""
}

func handler(variant *schema.Key) Template {
	text := `{"type": "` + escaped(variant.TagValue) + `"`
	for _, name := range variant.Required {
		if name != variant.Tag {
			text += `, "` + escaped(name) + `": ` + skeleton(variant.Child(name))
		}
	}
	return text + "}"
}

// matcherPhrase completes one of the names that "|" joins.
func (v completer) matcherPhrase(s *site, event *schema.Event) phrase {
	p := phrase{start: strings.LastIndexAny(s.text[:s.cursor], "|,( ") + 1, end: s.wordEnd("|,) ")}
	switch {
	case event == nil:
	case event.Matches == "agent type":
		p.items = v.agents()
	case event.Matches == "MCP server name":
		p.items = foundWords(ValueCompletion, v.Snapshot.Servers()...)
	case event.AboutTool() && len(event.Values) == 0:
		p.items = slices.Concat(toolWords(), v.serverTools("__.*"))
	default:
		p.items = words(ValueCompletion, event.Values...)
	}
	others := strings.Split(s.text[:p.start]+s.text[p.end:], "|")
	p.items = slices.DeleteFunc(p.items, func(item Completion) bool { return slices.Contains(others, item.Label) })
	return p
}

// commandPhrase completes a variable after "$", and a path that starts from the project or home folder.
func (v completer) commandPhrase(s *site, event *schema.Event) phrase {
	start := strings.LastIndexAny(s.text[:s.cursor], " \t;&|(=") + 1
	word := s.text[start:s.cursor]
	if dollar := strings.LastIndexByte(word, '$'); dollar >= 0 && !strings.ContainsAny(word[dollar:], `/"}`) {
		name := strings.TrimPrefix(word[dollar+1:], "{")
		return phrase{start: s.cursor - len(name), end: s.wordEnd(` /"'}:;)`), items: slices.Concat(providedVariables(event), v.ownVariables())}
	}
	head, _, isPath := strings.Cut(word, "/")
	dir := v.Snapshot.Dir
	switch strings.Trim(head, `"${}`) {
	case settings.ProjectDirVariable, ".":
	case "HOME", "~":
		dir = v.Snapshot.Home
	case settings.PluginRootVariable:
		if dir = v.Document.PluginRoot(); dir == "" {
			return phrase{}
		}
	default:
		if isPath || word != "" {
			return phrase{}
		}
		if v.Document.InPlugin() {
			return phrase{start: start, end: s.cursor, items: words(FolderCompletion, "${"+settings.PluginRootVariable+"}/")}
		}
		prefix := `"$` + settings.ProjectDirVariable + `"/`
		if s.container.Kind == jsonc.Array || s.container.Get("args") != nil {
			prefix = "${" + settings.ProjectDirVariable + "}/" // the only form that is expanded without a shell
		}
		return phrase{start: start, end: s.cursor, items: v.hookScripts(prefix)}
	}
	if !isPath {
		return phrase{}
	}
	return v.pathPhrase(s, start+len(head)+1, s.wordEnd(` "';&|)`), dir, dir, shellWord)
}

func providedVariables(event *schema.Event) []Completion {
	var items []Completion
	for _, name := range schema.VariableNames() {
		if variable := schema.LookupVariable(name); variable.Provided && variable.Description != "" && (name != "CLAUDE_ENV_FILE" || event != nil && event.EnvFile) {
			items = append(items, Completion{Label: name, Kind: VariableCompletion, Description: variable.Description, Text: escaped(name)})
		}
	}
	return items
}

// hookScripts offers the files in the project's .claude/hooks, as paths that start with prefix.
func (v completer) hookScripts(prefix string) []Completion {
	const folder = settings.FolderName + "/hooks/"
	entries, _ := v.Snapshot.FS.ReadDir(target.Disk.Join(v.Snapshot.Dir, folder)) // most projects have none
	var paths []string
	for _, entry := range entries {
		if !entry.IsDir() && shellWord(entry.Name()) != "" {
			paths = append(paths, prefix+folder+entry.Name())
		}
	}
	return foundWords(FileCompletion, paths...)
}
