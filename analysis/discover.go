package analysis

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"settings-ls/analysis/config"
	"settings-ls/analysis/device"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/vfs"
)

// A Finder looks for settings files in a tree of folders.
type Finder struct {
	Workspace *Workspace
	// Skip lists the folders to leave out under a checkout, or under the folder that the search starts in.
	Skip func(dir string) []string
	// Progress, if set, is told of each folder.
	Progress func()

	skipped map[string]bool
	found   []string
	// sites are the paths under which there may be neighbours, the searched folder first.
	sites []string
	// projects are the folders with a .claude or .git.
	projects []string
}

// Find returns the paths under dir that are named as settings or configuration
// files are, or that a configuration gives a layer. It follows no link but a .claude.
func (f *Finder) Find(dir string) ([]string, error) {
	f.skipped, f.found, f.projects, f.sites = map[string]bool{}, nil, nil, []string{dir}
	err := f.walk(dir, f.Workspace.configAt(dir), true)
	return f.found, err
}

func (f *Finder) walk(dir string, configs config.Set, isTop bool) error {
	fsys := f.Workspace.Env.FS
	entries, err := fsys.ReadDir(dir)
	if err != nil {
		return err
	}
	if f.Progress != nil {
		f.Progress()
	}
	has := func(name string) bool {
		_, ok := slices.BinarySearchFunc(entries, name, func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) })
		return ok
	}
	if isTop || has(".git") {
		for _, folder := range f.Skip(dir) {
			f.skipped[folder] = true
		}
	}
	if has(settings.FolderName) || has(".git") {
		f.projects = append(f.projects, dir)
	}
	if has(settings.FolderName) {
		configs = f.Workspace.configAt(dir)
	}
	for _, entry := range entries {
		name := entry.Name()
		isFolder := entry.IsDir()
		f.noteNeighbours(dir, name)
		if !isFolder && name != settings.FolderName && !strings.Contains(name, ".json") && !config.ResemblesName(name) && !device.IsExport(name) {
			continue
		}
		path := filepath.Join(dir, name)
		_, mapped := configs.LayerOf(path)
		switch {
		case mapped || isSettingsName(filepath.Base(dir), name) || !isFolder && config.ResemblesName(name):
			f.found = append(f.found, path)
		case name == ".git" || name == "node_modules" || f.skipped[path] || f.Workspace.Env.Hides(path) && !f.Workspace.Env.Hides(dir):
		case isFolder || name == settings.FolderName && filepath.Base(dir) != name && vfs.IsDir(fsys, path):
			_ = f.walk(path, configs, false) // Claude Code could not start in a folder that we cannot read either
		}
	}
	return nil
}

// Projects returns the folders below that of the last Find in which someone would start Claude Code: checkouts, and
// folders with a .claude. The searched folder is among them if it has settings or servers, or if there is no other.
func (f *Finder) Projects() []string {
	env, top := f.Workspace.Env, f.sites[0]
	projects := slices.DeleteFunc(slices.Clone(f.projects), func(dir string) bool {
		return dir == top || dir == env.Home || slices.Contains(strings.Split(dir[len(top):], string(filepath.Separator)), settings.FolderName)
	})
	hasSettings := slices.ContainsFunc(f.found, func(path string) bool { return filepath.Dir(path) == filepath.Join(top, settings.FolderName) })
	if len(projects) == 0 || top != env.Home && (hasSettings || slices.Contains(f.sites, filepath.Join(top, settings.ServersFileName))) {
		return slices.Insert(projects, 0, top)
	}
	return projects
}

func isSettingsName(folder, name string) bool {
	switch name {
	case settings.FileName, settings.LocalFileName:
		return folder == settings.FolderName || !strings.HasPrefix(folder, ".")
	case config.Name, settings.ManagedFileName:
		return true
	}
	return folder == settings.DropInFolder && filepath.Ext(name) == ".json"
}

// noteNeighbours records the path under which a folder's entry puts neighbours, if it does.
func (f *Finder) noteNeighbours(dir, name string) {
	switch name {
	case settings.ManifestFolder:
		f.sites = append(f.sites, dir)
	case settings.FolderName, settings.ServersFileName, settings.ManagedServersFileName:
		if path := filepath.Join(dir, name); !f.Workspace.Env.Hides(path) || f.Workspace.Env.Hides(dir) {
			f.sites = append(f.sites, path)
		}
	}
}

// Neighbours returns the views of those under the folder of the last Find. One may come more than once.
func (f *Finder) Neighbours(opener *NeighbourOpener) (found []*View) {
	top := f.sites[0]
	isSkipped := func(path string) bool {
		for ; len(path) > len(top); path = filepath.Dir(path) {
			if f.skipped[path] {
				return true
			}
		}
		return false
	}
	for _, site := range f.sites {
		views, _ := opener.Under(site)
		for _, view := range views {
			if !isSkipped(view.Path()) {
				found = append(found, view)
			}
		}
	}
	return found
}
