package settings

import (
	"path/filepath"
	"slices"
	"strings"

	"settings-ls/analysis/git"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

// Locate finds the layer of a file from its path, or from the link that leads
// to it, and returns the Env whose snapshot holds the file under that path.
// It reports false for a file that is not a settings file.
func Locate(env Env, path string) (Env, Layer, bool) {
	layer, named := env.As[path]
	env.As = nil
	as := func(layer Layer) (Env, Layer, bool) {
		env.As = map[string]Layer{path: layer}
		return env, layer, true
	}
	folder, name := target.Disk.Dir(path), target.Disk.Base(path)
	inProject := target.Disk.Base(folder) == FolderName && (name == FileName || name == LocalFileName)
	if named {
		if inProject && layer.InRepository() {
			env.Dir = target.Disk.Dir(folder)
		}
		return as(layer)
	}

	candidates := env.ownCandidates()
	if i := slices.IndexFunc(candidates, func(c Candidate) bool { return c.Path == path }); i >= 0 {
		return env, candidates[i].Layer, true
	}
	// The user's file is that even when isolated, or when CLAUDE_CONFIG_DIR selects another.
	candidates = append([]Candidate{{User, target.Disk.Join(env.UserDir(), FileName)}}, candidates...)
	candidates = append(candidates, Candidate{User, target.Disk.Join(env.Home, FolderName, FileName)})
	if i := env.indexOfSameFile(candidates, path); i >= 0 && (candidates[i].Layer == User || !inProject) {
		return as(candidates[i].Layer)
	}

	switch {
	case inProject && env.Hides(path):
		env.Dir = target.Disk.Dir(folder)
		return as(Local)
	case inProject:
		env.Dir = target.Disk.Dir(folder)
		if name == LocalFileName {
			return env, Local, true
		}
		return env, Project, true
	case name == ManagedFileName && target.Disk.Base(folder) != FolderName:
		env.ManagedDir = folder
		return env, Managed, true
	case target.Disk.Base(folder) == DropInFolder && isDropInName(name):
		env.ManagedDir = target.Disk.Dir(folder)
		return env, Managed, true
	}
	return env, 0, false
}

// mainCheckout returns the root of the repository that dir is in, or of its
// main checkout if that is a linked worktree. It returns "" outside git.
func mainCheckout(fsys vfs.FS, dir string) string {
	for {
		info, err := vfs.Stat(fsys, filepath.Join(dir, ".git"))
		switch {
		case err == nil && info.IsDir():
			return dir
		case err == nil:
			return followWorktree(fsys, dir)
		case dir == filepath.Dir(dir):
			return ""
		}
		dir = filepath.Dir(dir)
	}
}

// followWorktree reads the .git file in root. A submodule, a bare repository's
// worktree and a worktree that its repository does not list are their own roots
// (location/worktree-without-back-link).
func followWorktree(fsys vfs.FS, root string) string {
	pointer := func(folder, name, prefix string) string {
		data, _ := fsys.ReadFile(filepath.Join(folder, name)) // an unreadable pointer fails the comparison below
		path := filepath.FromSlash(strings.TrimSpace(strings.TrimPrefix(data, prefix)))
		if filepath.IsAbs(path) {
			return filepath.Clean(path)
		}
		return filepath.Join(folder, path)
	}
	gitDir := pointer(root, ".git", "gitdir:")
	common, back := pointer(gitDir, "commondir", ""), pointer(gitDir, "gitdir", "")
	if filepath.Base(common) == ".git" && filepath.Dir(gitDir) == filepath.Join(common, "worktrees") &&
		vfs.RealPath(fsys, back) == vfs.RealPath(fsys, filepath.Join(root, ".git")) {
		return filepath.Dir(common)
	}
	return root
}

// UnreadProjectFile returns the project file of a folder above the start folder, in the same
// checkout. Claude Code does not read it, which surprises. It returns "" if there is none.
func (e Env) UnreadProjectFile() string {
	for dir, root := e.Dir, git.Root(e.FS, e.Dir); dir != root; {
		dir = target.Disk.Dir(dir)
		path := target.Disk.Join(dir, FolderName, FileName)
		if _, err := vfs.Stat(e.FS, path); err == nil && dir != e.Home {
			return path
		}
	}
	return ""
}
