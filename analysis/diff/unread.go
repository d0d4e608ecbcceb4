package diff

import (
	"io/fs"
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
	names := slices.Clone(unreadInPlugins)
	for _, field := range unreadFields(s) {
		for _, name := range append([]*jsonc.Node{field}, field.Elements()...) {
			names = append(names, name.Str())
		}
	}
	for _, name := range names {
		if path := filepath.Join(s.Visit.Dir, name); s.Visit.IsPlugin && name != "" && !e.compared[path] {
			paths = append(append(paths, path), e.filesUnder(path)...)
		}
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

// unread returns the paths of a folder that may bring grants or code, and that can only be compared as they are.
func (e *explorer) unread(s *settings.Snapshot, dir string) (paths []string) {
	top := filepath.Join(dir, settings.FolderName)
	if s.Visit.IsPlugin {
		top, paths = dir, e.unreadPlaces(s)
	}
	if servers := filepath.Join(dir, settings.ServersFileName); e.isOutOfSight(servers) {
		paths = append(paths, servers)
	}
	for _, name := range []string{"skills", "commands", "agents"} {
		folder := filepath.Join(top, name)
		for _, path := range append(e.filesUnder(folder), folder, top) {
			if e.isOutOfSight(path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// isOutOfSight reports whether a path is or leads into a submodule, or leads out of the checkout.
func (e *explorer) isOutOfSight(path string) bool {
	if info, err := e.fs.Lstat(path); err != nil || info.Mode()&(fs.ModeSymlink|fs.ModeDir) == 0 {
		return false
	}
	target := vfs.RealPath(e.fs, path)
	return !vfs.Within(target, e.root) || e.submoduleAround(target) != ""
}

// submoduleAround returns the commit of the submodule at or above a path, or "".
func (e *explorer) submoduleAround(path string) string {
	for ; path != e.root && vfs.Within(path, e.root); path = filepath.Dir(path) {
		if vfs.IsDir(e.fs, path) {
			return e.id(path)
		}
	}
	return ""
}

// compareUnread reports what changed among the unread paths. One that is gone brings nothing.
func (s *Scripts) compareUnread(c *comparison, n *Neighbours) {
	state := func(e *explorer, path string) [2]string {
		if _, err := e.fs.Lstat(path); err != nil {
			return [2]string{}
		}
		target := vfs.RealPath(e.fs, path)
		return [2]string{target, e.id(target) + e.submoduleAround(target)}
	}
	for _, path := range s.after.unread(n.now, n.dir) {
		now := state(s.after, path)
		if isFolder := now[1] == "" && vfs.Within(now[0], s.after.root); !isFolder && now != state(s.before, path) && !s.reported[path] {
			s.reported[path] = true
			c.add(Change{Kind: "file", Unproven: true, Span: source.NewFile(path, "").Span(0, 0)},
				"%s is new or has changed, and what it grants or runs is not analysed", c.mask(s.after.name(path)))
		}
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
