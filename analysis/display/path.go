package display

import "settings-ls/analysis/target"

// ShortPath writes a path from the start folder or the home folder, if it is in one.
func ShortPath(os target.OS, dir, home, path string) string {
	fromHome, inHome := os.Below(path, home)
	inHome = inHome && home != ""
	if relative, ok := os.Below(path, dir); ok && (!inHome || len(dir) > len(home)) {
		return relative
	}
	if inHome {
		return os.Join("~", fromHome)
	}
	return path
}
