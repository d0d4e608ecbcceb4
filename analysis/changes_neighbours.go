package analysis

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"settings-ls/analysis/diff"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/vfs"
)

// neighboursAmong pairs the neighbours of every project, policy and plugin that a checkout with these files may have.
func neighboursAmong(files []string, then, now *Workspace) (all []*diff.Neighbours, err error) {
	root := now.Env.Dir
	owners := map[string]map[settings.Layer]bool{}
	add := func(dir string, layer settings.Layer) {
		if owners[dir] == nil {
			owners[dir] = map[settings.Layer]bool{}
		}
		owners[dir][layer] = true
	}
	manifestOwners := map[string]bool{}
	listings := [2]map[string]*jsonc.Node{{}, {}}
	const separator = string(filepath.Separator)
	for _, path := range files {
		inside := path[len(root):] + separator
		for i := len(inside); i >= 0; {
			if i = strings.LastIndex(inside[:min(i+1, len(inside))], separator+settings.FolderName+separator); i >= 0 {
				add(root+inside[:i], settings.Project)
			}
		}
		if i := strings.LastIndex(inside, separator+settings.ManifestFolder+separator); i >= 0 {
			manifestOwners[root+inside[:i]] = true
		}
		switch filepath.Base(path) {
		case settings.ServersFileName:
			add(filepath.Dir(path), settings.Project)
		case settings.ManagedServersFileName:
			add(filepath.Dir(path), settings.Managed)
		}
	}
	for side, w := range []*Workspace{then, now} {
		for _, dir := range slices.Sorted(maps.Keys(manifestOwners)) {
			w.notePlugins(dir, listings[side])
		}
		for plugin := range listings[side] {
			add(plugin, settings.Flag)
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(owners)) {
		for _, layer := range slices.Sorted(maps.Keys(owners[dir])) {
			if layer == settings.Project && owners[dir][settings.Flag] && dir != root && now.holdsOnlyAPlugin(dir, listings[1][dir]) {
				continue // the MCP file is the plugin's
			}
			neighbours, err := diff.NewNeighbours(dir, then.loadNeighbours(dir, layer, listings[0][dir]), now.loadNeighbours(dir, layer, listings[1][dir]))
			if err != nil {
				return nil, err
			}
			all = append(all, neighbours)
		}
	}
	return all, nil
}

// holdsOnlyAPlugin reports whether a folder that is or was a plugin has nothing to compare as a project's.
func (w *Workspace) holdsOnlyAPlugin(dir string, listing *jsonc.Node) bool {
	if vfs.IsDir(w.Env.FS, filepath.Join(dir, settings.FolderName)) {
		return false
	}
	if listing == nil {
		_, err := w.Env.FS.Lstat(filepath.Join(dir, settings.ServersFileName))
		return err != nil
	}
	return !slices.ContainsFunc(w.loadNeighbours(dir, settings.Flag, listing).Neighbours(), (*settings.Document).BreaksPlugin)
}

// notePlugins records the folder if it has a manifest, and the plugins of the checkout
// that its marketplace lists, which need none. Each gets a list of its marketplace entries.
func (w *Workspace) notePlugins(dir string, listings map[string]*jsonc.Node) {
	note := func(root string, entries ...*jsonc.Node) {
		listings[root] = &jsonc.Node{Kind: jsonc.Array, Children: append(listings[root].Elements(), entries...)}
	}
	if w.Env.HasManifest(dir) {
		note(dir)
	}
	marketplace := w.Env.ReadJSON(filepath.Join(dir, settings.ManifestFolder, settings.MarketplaceFileName))
	for _, entry := range marketplace.Get("plugins").Elements() {
		for _, base := range []string{"", marketplace.Get("metadata", "pluginRoot").Str()} {
			if root := filepath.Join(dir, base, entry.Get("source").Str()); entry.Get("source").Is(jsonc.String) && vfs.Within(root, w.Env.Dir) && vfs.IsDir(w.Env.FS, root) {
				note(root, entry)
			}
		}
	}
}

// loadNeighbours returns the snapshot of a project's folder, a policy's, or for the layer Flag a plugin's.
// Without a listing the folder is no plugin in this state, and brings nothing.
func (w *Workspace) loadNeighbours(dir string, layer settings.Layer, listing *jsonc.Node) *settings.Snapshot {
	env := w.Env
	env.As, env.ManagedDir, env.FlagFile = nil, "", ""
	switch layer {
	case settings.Project:
		env.Dir = dir
	case settings.Managed:
		env.ManagedDir = dir
	default:
		env.Visit = settings.Visit{Dir: dir, IsPlugin: true, Listing: listing}
	}
	return w.load(env).Only(func(d *settings.Document) bool {
		return vfs.Within(d.Path, w.Env.Dir) && (d.Layer == layer || d.Layer == settings.Local && layer == settings.Project) &&
			(layer != settings.Flag || listing != nil) &&
			(layer != settings.Managed || d.Kind == settings.ServersKind) // its .claude is compared as a project's
	})
}
