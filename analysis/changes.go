package analysis

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"settings-ls/analysis/diff"
	"settings-ls/analysis/git"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/vfs"
)

// Changes compares every project and policy in a checkout with a revision, by
// effect. present lists the checkout's settings files now, as a Finder does.
// This machine's user and managed files and ignored local files are left out,
// so that every reviewer sees the same.
func (w *Workspace) Changes(revision *git.Revision, present []string, showSecrets bool) ([]diff.Change, error) {
	listed, err := revision.Paths()
	if err != nil {
		return nil, err
	}
	then, now := vfs.Overlay(w.Env.FS), vfs.Overlay(w.Env.FS)
	past, err := w.pathsAt(revision, listed, then)
	if err != nil {
		return nil, err
	}
	// A submodule, or a worktree under .claude/worktrees, is in no revision of this checkout.
	present = slices.DeleteFunc(slices.Clone(present), func(path string) bool {
		owner := strings.TrimSuffix(filepath.Dir(path), string(filepath.Separator)+settings.FolderName)
		return git.Root(w.Env.FS, owner) != revision.Root
	})
	paths := slices.Concat(past, present)
	if w.Env.FlagFile != "" && vfs.Within(w.Env.FlagFile, revision.Root) {
		paths = append(paths, w.Env.FlagFile)
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)

	if err := revision.Restore(then, paths); err != nil {
		return nil, err
	}
	for _, path := range present {
		if filepath.Base(path) == settings.LocalFileName && w.Git(path) == git.Ignored {
			now.Remove(path)
		}
	}

	var pairs [][2]*settings.Snapshot
	var scripts []string
	for _, unit := range w.unitsOf(paths, then) {
		pair := [2]*settings.Snapshot{w.loadUnit(unit, then, revision.Root), w.loadUnit(unit, now, revision.Root)}
		if err := cmp.Or(pair[0].PastLimit(), pair[1].PastLimit()); err != nil {
			return nil, err
		}
		pairs = append(pairs, pair)
		for _, script := range diff.Scripts(pair[0]) {
			_, committed := slices.BinarySearch(listed, script.Path) // spares starting git
			if committed || vfs.Within(script.Path, revision.Root) && w.Git(script.Path) != git.Ignored {
				scripts = append(scripts, script.Path)
			}
		}
	}
	if err := revision.Restore(then, scripts); err != nil {
		return nil, err
	}

	// A policy's change shows in every project under it.
	var changes []diff.Change
	seen := map[[2]string]bool{}
	for _, pair := range pairs {
		for _, change := range diff.CompareLayers(pair[0], pair[1], showSecrets) {
			if id := [2]string{change.Span.File.Path, change.Describe(strings.Clone)}; !seen[id] {
				seen[id] = true
				changes = append(changes, change)
			}
		}
	}
	diff.Sort(changes)
	return changes, nil
}

// pathsAt lists where a revision may have settings files, and restores its configuration in then:
// a change that takes a policy out of "layers" must not hide what it does to that policy.
func (w *Workspace) pathsAt(revision *git.Revision, listed []string, then *vfs.Memory) ([]string, error) {
	configPaths := slices.DeleteFunc(slices.Clone(listed), func(path string) bool { return filepath.Base(path) != lint.ConfigName })
	if err := revision.Restore(then, configPaths); err != nil {
		return nil, err
	}
	configs := []lint.Config{w.configAt(revision.Root)}
	for _, path := range configPaths {
		configs = append(configs, w.With(then).configAt(filepath.Dir(path)))
	}
	var paths []string
	for _, path := range listed {
		gives := func(config lint.Config) bool { _, mapped := config.LayerOf(path); return mapped }
		switch name := filepath.Base(path); {
		case name == settings.FolderName: // a link to a folder
			paths = append(paths, filepath.Join(path, settings.FileName), filepath.Join(path, settings.LocalFileName))
		case filepath.Ext(name) == ".json" && (isSettingsName(filepath.Base(filepath.Dir(path)), name) || slices.ContainsFunc(configs, gives)):
			paths = append(paths, path)
		}
	}
	return paths, nil
}

// A unit is a set of files that are compared together: a project's, or one
// layer's where the repository keeps a policy or a user file for use elsewhere.
type unit struct {
	env       settings.Env
	isProject bool
	layer     settings.Layer
}

func (w *Workspace) unitsOf(paths []string, then vfs.FS) []unit {
	isolated := *w
	isolated.Env.Isolated = true
	var units []unit
	seen := map[string]bool{}
	for _, path := range paths {
		env, _, ok := isolated.locate(path)
		if !ok {
			env, _, ok = isolated.With(then).locate(path)
		}
		u, id := unit{env, true, 0}, env.Dir
		if layer, named := env.As[path]; named {
			u, id = unit{env, false, layer}, path
		} else if env.ManagedDir != w.Env.ManagedDir {
			u, id = unit{env, false, settings.Managed}, filepath.Join(env.ManagedDir, settings.ManagedFileName)
		}
		if ok && !seen[id] {
			seen[id] = true
			units = append(units, u)
		}
	}
	return units
}

func (w *Workspace) loadUnit(u unit, fsys vfs.FS, root string) *settings.Snapshot {
	u.env.FS = fsys
	return w.load(u.env).Only(func(d *settings.Document) bool {
		if !u.isProject {
			return d.Layer == u.layer
		}
		return !d.Layer.InRepository() || vfs.Within(d.Path, root) // a worktree also reads the main checkout's local file
	})
}
