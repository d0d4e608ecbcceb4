package settings

import (
	"slices"
	"strings"

	"settings-ls/analysis/git"
	"settings-ls/analysis/target"
)

// homeFiles are found in a home folder, and hardly ever in a project.
var homeFiles = []string{
	".bash_aliases", ".bash_profile", ".bashrc", ".gitconfig", ".inputrc", ".profile", ".stow-local-ignore",
	".tmux.conf", ".vimrc", ".wezterm.lua", ".zprofile", ".zshenv", ".zshrc",
}

// IsDotfile reports whether a file in a project's .claude folder seems to be
// kept there for installing in ~/.claude. It takes two signs to say so.
func (e Env) IsDotfile(d *Document) bool {
	folder, _, inFolder := strings.Cut(target.Disk.ToSlash(d.Path), "/"+FolderName+"/")
	if d.Layer != Project || !inFolder || d.InPlugin() || namesOwnFolder(d.File.Text) {
		return false
	}
	dir := d.Path[:len(folder)]
	entries, _ := e.FS.ReadDir(dir) // a folder that cannot be listed shows no signs
	signs, hasConfig, onlyHidden := 0, false, true
	for _, entry := range entries {
		name := entry.Name()
		hasConfig, onlyHidden = hasConfig || name == ".config", onlyHidden && (name[0] == '.' || name == "README.md")
		if slices.Contains(homeFiles, name) {
			// The sandbox leaves empty files of these names in a project.
			if info, err := entry.Info(); err == nil && info.Size() > 0 {
				signs++
			}
		}
	}
	root, name := git.Root(e.FS, dir), strings.ToLower(target.Disk.Base(dir))
	if strings.Contains(strings.ToLower(target.Disk.Base(root)), "dotfiles") || strings.Contains(name, "dotfiles") {
		if signs++; hasConfig || dir != root && onlyHidden {
			signs++
		}
	}
	isStowPackage := dir != root && onlyHidden && slices.Contains([]string{"claude", "claude-code", "claudecode", "home"}, name)
	return signs >= 2 || isStowPackage
}

// namesOwnFolder reports whether a file runs something from the project's .claude folder, as only a project's would.
func namesOwnFolder(text string) bool {
	_, after, found := strings.Cut(text, ProjectDirVariable)
	return found && strings.HasPrefix(strings.TrimLeft(after, `}\"`), "/"+FolderName+"/")
}
