package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"settings-ls/analysis"
	"settings-ls/analysis/config"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/shell"
	"settings-ls/analysis/vfs"
	"settings-ls/schema"
)

// An input is a file to check.
type input struct {
	view *analysis.View
	// writable is set if --fix may change the file.
	writable bool
}

// An inputList collects each file once, however many paths lead to it.
type inputList struct {
	fs     vfs.FS
	inputs []input
	index  map[string]int
	// projects are the folders around which a stray configuration is looked for.
	projects   []string
	neighbours *analysis.NeighbourOpener
}

func (l *inputList) add(view *analysis.View, named bool) {
	if view == nil {
		return
	}
	in := input{view, view.Stray == "" && view.Script == nil && (named || isInRepository(view))}
	realPath := vfs.RealPath(l.fs, view.Path())
	if i, seen := l.index[realPath]; seen {
		if l.inputs[i].view.Stray != "" && view.Stray == "" {
			l.inputs[i] = in // it is read after all, through a link
		}
		l.inputs[i].writable = l.inputs[i].writable || in.writable && l.inputs[i].view.Path() == view.Path()
		return
	}
	l.index[realPath] = len(l.inputs)
	l.inputs = append(l.inputs, in)
}

// isInRepository goes by the path as well as the layer, since a repository's configuration can give any file a layer.
func isInRepository(view *analysis.View) bool {
	if view.ConfigFile != nil {
		return view.ConfigFile == view.Config.Project
	}
	return view.Script == nil && view.Document.Layer.InRepository() && filepath.Base(filepath.Dir(view.Path())) == settings.FolderName
}

// inputs resolves the arguments of check and tidy.
func (a *app) inputs(workspace *analysis.Workspace, paths []string) ([]input, error) {
	list := &inputList{fs: workspace.Env.FS, index: map[string]int{}, neighbours: &analysis.NeighbourOpener{Workspace: workspace}}
	if len(paths) == 0 {
		if a.as != "" {
			return nil, errors.New("--as needs the files that it applies to")
		}
		for _, view := range workspace.Views() {
			list.add(view, view.Path() == workspace.Env.FlagFile)
		}
		for _, view := range workspace.UnreadConfigs(a.dir) {
			list.add(view, false)
		}
		return list.checked()
	}
	workspace.Env.As = map[string]settings.Layer{}
	for _, path := range paths {
		if err := a.addPath(list, workspace, a.abs(path)); err != nil {
			return nil, fmt.Errorf("%s: %w", path, vfs.Cause(err))
		}
	}
	// A change to a settings file can break the expectations beside it.
	for _, in := range list.inputs {
		if isInRepository(in.view) {
			list.projects = append(list.projects, in.view.Snapshot.Dir)
		}
		if config := in.view.Config.Project; config != nil && vfs.Within(in.view.Path(), config.Root) {
			list.add(workspace.Open(config.Path()), false)
		}
	}
	for _, view := range workspace.UnreadConfigs(list.projects...) {
		list.add(view, false)
	}
	return list.checked()
}

// checked returns the inputs, unless the search for some project's neighbours gave up.
func (l *inputList) checked() ([]input, error) {
	for _, in := range l.inputs {
		if d := in.view.Document; d != nil && d.Kind != settings.SettingsKind && in.view.Snapshot.SearchPastLimit() != nil {
			return nil, in.view.Snapshot.SearchPastLimit()
		}
	}
	return l.inputs, nil
}

func (a *app) addPath(list *inputList, workspace *analysis.Workspace, path string) error {
	open := func(path string) *analysis.View {
		if layer, ok := schema.ParseLayer(a.as); ok {
			workspace.Env.As[path] = layer
		}
		return workspace.Open(path)
	}
	switch info, err := vfs.Stat(a.fs, path); {
	case filepath.Base(path) == config.Name && workspace.Open(path) != nil: // what keeps it from being read is a finding
	case err != nil:
		return err
	case info.IsDir():
		finder := &analysis.Finder{Workspace: workspace, Skip: a.git.Add}
		found, err := a.find(finder, path)
		var views []*analysis.View
		for _, path := range found {
			if view := open(path); view != nil {
				views = append(views, view)
			}
		}
		views = append(views, finder.Neighbours(list.neighbours)...)
		for _, view := range append(views, workspace.ScriptsUnder(path, views)...) {
			list.add(view, false)
		}
		return err
	case a.as == "" && shell.HasScriptSuffix(path): // pre-commit passes thousands, and most are no hook's
		list.add(list.neighbours.OpenScript(path), true)
		return nil
	}
	view := open(path)
	if view == nil {
		view = workspace.OpenLinkedConfig(path)
	}
	if view == nil {
		_, located := settings.LocateNeighbours(workspace.Env, path)
		if view = list.neighbours.Open(path); view == nil && (located && filepath.Ext(path) == ".md" || analysis.IsLookalike(path)) {
			return nil
		}
	}
	namedLikeConfig := config.ResemblesName(filepath.Base(path))
	if view == nil && !namedLikeConfig {
		view = workspace.OpenStray(path)
	}
	switch {
	case view == nil && (namedLikeConfig && a.noConfig || workspace.IsScript(path)):
		return nil
	case view == nil:
		return errors.New("not a Claude Code settings file; to check it as one, add --as LAYER")
	case view.Document != nil && (errors.Is(view.Document.Err, fs.ErrPermission) || errors.Is(view.Document.Err, vfs.ErrCredentialStore)):
		return view.Document.Err
	}
	list.add(view, true)
	if view.ConfigFile != nil && isInRepository(view) {
		// A change to the configuration can uncover findings in the shared file beside it.
		list.add(workspace.Open(filepath.Join(filepath.Dir(path), settings.FileName)), false)
	}
	return nil
}

// find lists the settings files under dir, and shows progress on a terminal once that takes a second.
func (a *app) find(finder *analysis.Finder, dir string) ([]string, error) {
	step, finish := a.progressLine("Looking for settings files: %d folders")
	defer finish()
	finder.Progress = step
	return finder.Find(dir)
}
