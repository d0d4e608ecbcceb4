package settings

import (
	"slices"
	"strings"

	"settings-ls/analysis/git"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lazy"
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
	signs := Remember(e, Question{"signs of dotfiles", dir}, func(e Env) int { return e.signsOfDotfiles(dir) }) + e.installedScripts(d, dir)
	if signs == 1 && slices.ContainsFunc(d.Root().Members(), func(n *jsonc.Node) bool {
		key := d.Catalog.Lookup(n.Name())
		return key != nil && key.WorksIn(User) && !key.WorksIn(Project)
	}) {
		signs++
	}
	return signs >= 2
}

// signsOfDotfiles counts those that a folder shows by its name and what lies in it.
func (e Env) signsOfDotfiles(dir string) (signs int) {
	entries, _ := e.FS.ReadDir(dir) // a folder that cannot be listed shows no signs
	hasConfig, onlyHidden := false, true
	for _, entry := range entries {
		name := entry.Name()
		hasConfig, onlyHidden = hasConfig || name == ".config", onlyHidden && (name[0] == '.' || name == "README.md")
		if slices.Contains(homeFiles, name) {
			// The sandbox leaves empty files of these names in a project.
			if info, err := e.FS.Lstat(target.Disk.Join(dir, name)); err == nil && info.Size() > 0 {
				signs++
			}
		}
	}
	root := git.Root(e.FS, dir)
	isPackage := dir != root && onlyHidden // as GNU Stow installs them
	if namedDotfiles(root) || namedDotfiles(dir) {
		if signs++; hasConfig || isPackage {
			signs++
		}
	}
	if isPackage && slices.Contains([]string{"claude", "claude-code", "claudecode", "home"}, strings.ToLower(target.Disk.Base(dir))) {
		signs += 2
	}
	return signs
}

// InDotfilesCheckout reports whether the checkout around dir has "dotfiles" in its name.
func (e Env) InDotfilesCheckout(dir string) bool {
	return namedDotfiles(git.Root(e.FS, dir))
}

func namedDotfiles(dir string) bool {
	return strings.Contains(strings.ToLower(target.Disk.Base(dir)), "dotfiles")
}

// inUserFolder captures the rest of a path in anyone's ~/.claude.
var inUserFolder = lazy.Compile(`(?:~|\$\{?HOME\}?|/(?:Users|home)/[\w.-]+)/\.claude/([\w./-]+\.(?:sh|py|[cm]?[jt]s))\b`)

// userScriptsIn spares a keystroke the search of the strings that it leaves alone.
var userScriptsIn = lazy.Recent(256, func(text string) [][]string { return inUserFolder().FindAllStringSubmatch(text, -1) })

// installedScripts counts the scripts that a settings file runs from ~/.claude, and that lie in its own .claude folder.
func (e Env) installedScripts(d *Document, dir string) int {
	if d.Kind != SettingsKind || !strings.Contains(d.File.Text, "/"+FolderName+"/") {
		return 0
	}
	found := map[string]bool{}
	for n := range d.Root().Walk() {
		if !strings.Contains(n.Text, "/"+FolderName+"/") {
			continue
		}
		for _, match := range userScriptsIn(strings.Clone(n.Text)) {
			if _, err := e.FS.Lstat(target.Disk.Join(dir, FolderName, match[1])); err == nil {
				found[match[1]] = true
			}
		}
	}
	return len(found)
}

// namesOwnFolder reports whether a file runs something from the project's .claude folder, as only a project's would.
func namesOwnFolder(text string) bool {
	_, after, found := strings.Cut(text, ProjectDirVariable)
	return found && strings.HasPrefix(strings.TrimLeft(after, `}\"`), "/"+FolderName+"/")
}
