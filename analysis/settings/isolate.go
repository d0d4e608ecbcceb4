package settings

import (
	"slices"

	"settings-ls/analysis/git"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

// Hides reports whether a path is in a configuration folder of the user's that Isolated leaves out.
func (e Env) Hides(path string) bool { return e.Isolated && e.hider()(path) }

// hider returns Hides for an isolated Env, to be asked about many paths.
func (e Env) hider() func(path string) bool {
	folders := []string{target.Disk.Join(e.Home, FolderName)}
	// A project may itself be kept in such a folder, as a plugin is, and CLAUDE_CONFIG_DIR may name the project's own.
	if e.UserDir() != target.Disk.Join(e.Dir, FolderName) {
		folders = append(folders, e.UserDir())
	}
	folders = slices.DeleteFunc(folders, func(folder string) bool { return target.Disk.Within(e.Dir, folder) })
	return func(path string) bool {
		return slices.ContainsFunc(folders, func(folder string) bool { return target.Disk.Within(path, folder) })
	}
}

// confined returns the file system for everything that is looked up once the settings are
// loaded. If Isolated, it hides the home folder, but for the checkout and the settings files.
func (e Env) confined(files []Candidate) vfs.FS {
	if !e.Isolated {
		return e.FS
	}
	spellings := func(path string) []string { return []string{path, vfs.RealPath(e.FS, path)} }
	var homes, shown []string
	if e.Home != "" {
		homes = spellings(e.Home)
	}
	project := git.Root(e.FS, e.Dir)
	if vfs.Within(e.Home, project) {
		project = e.Dir // a home folder that is a checkout is not the project of every folder in it
	}
	for _, file := range files {
		shown = append(shown, spellings(file.Path)...)
	}
	projects := spellings(project)
	within := func(path string, dirs []string) bool {
		return slices.ContainsFunc(dirs, func(dir string) bool { return vfs.Within(path, dir) })
	}
	shown = append(shown, projects...)
	hides := e.hider()
	return vfs.Hide(e.FS, func(path string) bool {
		// The folders above what is shown are needed to resolve it.
		return (hides(path) || within(path, homes) && !within(path, projects)) &&
			!slices.ContainsFunc(shown, func(file string) bool { return vfs.Within(file, path) })
	})
}
