package settings

import (
	"strings"

	"settings-ls/analysis/frontmatter"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
	"settings-ls/analysis/target"
	"settings-ls/schema"
)

// A Kind is a sort of file that Claude Code reads. All but settings are neighbours, which never join the merge.
type Kind struct {
	// Name is the noun for one such file.
	Name string
	// Markdown is set if the fields are YAML front matter.
	Markdown bool
	// keys is nil for settings, whose catalog depends on the release.
	keys *schema.Catalog
	// required are the fields without which the file does not load, and which must not be empty.
	required []string
	// guarded is set if what may be a guard hook, out of its place, costs the file.
	guarded bool
	// surface is the name under which strictPluginOnlyCustomization locks the kind.
	surface string
}

// The kinds.
var (
	SettingsKind    = &Kind{Name: "settings file", guarded: true}
	SkillKind       = &Kind{Name: "skill", Markdown: true, keys: schema.Skill, guarded: true, surface: "skills"}
	CommandKind     = &Kind{Name: "command", Markdown: true, keys: schema.Skill, guarded: true, surface: "skills"}
	AgentKind       = &Kind{Name: "agent", Markdown: true, keys: schema.Agent, required: []string{"name", "description"}, guarded: true, surface: "agents"}
	ServersKind     = &Kind{Name: "MCP file", keys: schema.Servers, required: []string{ServersKey}, surface: "mcp"}
	PluginHooksKind = &Kind{Name: "hooks file", keys: schema.PluginHooks, guarded: true}
	ManifestKind    = &Kind{Name: "plugin manifest", keys: schema.Manifest, required: []string{"name"}}
)

// The kinds that can hold each thing.
var (
	AllKinds      = []*Kind{SettingsKind, SkillKind, CommandKind, AgentKind, ServersKind, PluginHooksKind, ManifestKind}
	RuleKinds     = []*Kind{SettingsKind, SkillKind, CommandKind}
	HookKinds     = []*Kind{SettingsKind, SkillKind, CommandKind, AgentKind, PluginHooksKind, ManifestKind}
	VariableKinds = []*Kind{SettingsKind, AgentKind, ServersKind, ManifestKind}
)

// catalog selects the file's keys. Their annotations say which hold rules, hooks, commands and variables.
func (k *Kind) catalog(t target.Target) *schema.Catalog {
	if k.keys == nil {
		return t.Catalog
	}
	return k.keys
}

// HasReadableEncoding reports whether Claude Code can decode the file. Only settings may be UTF-16 (encodings/…).
func (d *Document) HasReadableEncoding() bool {
	switch {
	case d.Kind == SettingsKind:
		return d.Encoding.Readable()
	case d.Kind == PluginHooksKind, d.Kind == ServersKind && d.InPlugin():
		return d.Encoding == source.UTF8
	}
	return d.Encoding == source.UTF8 || d.Encoding == source.UTF8WithBOM
}

// parse makes the file's tree. It may reuse that of the reading before, which may be nil.
func (d *Document) parse(previous *jsonc.Tree) *jsonc.Tree {
	switch {
	case d.Kind.Markdown && !d.HasReadableEncoding():
		return &jsonc.Tree{File: d.File}
	case d.Kind.Markdown:
		return d.ParseFields(d.File)
	case strings.TrimSpace(d.File.Text) == "": // Unicode's spaces too (location/nbsp-only)
		return &jsonc.Tree{File: d.File}
	case d.Kind == ServersKind && d.InPlugin():
		return parsePluginServers(d.File)
	}
	return jsonc.Reparse(previous, d.File)
}

// ParseFields reads a text as the front matter of this kind of file.
func (d *Document) ParseFields(file *source.File) *jsonc.Tree {
	tree := frontmatter.Parse(file)
	for _, field := range tree.Root.Members() {
		if key := d.Catalog.Lookup(field.Name()); key != nil && key.Split {
			frontmatter.Split(field)
		}
	}
	return tree
}

// parsePluginServers supplies the outer key, which a plugin may leave out (plugins/servers).
func parsePluginServers(file *source.File) *jsonc.Tree {
	tree := jsonc.Parse(file)
	if servers := tree.Root; servers.Is(jsonc.Object) && servers.Get(ServersKey) == nil {
		tree.Root = &jsonc.Node{Kind: jsonc.Object, Span: servers.Span, Children: []*jsonc.Node{servers}}
		servers.Parent = tree.Root
		servers.Key = &jsonc.Node{Kind: jsonc.String, Text: ServersKey, Span: file.Span(servers.Span.Start, servers.Span.Start), Parent: servers}
	}
	return tree
}
