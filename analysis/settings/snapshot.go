package settings

import (
	"slices"
	"sync"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/vfs"
	"settings-ls/schema"
)

// A Snapshot is the settings of one project at one moment. It is immutable.
type Snapshot struct {
	Env
	// Documents are the files that exist, lowest first, whether they load or not.
	Documents []*Document
	// Merged is the cascade of the valid values that their layers may set and
	// no lock rules out. A value in it can still be without effect: StatusOf tells.
	Merged *Value
	// Mode is the permission mode at start, and ModeFrom the value that sets it, if one does.
	Mode     string
	ModeFrom *Value
	// Effort is the model and effort level at start.
	Effort Effort
	// RefusesToStart is set if Claude Code exits because of these files; see StopsStart and UnmetSandbox.
	RefusesToStart bool

	sources
	neighbours func() *neighbourhood
	// These two are asked for every neighbour that is checked.
	pluginsAmongSkills, serverNames func() []string

	loaded  []*Document
	assumed *Document // counts as loaded although it is not
	ignored statuses
	rules   func() []*Rule
	policy  func() *permission.Policy
	others  *perTarget[Snapshot]
}

// sources is where a snapshot's files come from.
type sources struct {
	paths []Candidate
	cache *Cache
	// disk is the file system before Isolated hides anything.
	disk vfs.FS
	// keep, if set, selects the neighbours.
	keep func(*Document) bool
}

func newSnapshot(env Env, from sources, documents []*Document, assumed *Document) *Snapshot {
	s := &Snapshot{Env: env, Documents: documents, sources: from, assumed: assumed, ignored: statuses{}, others: new(perTarget[Snapshot])}
	for _, d := range documents {
		if d.Kind == SettingsKind && (d.State == Loaded || d == assumed) {
			s.loaded = append(s.loaded, d)
		}
	}
	s.Merged = merger{lost: s.ignore}.files(s.unlockedSettings())
	s.resolveEffort()
	s.resolveMode()
	s.ignored.followWinners()
	s.RefusesToStart = slices.ContainsFunc(documents, s.StopsStart) || s.UnmetSandbox().Get("failIfUnavailable").IsTrue()
	s.rules, s.policy = sync.OnceValue(s.collectRules), sync.OnceValue(s.newPolicy)
	s.neighbours = sync.OnceValue(s.findNeighbours)
	s.pluginsAmongSkills, s.serverNames = sync.OnceValue(s.unlockedPluginsAmongSkills), sync.OnceValue(s.findServerNames)
	return s
}

// Assuming returns the snapshot that there would be if d's faults were
// repaired: s itself if d loads. A neighbour is also taken to be in use.
func (s *Snapshot) Assuming(d *Document) *Snapshot {
	if d.Kind != SettingsKind {
		using := s.Using(d)
		using.assumed = d
		return using
	}
	if d.State == Loaded && s.assumed == nil {
		return s
	}
	return newSnapshot(s.Env, s.sources, s.Documents, d)
}

// Disk returns the file system that the snapshot was loaded from, before Isolated hid anything.
func (s *Snapshot) Disk() vfs.FS { return s.disk }

// Candidates returns the path of every layer's files, existing or not, lowest first.
func (s *Snapshot) Candidates() []Candidate { return s.paths }

// Document returns the document at path, or that path leads to through links, or nil.
func (s *Snapshot) Document(path string) *Document {
	files := make([]Candidate, len(s.Documents))
	for i, d := range s.Documents {
		files[i] = Candidate{d.Layer, d.Path}
	}
	if i := s.indexOfSameFile(files, path); i >= 0 {
		return s.Documents[i]
	}
	return nil
}

// DocumentOf returns the document that node is in, or nil.
func (s *Snapshot) DocumentOf(node *jsonc.Node) *Document {
	for _, d := range s.Documents {
		if node != nil && d.File == node.Span.File {
			return d
		}
	}
	return nil
}

// Lookup returns the merged value at a path of member names, or nil.
func (s *Snapshot) Lookup(path ...string) *Value { return s.Merged.Get(path...) }

// Reported returns the merged settings as Claude Code itself lists them. They
// differ from Merged in the few keys that it lists one way and enforces another.
func (s *Snapshot) Reported() *Value {
	files := make([]*Value, len(s.loaded))
	for i, d := range s.loaded {
		files[i] = d.reported
	}
	return merger{reported: true}.files(files)
}

// StopsStart reports whether Claude Code refuses to start because of d: for a
// fault of its own, or because it lost its guard hooks and no other managed
// setting is left (managed/bad-guard-hook-is-only-key).
func (s *Snapshot) StopsStart(d *Document) bool {
	return d.StopsStart || d.lostGuards && !slices.ContainsFunc(s.Documents, func(other *Document) bool { return other.holdsPolicy })
}

// CostOf returns what one of d's faults costs, given the other files.
func (s *Snapshot) CostOf(d *Document, fault *Fault) schema.Cost {
	if d.lostGuards && !d.StopsStart && s.StopsStart(d) && fault.Lost == d.Root().Get("hooks") {
		return schema.CostStart
	}
	return fault.Cost
}
