package analysis

import (
	"path/filepath"
	"strings"
	"sync"

	"settings-ls/analysis/project"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/vfs"
)

// A NeighbourOpener opens skills, commands, agents, MCP files, plugins' files and hooks' scripts.
// It reads each project once, so it serves one moment: make another after any change.
type NeighbourOpener struct {
	Workspace *Workspace
	projects  map[site]readProject
}

// A readProject is a project with its scripts, which are read when first asked for.
type readProject struct {
	project.Project
	scripts func() []*settings.HookScript
}

// A site is what LocateNeighbours can change of an Env.
type site struct {
	dir, managedDir string
	visit           settings.Visit
}

// Under returns the views of the neighbours at or under an absolute path that belong to the nearest
// .claude folder or plugin around it. It reports whether there is such a place, or the path is an MCP file.
func (o *NeighbourOpener) Under(path string) (views []*View, located bool) {
	env, located := settings.LocateNeighbours(o.Workspace.Env, path)
	if !located {
		return nil, false
	}
	p := o.project(env)
	for _, doc := range p.Snapshot.Neighbours() {
		if vfs.Within(doc.Path, path) {
			views = append(views, &View{Project: p.Project, Document: doc})
		}
	}
	return views, true
}

func (o *NeighbourOpener) project(env settings.Env) readProject {
	w := o.Workspace
	key := site{env.Dir, env.ManagedDir, env.Visit}
	p, known := o.projects[key]
	if !known {
		if o.projects == nil {
			o.projects = map[site]readProject{}
		}
		p.Project = w.project(env, w.configAt(env.Dir))
		p.scripts = sync.OnceValue(p.Snapshot.HookScripts)
		o.projects[key] = p
	}
	return p
}

// Open is Workspace.Open for a neighbour, or for the file that one of the start
// folder's links to. It returns nil for any other file, such as a skill's supporting file.
func (o *NeighbourOpener) Open(path string) *View {
	if views, _ := o.Under(path); len(views) > 0 && views[0].Path() == path {
		return views[0]
	}
	env := o.Workspace.Env
	realPath, p := vfs.RealPath(env.FS, path), o.project(env)
	if doc := p.Snapshot.NeighbourAt(realPath); doc != nil {
		return &View{Project: p.Project, Document: doc}
	}
	return nil
}

// IsLookalike reports whether one who goes by the path alone, as pre-commit does, must take a file for a neighbour or a hook's script.
func IsLookalike(path string) bool {
	path = filepath.ToSlash(path)
	holds := func(folder string) bool { return strings.Contains(path, "/"+folder+"/") }
	if filepath.Ext(path) == ".md" {
		return holds("skills") || holds("commands") || holds("agents") || filepath.Base(path) == settings.SkillFileName
	}
	return strings.HasSuffix(path, "/hooks/hooks.json") || holds(settings.FolderName+"/hooks") && filepath.Ext(path) == ""
}
