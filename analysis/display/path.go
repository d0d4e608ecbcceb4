package display

import "settings-ls/analysis/target"

// ShortPath writes a path from dir or as "~/…", whichever folder is nearer. Either may be "", to leave it out.
func ShortPath(os target.OS, dir, home, path string) string {
	fromHome, inHome := os.Below(path, home)
	inHome = inHome && home != ""
	if relative, ok := os.Below(path, dir); ok && dir != "" && (!inHome || len(dir) > len(home)) {
		return relative
	}
	if inHome {
		return os.Join("~", fromHome)
	}
	return path
}

// SettingsPath is ShortPath for a path that may go into a rule or a command: what it shortens gets forward slashes.
func SettingsPath(os target.OS, dir, home, path string) string {
	if short := ShortPath(os, dir, home, path); short != path {
		return os.ToSlash(short)
	}
	return path
}
