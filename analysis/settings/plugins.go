package settings

import (
	"cmp"
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

// PluginRootVariable holds Document.PluginRoot when a hook runs.
const PluginRootVariable = "CLAUDE_PLUGIN_ROOT"

// A Plugin is where a plugin's files are. They have the layer Managed if policy
// enables it, Flag if it is only visited, and otherwise User.
type Plugin struct {
	// ID is name@marketplace, or "" for a plugin that is only visited.
	ID   string
	Root string
}

const manifestFileName = "plugin.json"

// HasManifest reports whether a folder declares itself a plugin.
func (e Env) HasManifest(dir string) bool {
	_, err := e.FS.Lstat(target.Disk.Join(dir, ManifestFolder, manifestFileName))
	return err == nil
}

// amongSkills stands for the marketplace of a plugin that lies in a folder of skills, and needs no enabling.
const amongSkills = "skills-dir"

// unlockedPluginsAmongSkills returns their roots: the user's, and those of the start folder itself (plugins/among-skills).
func (s *Snapshot) unlockedPluginsAmongSkills() []string {
	if lock := s.Lookup("strictPluginOnlyCustomization"); lock.IsTrue() || len(lock.Strings()) > 0 {
		return nil
	}
	return Remember(s.Env, Question{Topic: "plugins among skills"}, Env.findPluginsAmongSkills)
}

func (e Env) findPluginsAmongSkills() (roots []string) {
	folders := []string{target.Disk.Join(e.Dir, FolderName)}
	if e.ReadsUserDir() {
		folders = slices.Compact(append(folders, e.UserDir()))
	}
	for _, folder := range folders {
		entries, _ := e.FS.ReadDir(target.Disk.Join(folder, "skills")) // most have none
		for _, entry := range entries {
			root := target.Disk.Join(folder, "skills", entry.Name())
			if e.HasManifest(root) {
				roots = append(roots, root)
			}
		}
	}
	return roots
}

// MayHavePlugins answers without reading any neighbour.
func (s *Snapshot) MayHavePlugins() bool {
	return len(s.Lookup("enabledPlugins").Members()) > 0 || len(s.pluginsAmongSkills()) > 0
}

// plugins reads those that are both enabled and installed, those among the skills, and the one that is visited.
func (f *search) plugins() {
	var installed *jsonc.Node
	enabled, visit := f.Lookup("enabledPlugins").Members(), f.Visit.IsPlugin
	if len(enabled) > 0 {
		installed = f.pluginRecord("installed_plugins.json").Get("plugins")
	}
	for _, entry := range enabled {
		root, layer := f.installation(installed.Get(entry.Name)), User
		if entry.Document.Layer == Managed {
			layer = Managed
		}
		if root != "" && !entry.IsFalse() {
			f.plugin(f.spot(f.FS, layer, root), entry.Name)
			visit = visit && root != f.Visit.Dir
		}
	}
	for _, root := range f.pluginsAmongSkills() {
		name := f.ReadJSON(target.Disk.Join(root, ManifestFolder, manifestFileName)).Get("name").Str()
		if id := cmp.Or(name, target.Disk.Base(root)) + "@" + amongSkills; root != f.Visit.Dir && !f.Lookup("enabledPlugins", id).IsFalse() {
			f.plugin(f.spot(f.FS, User, root), id)
		}
	}
	if visit {
		fsys := f.FS
		if !vfs.IsDir(fsys, f.Visit.Dir) {
			fsys = f.disk // Isolated hides it, but it was asked for
		}
		f.plugin(f.spot(fsys, Flag, f.Visit.Dir), "")
	}
}

// pluginRecord reads one of the files in which Claude Code notes what it has installed, or returns nil.
func (s *Snapshot) pluginRecord(name string) *jsonc.Node {
	if s.Isolated {
		return nil
	}
	return s.ReadJSON(target.Disk.Join(s.UserDir(), "plugins", name))
}

// KnownMarketplaces returns the names of the marketplaces that are declared or have been added.
func (s *Snapshot) KnownMarketplaces() (names []string) {
	for _, declared := range s.Lookup("extraKnownMarketplaces").Members() {
		names = append(names, declared.Name)
	}
	for _, added := range s.pluginRecord("known_marketplaces.json").Members() {
		names = append(names, added.Name())
	}
	return names
}

// KnownPlugins returns the IDs of the installed plugins and, if one ID is not among them, of those that its marketplace offers.
func (s *Snapshot) KnownPlugins(id string) (ids []string) {
	for _, installed := range s.pluginRecord("installed_plugins.json").Get("plugins").Members() {
		ids = append(ids, installed.Name())
	}
	if slices.Contains(ids, id) {
		return ids
	}
	_, marketplace, _ := strings.Cut(id, "@")
	folder := s.onDisk(s.pluginRecord("known_marketplaces.json").Get(marketplace, "installLocation").Str())
	if from := s.Lookup("extraKnownMarketplaces", marketplace, "source"); folder == "" && from.Get("source").Str() == "directory" {
		if folder = s.onDisk(from.Get("path").Str()); !target.Disk.IsAbs(folder) {
			folder = target.Disk.Join(s.Dir, folder)
		}
	}
	if target.Disk.IsAbs(folder) {
		for _, offered := range s.ReadJSON(target.Disk.Join(folder, ManifestFolder, MarketplaceFileName)).Get("plugins").Elements() {
			ids = append(ids, offered.Get("name").Str()+"@"+marketplace)
		}
	}
	return ids
}

// installation returns the folder of the first installation that serves this project, or "".
func (f *search) installation(installations *jsonc.Node) string {
	for _, at := range installations.Elements() {
		project, path := f.onDisk(at.Get("projectPath").Str()), f.onDisk(at.Get("installPath").Str())
		if target.Disk.IsAbs(path) && (project == "" || target.Disk.Within(f.Dir, project)) {
			return target.Disk.Clean(path)
		}
	}
	return ""
}

func (f *search) plugin(root spot, id string) {
	root.plugin = Plugin{id, root.path}
	name, _, _ := strings.Cut(cmp.Or(id, target.Disk.Base(root.path)), "@")
	var fields *jsonc.Node
	if manifest := f.add(ManifestKind, f.below(f.below(root, ManifestFolder), manifestFileName), name, ""); manifest != nil {
		fields = manifest.Root()
	}
	name = cmp.Or(fields.Get("name").Str(), name)
	// places returns the usual place and those that a field of the manifest names, which cannot leave the plugin.
	places := func(field, usual string, replaces bool) (spots []spot) {
		value := fields.Get(field)
		if value == nil || !replaces {
			spots = append(spots, f.below(root, usual))
		}
		paths := append([]*jsonc.Node{value}, value.Elements()...)
		for _, entry := range f.Visit.Listing.Elements() {
			paths = append(append(paths, entry.Get(field)), entry.Get(field).Elements()...)
		}
		for _, path := range paths {
			if at := f.below(root, path.Str()); path.Is(jsonc.String) && target.Disk.Within(at.path, root.path) {
				spots = append(spots, at)
			}
		}
		return spots
	}
	skills := places("skills", "skills", false)
	if len(skills) == 1 && !vfs.IsDir(root.fs, skills[0].path) && !strings.HasSuffix(id, "@"+amongSkills) { // that one is a plain skill
		f.skill(root, name+":"+name)
	}
	for _, at := range skills {
		if !f.skill(at, name+":"+target.Disk.Base(at.path)) && at.path != root.path {
			f.skills(at, name+":")
		}
	}
	for _, at := range places("commands", "commands", true) {
		f.markdown(CommandKind, at, name+":")
	}
	for _, at := range places("agents", "agents", true) {
		f.markdown(AgentKind, at, name+":")
	}
	for _, at := range places("hooks", "hooks/hooks.json", false) {
		f.add(PluginHooksKind, at, name, "")
	}
	for _, at := range places(ServersKey, ServersFileName, false) {
		f.add(ServersKind, at, name, "")
	}
}
