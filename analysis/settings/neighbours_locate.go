package settings

import "settings-ls/analysis/jsonc"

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
	switch folder, name := env.OS.Dir(path), env.OS.Base(path); {
	case name == ManagedServersFileName:
		env.ManagedDir = folder
		return env, true
	case name == ServersFileName && env.OS.Base(folder) != FolderName && !env.HasManifest(folder) && !env.OS.Within(folder, env.UserDir()):
		env.Dir = folder
		return env, true
	}
	for dir := path; dir != env.OS.Dir(dir); dir = env.OS.Dir(dir) {
		switch {
		case env.HasManifest(dir):
			env.Visit = Visit{Dir: dir, IsPlugin: true}
		case dir == env.UserDir() && dir != env.OS.Join(env.Dir, FolderName), dir == env.OS.Join(env.Home, FolderName):
			env.ConfigDir, env.Visit = dir, Visit{Dir: dir}
		case env.OS.Base(dir) != FolderName:
			continue
		case env.OS.Dir(dir) != env.PolicyDir():
			env.Dir = env.OS.Dir(dir)
		}
		return env, true
	}
	return env, false
}
