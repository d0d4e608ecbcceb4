package analysis

import (
	"io/fs"
	"path/filepath"
	"slices"

	"settings-ls/analysis/config"
	"settings-ls/analysis/git"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/vfs"
)

// toolFolders are where other tools keep their configuration.
var toolFolders = []string{".config", ".github", ".vscode"}

// UnreadConfigs returns the files that were meant to configure the projects in
// dirs and do not: those with a wrong name or place, and a user's that cannot be read.
func (w *Workspace) UnreadConfigs(dirs ...string) []*View {
	if w.NoConfig {
		return nil
	}
	env := w.Env
	var views []*View
	if user := userConfig(env); user != nil && user.Unreadable() {
		views = append(views, w.openConfig(user.Path()))
	}
	searched := map[string]bool{"": true}
	search := func(folder string) []fs.DirEntry {
		if searched[folder] || env.Hides(folder) {
			return nil
		}
		searched[folder] = true
		entries, _ := env.FS.ReadDir(folder) // most of these do not exist
		for _, entry := range entries {
			if view := w.openStrayConfig(folder, entry.Name()); view != nil {
				views = append(views, view)
			}
		}
		return entries
	}
	if !env.Isolated && env.Home != "" {
		// These come first so that their subfolders, which are many, are not searched below.
		search(env.UserDir())
		search(filepath.Join(env.Home, settings.FolderName))
		search(env.Home)
		search(filepath.Join(env.Home, ".config"))
	}
	for _, dir := range slices.Compact(dirs) {
		for root := git.Root(env.FS, dir); ; dir = filepath.Dir(dir) {
			for _, entry := range search(dir) {
				if slices.Contains(toolFolders, entry.Name()) {
					search(filepath.Join(dir, entry.Name()))
				}
			}
			for _, entry := range search(filepath.Join(dir, settings.FolderName)) {
				if entry.IsDir() {
					search(filepath.Join(dir, settings.FolderName, entry.Name()))
				}
			}
			if dir == root {
				break
			}
		}
	}
	return views
}

// openStrayConfig returns the view of a file that is meant as configuration and is not read, or nil.
func (w *Workspace) openStrayConfig(folder, name string) *View {
	if w.NoConfig || !config.ResemblesName(name) {
		return nil
	}
	path := filepath.Join(folder, name)
	file := config.Read(w.Env.FS, path, folder)
	if file == nil || !file.IsMeantAsConfig(w.Env.UserDir()) || w.OpenLinkedConfig(path) != nil {
		return nil
	}
	view := &View{Project: w.project(w.Env, w.configAt(folder)), ConfigFile: file}
	view.Stray = path
	return view
}

// OpenLinkedConfig returns the view of a configuration that applies here or at path, and leads to the same file as path.
func (w *Workspace) OpenLinkedConfig(path string) *View {
	for _, file := range slices.Concat(w.configAt(filepath.Dir(path)).Files(), w.configAt(w.Env.Dir).Files()) {
		if vfs.RealPath(w.Env.FS, file.Path()) == vfs.RealPath(w.Env.FS, path) {
			return w.openConfig(file.Path())
		}
	}
	return nil
}
