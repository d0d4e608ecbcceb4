package display

import "settings-ls/analysis/target"

// ShortPath writes a file's path from dir or as "~/…", whichever folder is nearer. Either may be "", to leave it out.
func ShortPath(dir, home, path string) string { return shorten(target.Disk, dir, home, path) }

// SettingsPath is ShortPath for a path that may go into a rule or a command: what it shortens gets forward slashes.
func SettingsPath(paths target.Paths, dir, home, path string) string {
	if short := shorten(paths, dir, home, path); short != path {
		return paths.ToSlash(short)
	}
	return path
}

func shorten(paths target.Paths, dir, home, path string) string {
	fromHome, inHome := paths.Below(path, home)
	inHome = inHome && home != ""
	if relative, ok := paths.Below(path, dir); ok && dir != "" && (!inHome || len(dir) > len(home)) {
		return relative
	}
	if inHome {
		return paths.Join("~", fromHome)
	}
	return path
}
