package analysis

import (
	"bytes"
	"path/filepath"
	"slices"

	"settings-ls/analysis/project"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/shell"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

func scriptViews(p project.Project) (views []*View) {
	for _, script := range p.Snapshot.HookScripts() {
		views = append(views, &View{Project: p, Script: script})
	}
	return views
}

// IsScript reports whether a file is a program, by its name or first line.
func (w *Workspace) IsScript(path string) bool {
	if shell.HasScriptSuffix(path) {
		return true
	}
	data, _ := w.Env.FS.ReadFile(path) // what cannot be read is no script
	return bytes.HasPrefix(data, []byte("#!"))
}

// openScript returns the view of a file that a hook runs in a project above it, or in the start folder.
func (w *Workspace) openScript(path string) *View {
	if !w.IsScript(path) {
		return nil
	}
	realPath := vfs.RealPath(w.Env.FS, path)
	for _, view := range w.scriptsOf(append(w.projectsAbove(filepath.Dir(path)), w.Env.Dir)) {
		if view.Script.RealPath == realPath {
			view.Script.File = source.NewFile(path, view.Script.File.Text)
			return view
		}
	}
	return nil
}

// ScriptsUnder returns the scripts in a folder that hooks run: those of a project above it, or of one that has any of the files found in it.
func (w *Workspace) ScriptsUnder(dir string, found []string) []*View {
	projects := w.projectsAbove(dir)
	for _, path := range found {
		for folder := filepath.Dir(path); len(folder) > len(dir); folder = filepath.Dir(folder) {
			if filepath.Base(folder) == settings.FolderName {
				projects = append(projects, filepath.Dir(folder))
			}
		}
	}
	return slices.DeleteFunc(w.scriptsOf(slices.Compact(projects)), func(view *View) bool { return !vfs.Within(view.Path(), dir) })
}

// projectsAbove lists dir and the folders above it that have a .claude, nearest first.
func (w *Workspace) projectsAbove(dir string) (projects []string) {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if vfs.IsDir(w.Env.FS, filepath.Join(dir, settings.FolderName)) {
			projects = append(projects, dir)
		}
	}
	return projects
}

func (w *Workspace) scriptsOf(projects []string) (views []*View) {
	for _, dir := range projects {
		env := w.Env
		env.Dir = dir
		views = append(views, scriptViews(w.project(env, w.configAt(dir)))...)
	}
	return views
}
