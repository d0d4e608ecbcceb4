package settings

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/target"
)

// A neighbourhood is the files beside the settings. It is read when it is first asked for.
type neighbourhood struct {
	documents []*Document
	absences  map[*Document]Absence
	// byRealPath holds the documents by their paths without links.
	byRealPath map[string]*Document
	// unfinished is the folder at which the search gave up, if it did.
	unfinished string
}

// Neighbours returns the skills, commands, agents, MCP files and files of enabled
// plugins, whether they load or not. Of two with one name, the winner comes first.
func (s *Snapshot) Neighbours() []*Document { return s.neighbours().documents }

// NeighbourAt returns the neighbour whose path, without links, is realPath, or nil.
func (s *Snapshot) NeighbourAt(realPath string) *Document { return s.neighbours().byRealPath[realPath] }

// Loaded returns the neighbours of these kinds that Claude Code loads.
func (s *Snapshot) Loaded(kinds ...*Kind) (loaded []*Document) {
	for _, d := range s.Neighbours() {
		if slices.Contains(kinds, d.Kind) && s.AbsenceOf(d).Reason == Present {
			loaded = append(loaded, d)
		}
	}
	return loaded
}

// Skill returns the skill or command that /name runs, or nil. A skill also answers to its name field (skill/by-name).
func (s *Snapshot) Skill(name string) *Document {
	skills := s.Loaded(SkillKind, CommandKind)
	found := named(skills, name)
	for _, d := range skills {
		if found == nil && name != "" && d.Kind == SkillKind && !d.InPlugin() && d.Root().Get("name").Str() == name {
			found = d
		}
	}
	return found
}

// Agent returns the file that defines an agent, or nil.
func (s *Snapshot) Agent(name string) *Document { return named(s.Loaded(AgentKind), name) }

func named(documents []*Document, name string) *Document {
	if i := slices.IndexFunc(documents, func(d *Document) bool { return d.Name == name }); i >= 0 {
		return documents[i]
	}
	return nil
}

// Using returns the snapshot for a turn in which a neighbour is in use. The neighbour is the last of
// its Documents, so that StatusOf knows it, and its rules are among those in force. The merge is the same.
func (s *Snapshot) Using(d *Document) *Snapshot {
	using := *s
	using.Documents = append(slices.Clip(s.Documents), d)
	if len(d.Rules) > 0 {
		using.rules = sync.OnceValue(func() []*Rule { return using.appendRules(slices.Clip(s.Rules()), d) })
		using.policy = sync.OnceValue(using.newPolicy)
	}
	return &using
}

// HooksOf returns the hooks that a loaded neighbour puts in force: a plugin's always, the others' once in use.
func (s *Snapshot) HooksOf(d *Document) []*Hook {
	using := s.Using(d)
	return slices.DeleteFunc(slices.Clone(d.Hooks), func(h *Hook) bool { return !using.StatusOf(h.Handler).InForce() })
}

// InPlugin reports whether the file is part of a plugin.
func (d *Document) InPlugin() bool { return d.Plugin.Root != "" }

// PluginRoot returns what CLAUDE_PLUGIN_ROOT is for the file's hooks, or "". A skill of no plugin gets its own folder.
func (d *Document) PluginRoot() string {
	if d.Kind == SkillKind && !d.InPlugin() {
		return target.Disk.Dir(d.Path)
	}
	return d.Plugin.Root
}

// takeName completes the name that the path gave. An agent or style goes by its name field, as does a skill that is a whole plugin.
func (d *Document) takeName() {
	isWholePlugin := d.Kind == SkillKind && d.InPlugin() && target.Disk.Dir(d.Path) == d.Plugin.Root
	switch name := d.Root().Get("name").Str(); {
	case d.Kind == AgentKind && !d.InPlugin():
		d.Name = name
	case d.Kind == styleKind && !d.InPlugin():
		d.Name = cmp.Or(name, d.Name[strings.LastIndex(d.Name, ":")+1:])
	case name != "" && (d.Kind == AgentKind || d.Kind == styleKind || isWholePlugin):
		d.Name = d.Name[:strings.LastIndex(d.Name, ":")+1] + name
	}
}

// skillFields tells the policy whether a skill exists, and what its front matter says.
func (s *Snapshot) skillFields(name string) (*jsonc.Node, bool) {
	if d := s.Skill(name); d != nil && !d.PastLimit() {
		return d.Root(), true
	}
	return nil, false
}
