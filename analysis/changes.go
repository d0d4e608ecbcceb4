package analysis

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"settings-ls/analysis/config"
	"settings-ls/analysis/device"
	"settings-ls/analysis/diff"
	"settings-ls/analysis/git"
	"settings-ls/analysis/project"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

// Changes compares every project, policy and plugin in two states of a checkout, by effect.
// This machine's user and managed files are left out, so that every reviewer sees the same.
func (w *Workspace) Changes(before, after *git.Tree, showSecrets bool) ([]diff.Change, error) {
	root := after.Root
	sideOf := func(tree *git.Tree) *Workspace {
		side := w.With(vfs.NewCache(tree))
		if side.Env.Dir, side.Env.Isolated = root, true; side.Env.ManagedDir != "" {
			side.lookFor(filepath.Join(side.Env.ManagedDir, settings.ManagedFileName))
		}
		return side
	}
	then, now := sideOf(before), sideOf(after)
	// A change that takes a policy out of "layers" must not hide what it does to that policy.
	paths := slices.Concat(then.settingsAmong(before.Paths), now.settingsAmong(after.Paths))
	if w.Env.FlagFile != "" && vfs.Within(vfs.RealPath(w.Env.FS, filepath.Dir(w.Env.FlagFile)), root) {
		paths = append(paths, w.Env.FlagFile)
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)

	var pairs [][2]*settings.Snapshot
	for _, unit := range unitsOf(paths, then, now) {
		old, current := then.loadUnit(unit, root), now.loadUnit(unit, root)
		if err := cmp.Or(old.PastLimit(), current.PastLimit()); err != nil {
			return nil, err
		}
		pairs = append(pairs, [2]*settings.Snapshot{old, current})
		then.lookFor(marketplaceFilesOf(old)...)
		now.lookFor(marketplaceFilesOf(current)...)
	}
	files := slices.Concat(before.Paths, after.Paths)
	neighbours, err := neighboursAmong(files, then, now)
	if err != nil {
		return nil, err
	}
	crossedBefore, crossedAfter := before.Crossed(), after.Crossed() // by loading alone: deciding a call follows links too

	all := configChanges(then, now, paths)
	compared := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return filepath.Base(path) != config.Name })
	for _, pair := range pairs {
		others := slices.Concat(then.otherTargetsIn(pair[0]), now.otherTargetsIn(pair[1]))
		all = append(all, diff.CompareOnTargets(pair[0], pair[1], others, showSecrets)...)
		for _, d := range slices.Concat(pair[0].Documents, pair[1].Documents) {
			compared = append(compared, d.Path)
		}
	}
	for _, n := range neighbours {
		all, compared = append(all, n.Compare(showSecrets)...), append(compared, n.Paths()...)
	}
	for _, path := range after.Paths {
		if filepath.Base(path) == settings.MarketplaceFileName && filepath.Base(filepath.Dir(path)) == settings.ManifestFolder {
			all = append(all, diff.CompareMarketplaces(then.Env.ReadJSON(path), now.Env.ReadJSON(path), showSecrets)...)
		}
	}
	scripts := diff.NewScripts(root, before, after, files, compared, showSecrets)
	for _, pair := range pairs {
		all = append(all, scripts.Compare(pair[0], pair[1])...)
	}
	for _, n := range neighbours {
		all = append(all, scripts.CompareNeighbours(n)...)
	}
	return diff.InOrder(append(all, scripts.CompareOpaque(crossedBefore, crossedAfter)...)), nil
}

// lookFor has a tree note the links and submodules on the way to paths, which its list of files does not reach into.
func (w *Workspace) lookFor(paths ...string) {
	for _, path := range paths {
		_, _ = vfs.Stat(w.Env.FS, path)
	}
}

// marketplaceFilesOf returns the catalogs of the marketplaces that settings declare by a path in the project.
func marketplaceFilesOf(s *settings.Snapshot) (paths []string) {
	for _, declared := range s.Lookup("extraKnownMarketplaces").Members() {
		switch from := declared.Get("source"); from.Get("source").Str() {
		case "directory":
			paths = append(paths, filepath.Join(s.Dir, from.Get("path").Str(), settings.ManifestFolder, settings.MarketplaceFileName))
		case "file":
			paths = append(paths, filepath.Join(s.Dir, from.Get("path").Str()))
		}
	}
	return paths
}

// settingsAmong returns where a checkout with these files may have settings and configuration.
func (w *Workspace) settingsAmong(files []string) (paths []string) {
	var others []string
	for _, path := range files {
		switch name := filepath.Base(path); {
		case name == settings.FolderName: // a link to a folder
			paths = append(paths, filepath.Join(path, settings.FileName), filepath.Join(path, settings.LocalFileName), filepath.Join(path, config.Name))
		case name == settings.DropInFolder:
			paths = append(paths, filepath.Join(filepath.Dir(path), settings.ManagedFileName))
		case !strings.Contains(name, ".json") && !device.IsExport(name):
		case isSettingsName(filepath.Base(filepath.Dir(path)), name):
			paths = append(paths, path)
		default:
			others = append(others, path)
		}
	}
	for _, path := range paths {
		if filepath.Base(path) != config.Name {
			continue
		}
		config := w.configAt(filepath.Dir(path))
		if file := config.Project; file != nil {
			for _, entry := range file.Tree.Root.Get("layers").Members() {
				w.lookFor(filepath.Join(file.Root, entry.Name()))
			}
		}
		for _, other := range others {
			if _, mapped := config.LayerOf(other); mapped {
				paths = append(paths, other)
			}
		}
	}
	return paths
}

// A unit is a set of files that are compared together: a project's, or one
// layer's where the repository keeps a policy or a user file for use elsewhere.
type unit struct {
	env       settings.Env
	isProject bool
	layer     settings.Layer
}

func unitsOf(paths []string, then, now *Workspace) []unit {
	var units []unit
	seen := map[string]bool{}
	for _, path := range paths {
		env, _, ok := now.locate(path)
		if !ok {
			env, _, ok = then.locate(path)
		}
		u, id := unit{env, true, 0}, env.Dir
		if layer, named := env.As[path]; named {
			u, id = unit{env, false, layer}, path
		} else if env.ManagedDir != now.Env.ManagedDir {
			u, id = unit{env, false, settings.Managed}, filepath.Join(env.ManagedDir, settings.ManagedFileName)
		}
		if ok && !seen[id] {
			seen[id] = true
			units = append(units, u)
		}
	}
	return units
}

// otherTargetsIn returns the systems and releases that read a snapshot's shared files, beside its own.
func (w *Workspace) otherTargetsIn(s *settings.Snapshot) (others []target.Target) {
	for _, d := range s.Documents {
		view := View{Project: project.Project{Snapshot: s, Config: w.configAt(filepath.Dir(d.Path)), Asked: w.Asked}, Document: d}
		others = append(others, view.otherTargets()...)
	}
	return others
}

func (w *Workspace) loadUnit(u unit, root string) *settings.Snapshot {
	u.env.FS = w.Env.FS
	return w.load(u.env).Only(func(d *settings.Document) bool {
		if !u.isProject {
			return d.Layer == u.layer
		}
		return !d.Layer.InRepository() || vfs.Within(d.Path, root) // a worktree also reads the main checkout's local file
	})
}
