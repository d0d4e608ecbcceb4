package analysis

import (
	"path/filepath"
	"slices"
	"strings"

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
	return strings.HasPrefix(data, "#!")
}

// OpenScript returns the view of a file that a hook runs, or nil.
func (o *NeighbourOpener) OpenScript(path string) *View {
	w := o.Workspace
	if !w.IsScript(path) {
		return nil
	}
	realPath := vfs.RealPath(w.Env.FS, path)
	for _, env := range append(w.placesAbove(path), w.Env) {
		p := o.project(env)
		if script := p.scriptAt(realPath); script != nil {
			named := *script
			named.File = source.NewFile(path, script.File.Text)
			return &View{Project: p.Project, Script: &named}
		}
	}
	return nil
}

func (p readProject) scriptAt(realPath string) *settings.HookScript {
	for _, script := range p.scripts() {
		if script.RealPath == realPath {
			return script
		}
	}
	return nil
}

// ScriptsUnder returns the scripts in a folder that hooks run: in the project of any of the views found there, or in one above it.
func (w *Workspace) ScriptsUnder(dir string, found []*View) (views []*View) {
	seen := map[site]bool{}
	isNew := func(env settings.Env) bool {
		key := site{env.Dir, env.ManagedDir, env.Visit}
		defer func() { seen[key] = true }()
		return !seen[key]
	}
	for _, view := range slices.Backward(found) { // the last have read their neighbours
		if view.Stray == "" && isNew(view.Snapshot.Env) {
			views = append(views, scriptViews(view.Project)...)
		}
	}
	for _, env := range w.placesAbove(dir) {
		if isNew(env) {
			views = append(views, scriptViews(w.project(env, w.configAt(env.Dir)))...)
		}
	}
	views = slices.DeleteFunc(views, func(view *View) bool { return !vfs.Within(view.Path(), dir) })
	slices.SortStableFunc(views, func(a, b *View) int { return strings.Compare(a.Path(), b.Path()) })
	return views
}

// placesAbove lists the plugin and the projects that a path lies in, nearest first.
func (w *Workspace) placesAbove(path string) (places []settings.Env) {
	if env, located := settings.LocateNeighbours(w.Env, path); located {
		places = append(places, env)
	}
	for env := w.Env; path != filepath.Dir(path); path = filepath.Dir(path) {
		if folder := filepath.Join(path, settings.FolderName); !w.Env.Hides(folder) && vfs.IsDir(env.FS, folder) {
			env.Dir = path
			places = append(places, env)
		}
	}
	return places
}
