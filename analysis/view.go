package analysis

import (
	"settings-ls/analysis/config"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/lint/checks"
	"settings-ls/analysis/project"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/target"
)

// A View is one file among all those that apply with it. It is immutable.
type View struct {
	project.Project
	// Exactly one of Document, ConfigFile and Script is set.
	Document   *settings.Document
	ConfigFile *config.File
	Script     *settings.HookScript
}

// Tree returns the file's parsed text.
func (v *View) Tree() *jsonc.Tree {
	if v.Script != nil {
		return &jsonc.Tree{File: v.Script.File}
	}
	if v.ConfigFile != nil {
		return v.ConfigFile.Tree
	}
	return v.Document.Tree
}

// File returns the file's text.
func (v *View) File() *source.File { return v.Tree().File }

// Path returns the path under which Claude Code finds the file.
func (v *View) Path() string { return v.File().Path }

// Diagnostics runs the checks on the file.
func (v *View) Diagnostics() lint.Result {
	if v.Script != nil {
		return checks.All.CheckScript(&v.Project, v.Script)
	}
	if v.ConfigFile != nil {
		return checks.All.CheckConfig(&v.Project, v.ConfigFile)
	}
	return checks.All.Check(&v.Project, v.Document)
}

// IsNeighbour reports whether the file is a skill, command, agent, MCP file or plugin's file.
func (v *View) IsNeighbour() bool {
	return v.Document != nil && v.Document.Kind != settings.SettingsKind
}

// IsMarkdown reports whether the file's fields are front matter.
func (v *View) IsMarkdown() bool { return v.Document != nil && v.Document.Kind.Markdown }

// otherTargets returns the systems and releases that read the view's document, beside that of its snapshot.
func (v *View) otherTargets() []target.Target {
	return v.TargetsOf(v.Document.Layer, v.Config.Governing(v.Document)).Others(v.Snapshot.Target)
}

func (v *View) on(t target.Target) *View { return &View{Project: *v.On(t), Document: v.Document.On(t)} }

// alone returns the snapshot of the view's file without any other, as if it loaded.
func (v *View) alone() *settings.Snapshot {
	if len(v.Snapshot.Documents) == 1 {
		return v.Snapshot.Assuming(v.Document)
	}
	return v.Snapshot.Only(func(d *settings.Document) bool { return d == v.Document }).Assuming(v.Document)
}
