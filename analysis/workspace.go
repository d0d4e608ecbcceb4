// Package analysis is the workspace: it finds settings files, opens their projects,
// fixes them and compares revisions. The command line and the language
// server both work through it.
package analysis

import (
	"path/filepath"
	"slices"
	"strings"

	"settings-ls/analysis/config"
	"settings-ls/analysis/git"
	"settings-ls/analysis/project"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/vfs"
)

// A Workspace is a machine's settings files. It reads them afresh for every
// view, through Env.FS, and reuses the work on those that are unchanged.
type Workspace struct {
	// Env.Dir is the project that user and managed files are seen from.
	Env settings.Env
	// Git may be nil.
	Git git.Tracker
	// NoConfig ignores every settings-ls.jsonc.
	NoConfig bool
	Asked    project.Asked
	// Cache may be nil, and may be shared.
	Cache *settings.Cache
}

// Snapshot loads the settings that apply in the start folder.
func (w *Workspace) Snapshot() *settings.Snapshot { return w.load(w.Env) }

// Config returns the configuration that applies in the start folder.
func (w *Workspace) Config() config.Set { return w.configAt(w.Env.Dir) }

// In returns the workspace as seen from another start folder.
func (w *Workspace) In(dir string) *Workspace {
	other := *w
	other.Env.Dir = dir
	return &other
}

// Views returns every file that applies in the start folder, lowest layer first, then
// its neighbours, its hooks' scripts and its configuration. Installed plugins are other people's, and are left out.
func (w *Workspace) Views() []*View { return w.viewsOf(w.project(w.Env, w.configAt(w.Env.Dir))) }

// viewsOf is Views for any project. A plugin that was asked for by name is included.
func (w *Workspace) viewsOf(project project.Project) []*View {
	isInstalled := func(doc *settings.Document) bool {
		return doc.InPlugin() && doc.PluginRoot() != project.Snapshot.Visit.Dir
	}
	var views []*View
	for _, doc := range project.Snapshot.Documents {
		views = append(views, w.asInstalled(&View{Project: project, Document: doc}))
	}
	for _, doc := range project.Snapshot.Neighbours() {
		if !isInstalled(doc) {
			views = append(views, &View{Project: project, Document: doc})
		}
	}
	views = append(views, slices.DeleteFunc(scriptViews(project), func(v *View) bool { return isInstalled(v.Script.Runs[0].Document) })...)
	for _, file := range project.Config.Files() {
		if view := w.openConfig(file.Path()); view != nil {
			views = append(views, view)
		}
	}
	return views
}

// Open returns the view of the settings file, configuration or hook's script at an absolute
// path. It returns nil if the file does not exist or is none of these.
func (w *Workspace) Open(path string) *View {
	if view := w.openConfig(path); view != nil {
		return view
	}
	if env, configs, ok := w.locate(path); ok {
		return w.asInstalled(w.view(env, configs, path))
	}
	if view := (&NeighbourOpener{Workspace: w}).OpenScript(path); view != nil {
		return view
	}
	return w.openStrayConfig(filepath.Dir(path), filepath.Base(path))
}

// asInstalled turns the view of a dotfiles repository's settings into that of the user file, unless
// someone has named its layer. It is a guess, so diff does not follow it.
func (w *Workspace) asInstalled(view *View) *View {
	if view == nil || view.Snapshot.As[view.Path()] == settings.Project || !w.Env.IsDotfile(view.Document) {
		return view
	}
	if _, mapped := view.Config.LayerOf(view.Path()); mapped {
		return view
	}
	env := w.Env
	env.As = map[string]settings.Layer{view.Path(): settings.User}
	return w.view(env, view.Config, view.Path())
}

// locate returns the Env whose snapshot holds a settings file, and the configuration for it.
func (w *Workspace) locate(path string) (settings.Env, config.Set, bool) {
	env := w.Env
	configs := w.configAt(filepath.Dir(path))
	layer, mapped := configs.LayerOf(path)
	if _, named := env.As[path]; mapped && !named {
		env.As = map[string]settings.Layer{path: layer}
	}
	env, _, ok := settings.Locate(env, path)
	if ok && configs.Project == nil {
		configs = w.configAt(env.Dir)
	}
	return env, configs, ok
}

// OpenStray is Open for a file that someone takes for settings although Claude
// Code does not look there. It is seen as the --settings layer. OpenStray
// returns nil if even its name does not suggest settings for Claude Code.
func (w *Workspace) OpenStray(path string) *View {
	folder := filepath.Base(filepath.Dir(path))
	namedSettings := strings.Contains(strings.ToLower(filepath.Base(path)), "settings") && !strings.HasPrefix(folder, ".")
	if !namedSettings && !strings.Contains(folder, "claude") && folder != settings.DropInFolder || !strings.Contains(strings.ToLower(filepath.Base(path)), ".json") {
		return nil
	}
	env := w.Env
	env.As, env.FlagFile = nil, path
	view := w.view(env, w.configAt(env.Dir), path)
	if view != nil {
		view.Stray = path
	}
	return view
}

func (w *Workspace) view(env settings.Env, configs config.Set, path string) *View {
	project := w.project(env, configs)
	if doc := project.Snapshot.Document(path); doc != nil {
		return &View{Project: project, Document: doc}
	}
	return nil
}

func (w *Workspace) openConfig(path string) *View {
	if filepath.Base(path) != config.Name {
		return nil
	}
	env := w.Env
	env.As = nil
	if folder := filepath.Dir(path); folder != env.UserDir() && filepath.Base(folder) == settings.FolderName {
		env.Dir = filepath.Dir(folder)
	}
	configs := w.configAt(env.Dir)
	if !w.NoConfig && env.Isolated && filepath.Dir(path) == env.UserDir() {
		configs.User = config.Read(env.FS, path, env.Home) // it was asked for by name
	}
	for _, file := range configs.Files() {
		if file.Path() == path {
			return &View{Project: w.project(env, configs), ConfigFile: file}
		}
	}
	return nil
}

func (w *Workspace) project(env settings.Env, configs config.Set) project.Project {
	return project.Project{Snapshot: w.load(env), Config: configs, Asked: w.Asked, Git: w.Git}
}

func (w *Workspace) load(env settings.Env) *settings.Snapshot {
	if w.Cache == nil {
		return settings.Load(env)
	}
	return w.Cache.Load(env)
}

// configAt reads the user's configuration, and the nearest one from dir up to the top of its checkout.
func (w *Workspace) configAt(dir string) config.Set {
	if w.NoConfig {
		return config.Set{}
	}
	return settings.Remember(w.Env, settings.Question{Topic: "configuration", Path: dir}, func(env settings.Env) config.Set { return findConfigs(env, dir) })
}

func findConfigs(env settings.Env, dir string) config.Set {
	configs := config.Set{User: userConfig(env)}
	for ; dir != env.Home && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if configs.Project = config.Read(env.FS, filepath.Join(dir, settings.FolderName, config.Name), dir); configs.Project != nil {
			break
		}
		if _, err := env.FS.Lstat(filepath.Join(dir, ".git")); err == nil {
			break
		}
	}
	return configs
}

func userConfig(env settings.Env) *config.File {
	if env.ReadsUserDir() {
		return config.Read(env.FS, filepath.Join(env.UserDir(), config.Name), env.Home)
	}
	return nil
}

// With returns a workspace that reads through another file system.
func (w *Workspace) With(fsys vfs.FS) *Workspace {
	other := *w
	other.Env.FS = fsys
	return &other
}
