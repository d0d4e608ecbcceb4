package analysis

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"settings-ls/analysis/config"
	"settings-ls/analysis/script"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/shell"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

// MayCheck sorts out most files that OpenEdited would refuse, at a fraction of the cost: it parses no settings.
func (w *Workspace) MayCheck(path string) bool {
	switch name, suffix := filepath.Base(path), filepath.Ext(path); {
	case config.ResemblesName(name) || isNearSettings(path):
		return true
	case suffix == ".json" || suffix == ".md":
		_, _, isSettings := w.locate(path)
		return isSettings || w.mayBeNeighbour(path)
	case shell.HasScriptSuffix(name) || suffix == "" && w.IsScript(path):
		return w.mayBeHook(path)
	}
	return false
}

func (w *Workspace) mayBeNeighbour(path string) bool {
	env, located := settings.LocateNeighbours(w.Env, path)
	if !located && !IsLookalike(path) { // which a link may lead to
		return false
	}
	realPath := vfs.RealPath(env.FS, path)
	return reads(env, true, func(file string) bool {
		return filepath.Base(file) == filepath.Base(path) && vfs.RealPath(env.FS, file) == realPath
	})
}

// signsOfHook are words of which a hook's script has one, in its path or text, and most other programs none.
var signsOfHook = []string{"hook", "claude", "tool_", "stdin", "decision", "exit 2", "exit(2"}

// mayBeHook looks for a script's name among the hooks. A project can have hundreds
// of skills and agents, so theirs are searched only for a script that shows a sign.
func (w *Workspace) mayBeHook(path string) bool {
	textOf := func(file string) string {
		data, _ := w.Env.FS.ReadFile(file) // what cannot be read says nothing
		text, _ := source.Decode(data)
		return text
	}
	showsSign := script.ContainsAny(strings.ToLower(strings.TrimPrefix(path, w.Env.Dir)+textOf(path)), signsOfHook...)
	places := slices.CompactFunc(append(w.placesAbove(path), w.Env), func(a, b settings.Env) bool { return a.Dir == b.Dir && a.Visit == b.Visit })
	return slices.ContainsFunc(places, func(env settings.Env) bool {
		return reads(env, showsSign || env.Visit.IsPlugin, func(file string) bool {
			text := textOf(file)
			return strings.Contains(text, filepath.Base(path)) && strings.Contains(text, "hooks")
		})
	})
}

// reads reports whether any of a project's settings files is wanted, or else any of its neighbours.
func reads(env settings.Env, neighboursToo bool, wanted func(path string) bool) bool {
	p := &probe{FS: env.FS, wanted: wanted}
	env.FS, env.Device = p, settings.Device{}
	if snapshot := settings.Load(env); neighboursToo && !p.found {
		snapshot.Neighbours()
	}
	return p.found
}

// A probe sees which files the loader asks for, and gives it none to parse.
type probe struct {
	vfs.FS
	wanted func(path string) bool
	found  bool
}

func (p *probe) ReadFile(path string) (string, error) {
	p.found = p.found || p.wanted(path)
	// A manifest names further files, and a worktree's .git leads to its main checkout.
	if folder := filepath.Base(filepath.Dir(path)); folder == settings.ManifestFolder || filepath.Ext(path) != ".json" && filepath.Ext(path) != ".md" {
		return p.FS.ReadFile(path)
	}
	return "", fs.ErrNotExist
}
