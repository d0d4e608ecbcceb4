package lint

import (
	"slices"
	"strings"

	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
	"settings-ls/schema"
)

// A Name is that of something which settings can refer to.
type Name struct {
	Text string
	// Document defines it. It is nil for what is built in or only recorded.
	Document *settings.Document
}

// A Miss is the way in which a name fails to be one of the visible ones.
type Miss uint8

// The misses.
const (
	NoMiss     Miss = iota
	Absent          // nothing like it is visible, but it may be in someone's own files
	FileName        // it is the name of the file, which the name field replaces
	Label           // it is a skill's name field, which is only a label
	Unprefixed      // it lacks the plugin or folder in front
	Misspelt
	Similar // too far off to rule out that it is another's name
)

// builtInSkills are those that a name could be meant for without any file (policy/denied lists them).
const builtInSkills = "batch claude-api code-review dataviz debug deep-research doctor fewer-permission-prompts init loop " +
	"plugin-authoring review run run-skill-generator schedule security-review simplify update-config verify workflow-authoring"

// NamesOf returns the visible agents, skills, output styles or servers.
func NamesOf(p *Pass, sort schema.Holding) (names []Name) {
	var builtIn []string
	var documents []*settings.Document
	switch s := p.Snapshot; sort {
	case schema.HoldsAgent:
		builtIn, documents = append([]string{"claude", "claude-code-guide", "statusline-setup"}, schema.LookupEvent("SubagentStart").Values...), s.Loaded(settings.AgentKind)
	case schema.HoldsSkill:
		builtIn, documents = strings.Fields(builtInSkills), s.Loaded(settings.SkillKind, settings.CommandKind)
	case schema.HoldsStyle:
		builtIn, documents = s.Catalog.Lookup("outputStyle").Examples, s.OutputStyles()
	case schema.HoldsServer:
		for _, server := range s.DefinedServers() {
			names = append(names, Name{server.Name, server.Definition.Document})
		}
	}
	for _, d := range documents {
		names = append(names, Name{d.Name, d})
	}
	for _, text := range builtIn {
		names = append(names, Name{Text: text})
	}
	return names
}

// A NearMiss is a name as it is written, and the visible one that it was probably meant to be.
type NearMiss struct {
	Miss  Miss
	Meant Name
}

// Resolve looks a name up among the visible ones.
func Resolve(text string, names []Name) NearMiss {
	texts := make([]string, len(names))
	for i, name := range names {
		texts[i] = name.Text
	}
	if i := slices.Index(texts, text); i >= 0 {
		return NearMiss{NoMiss, names[i]}
	}
	for _, name := range names {
		switch d := name.Document; {
		case d == nil:
		case strings.HasSuffix(name.Text, ":"+text):
			return NearMiss{Unprefixed, name}
		case d.Kind.Markdown && d.Root().Get("name").Str() == text:
			return NearMiss{Label, name}
		case target.Disk.Base(d.Path) == text+".md":
			return NearMiss{FileName, name}
		}
	}
	i := slices.Index(texts, NameMeant(strings.TrimSuffix(strings.TrimPrefix(text, "/"), ".md"), texts))
	switch {
	case i < 0 || texts[i] == "":
		return NearMiss{Miss: Absent}
	case TypoDistance(Squeeze(strings.TrimSuffix(text, ".md")), Squeeze(texts[i])) > 1+len(text)/12, digitsOf(text) != digitsOf(texts[i]):
		return NearMiss{Similar, names[i]}
	}
	return NearMiss{Misspelt, names[i]}
}

func digitsOf(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(c rune) bool { return c < '0' || c > '9' }), "")
}

// Cause says why the name finds nothing. Noun is the word for what it should name.
func (m NearMiss) Cause(noun string) string {
	switch m.Miss {
	case FileName:
		return "the " + noun + " goes by the `name` in its front matter, not by its file"
	case Label:
		return "the " + noun + " goes by its folder or file, not by the `name` in its front matter"
	case Unprefixed:
		return "the plugin or folder in front is part of the " + noun + "'s name"
	}
	return "no " + noun + " was found with this exact name"
}

// Severity is a warning only if the name was surely meant for something that all readers of the checked file have.
func (m NearMiss) Severity(p *Pass) Severity {
	d := m.Meant.Document
	if m.Miss == Absent || m.Miss == Similar || d != nil && d.Layer != settings.Managed && d.Layer != p.Document.Layer &&
		p.Document.Layer != settings.Local && p.Document.Layer != settings.Flag && !d.InPlugin() {
		return Info
	}
	return Warning
}

// ToolServers holds the visible servers, as the names of their tools spell them. Get it with Memo(p, ToolServersOf).
type ToolServers struct {
	// Project has those of the project's .mcp.json, if the checked file is the project's too.
	Project []string
	// Prefixed maps the short name of a plugin's server to its real one, unless another server has that name.
	Prefixed map[string]string
}

// ToolServersOf reads no other file unless the checked one names an MCP tool.
func ToolServersOf(p *Pass) ToolServers {
	servers := ToolServers{Prefixed: map[string]string{}}
	if !strings.Contains(p.File.Text, "mcp__") {
		return servers
	}
	// A user or managed rule may be about another project's server.
	if p.Document.Layer.InRepository() {
		for _, name := range p.Snapshot.Servers() {
			servers.Project = append(servers.Project, permission.ServerName(name))
		}
	}
	if !p.Document.InPlugin() && !p.Snapshot.MayHavePlugins() {
		return servers
	}
	for _, server := range slices.Backward(p.Snapshot.DefinedServers()) { // a plugin's come last
		short, full := permission.ServerName(server.Definition.Name), permission.ServerName(server.Name)
		// Whoever writes the full name too means both, and a plugin's file is surely about its own server only.
		if from := server.Definition.Document; !from.InPlugin() || strings.Contains(p.File.Text, "mcp__"+full) {
			delete(servers.Prefixed, short)
		} else if !p.Document.InPlugin() || from.Plugin == p.Document.Plugin {
			servers.Prefixed[short] = full
		}
	}
	return servers
}
