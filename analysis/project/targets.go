package project

import (
	"slices"

	"settings-ls/analysis/config"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
	"settings-ls/schema"
)

// Asked says which parts of the snapshot's target were named on the command line, and so replace the configuration's.
type Asked struct{ OS, Release bool }

// Targets are the copies of Claude Code that read a file.
type Targets struct {
	Systems []target.OS
	// Releases run from the oldest in use to the newest that is modelled. Each stands for those up to the next.
	Releases []string
	// OnlyOldest is set if the later releases are not in use.
	OnlyOldest bool
}

// Declared returns what the configuration says is in use for a file of this layer. The
// project's speaks for the files that its team shares, and the user's for all.
func Declared(layer settings.Layer, configs config.Set) (oldest string, systems []target.OS) {
	if layer.IsPersonal() {
		configs.Project = nil
	}
	return configs.Targets()
}

// TargetsOf returns those of a file of this layer.
func (p *Project) TargetsOf(layer settings.Layer, configs config.Set) Targets {
	oldest, systems := Declared(layer, configs)
	own := p.Snapshot.Target
	if p.Asked.OS || systems == nil {
		systems = []target.OS{own.OS}
	}
	if p.Asked.Release || own.Version != schema.ClaudeCodeVersion {
		return Targets{systems, target.Releases(own.Version), true}
	}
	return Targets{systems, target.Releases(oldest), false}
}

// Others returns the oldest and the newest release in use on each system, except one target.
func (t Targets) Others(except target.Target) (others []target.Target) {
	releases := t.Releases[:1:1]
	if !t.OnlyOldest {
		releases = slices.Compact(append(releases, t.Releases[len(t.Releases)-1]))
	}
	for _, os := range t.Systems {
		for _, release := range slices.Backward(releases) {
			if other := target.At(os, release); other != except {
				others = append(others, other)
			}
		}
	}
	return others
}

// On returns the project as another target reads it.
func (p *Project) On(t target.Target) *Project {
	other := *p
	other.Snapshot = p.Snapshot.On(t)
	return &other
}
