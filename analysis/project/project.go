// Package project holds what is known about one project, and decides the calls of a session in it.
package project

import (
	"settings-ls/analysis/config"
	"settings-ls/analysis/git"
	"settings-ls/analysis/settings"
)

// A Project is its settings, its configuration and how git treats its files.
type Project struct {
	Snapshot *settings.Snapshot
	Config   config.Set
	Asked    Asked
	// Git may be nil.
	Git git.Tracker
	// Stray is the path of a file that nothing reads: a configuration, or settings that are checked as the --settings layer.
	Stray string
}

// GitState returns how git treats a file.
func (p *Project) GitState(path string) git.State {
	if p.Git == nil {
		return git.Unknown
	}
	return p.Git(path)
}
