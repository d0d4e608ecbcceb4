package settings

import (
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/target"
)

// A Visit is a folder whose neighbours are read although a session would not, because one of them was asked for by name.
type Visit struct {
	// Dir is a plugin's root, or the user's folder that Isolated leaves out.
	Dir      string
	IsPlugin bool
	// Listing is a list of the marketplace entries for the plugin, which can declare what a manifest does. It may be nil.
	Listing *jsonc.Node
}

// LocateNeighbours returns the Env whose snapshot has the neighbours at or under a path.
// It reports false for a path that is in no .claude folder or plugin, and is no MCP file.
func LocateNeighbours(env Env, path string) (Env, bool) {
	env.As = nil
	switch folder, name := target.Disk.Dir(path), target.Disk.Base(path); {
	case name == ManagedServersFileName:
		env.ManagedDir = folder
		return env, true
	case name == ServersFileName && target.Disk.Base(folder) != FolderName && !env.HasManifest(folder) && !target.Disk.Within(folder, env.UserDir()):
		env.Dir = folder
		return env, true
	}
	for dir := path; dir != target.Disk.Dir(dir); dir = target.Disk.Dir(dir) {
		switch {
		case env.HasManifest(dir):
			env.Visit = Visit{Dir: dir, IsPlugin: true}
		case dir == env.UserDir() && dir != target.Disk.Join(env.Dir, FolderName), dir == target.Disk.Join(env.Home, FolderName):
			env.ConfigDir, env.Visit = dir, Visit{Dir: dir}
		case target.Disk.Base(dir) != FolderName:
			continue
		case target.Disk.Dir(dir) != env.PolicyDir():
			env.Dir = target.Disk.Dir(dir)
		}
		return env, true
	}
	return env, false
}
