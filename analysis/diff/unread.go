package diff

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
	"settings-ls/schema"
)

// unreadInPlugins are the files and folders by which a plugin runs things, and whose content is not modelled.
var unreadInPlugins = []string{".lsp.json", "monitors", "bin", settings.FileName}

// isBundle reports whether an entry of a manifest's mcpServers names a packed server, by path or address.
func isBundle(entry string) bool { return entry != "" && !strings.HasSuffix(entry, ".json") }

// unreadFields returns the fields of a plugin's manifest and marketplace entries that run things, and that are not modelled.
func unreadFields(s *settings.Snapshot) (fields []*jsonc.Node) {
	declarations := slices.Clone(s.Visit.Listing.Elements())
	for _, entry := range declarations {
		fields = append(fields, entry.Get("hooks"))
	}
	for _, manifest := range s.Loaded(settings.ManifestKind) {
		declarations = append(declarations, manifest.Root())
	}
	for _, d := range declarations {
		fields = append(fields, d.Get(settings.ServersKey), d.Get("lspServers"), d.Get("monitors"), d.Get("experimental", "monitors"), d.Get("settings"))
		for _, command := range d.Get("commands").Members() {
			fields = append(fields, command.Get("source"))
		}
	}
	return fields
}

// unreadPlaces returns the files and folders of a plugin that are not modelled: the usual ones, and those that such fields name.
func (e *explorer) unreadPlaces(s *settings.Snapshot) (paths []string) {
	if s.Visit.Listing == nil { // no plugin
		return nil
	}
	names := slices.Clone(unreadInPlugins)
	for _, field := range unreadFields(s) {
		for _, name := range append([]*jsonc.Node{field}, field.Elements()...) {
			names = append(names, name.Str())
		}
	}
	for _, name := range names {
		path := filepath.Join(s.Visit.Dir, name)
		if name == "" || e.compared[path] {
			continue
		}
		for above := path; above != s.Visit.Dir && vfs.Within(above, s.Visit.Dir); above = filepath.Dir(above) {
			if e.listing(above).opaque {
				path = above
			}
		}
		paths = append(append(paths, path), e.filesUnder(path)...)
	}
	return paths
}

// unreadCommands returns each command in those fields and files, so that its script can be followed.
func (e *explorer) unreadCommands(s *settings.Snapshot) (commands []command) {
	trees := unreadFields(s)
	for _, path := range e.unreadPlaces(s) {
		if filepath.Ext(path) == ".json" {
			trees = append(trees, jsonc.Parse(source.NewFile(path, strings.TrimPrefix(e.textOf(path), "\ufeff"))).Root)
		}
	}
	for _, tree := range trees {
		for node := range tree.Walk() {
			if program := node.Get("command"); program.Is(jsonc.String) {
				text := program.Text
				for _, arg := range node.Get("args").Elements() {
					text += ` "` + arg.Text + `"`
				}
				commands = append(commands, command{program, text, []string{s.Visit.Dir}})
			}
		}
	}
	return commands
}

// compareUnread reports what changed among a plugin's unread places. One that is gone brings nothing.
func (s *Scripts) compareUnread(c *comparison, n *Neighbours) {
	for _, path := range s.after.unreadPlaces(n.now) {
		if now := s.after.stateOf(path); now.exists() && (n.old.Visit.Listing == nil || now != s.before.stateOf(path)) {
			s.reportUnread(c, path, unreadChange)
		}
	}
}

const unreadChange = "is new or has changed, and what it grants or runs"

func (s *Scripts) reportUnread(c *comparison, path, what string) {
	if !s.reported[path] {
		s.reported[path] = true
		c.add(Change{Kind: "file", Unproven: true, Span: source.NewFile(path, "").Span(0, 0)}, "%s "+what+" is not analysed", c.mask(s.after.name(path)))
	}
}

// CompareMarketplaces reports the entries whose source changes, or what they declare in a manifest's place.
func CompareMarketplaces(before, after *jsonc.Node, showSecrets bool) []Change {
	c := &comparison{showSecrets: showSecrets}
	declared := func(entry *jsonc.Node) map[string]string {
		fields := map[string]string{}
		for _, field := range entry.Members() {
			key := schema.Manifest.Lookup(field.Name())
			isLocal := field.Name() == "source" && field.Is(jsonc.String) && entry.Get("name") != nil
			if field.Name() == "strict" || key != nil && key.Safer.Kind != schema.Any && field.Name() != "name" || field.Name() == "source" && !isLocal {
				fields[field.Name()] = jsonc.Marshal(field.Value())
			}
		}
		return fields
	}
	olds := map[string]*jsonc.Node{}
	for _, entry := range slices.Backward(before.Get("plugins").Elements()) {
		olds[entry.Get("name").Str()] = entry
	}
	for _, entry := range after.Get("plugins").Elements() {
		old := olds[entry.Get("name").Str()]
		moved := old != nil && (old.Get("source").Str() != entry.Get("source").Str() || before.Get("metadata", "pluginRoot").Str() != after.Get("metadata", "pluginRoot").Str())
		if moved || !maps.Equal(declared(old), declared(entry)) {
			c.add(Change{Kind: "file", Unproven: true, Span: entry.Span}, "the marketplace changes what the plugin %s brings, or where from", c.mask(entry.Get("name").Str()))
		}
	}
	return c.changes
}
