// Package lint holds the checks, the driver that runs them, and their configuration.
package lint

import (
	"slices"
	"sync"

	"settings-ls/analysis/git"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

// A Check finds one kind of mistake. Its page in docs/checks.md is made from this value.
type Check struct {
	// ID names the problem in kebab case. Users write it in their configuration.
	ID string
	// Severity is the usual one; a finding may carry another.
	Severity Severity
	// Summary says in one sentence what the check finds, and Why what that costs and what to do.
	Summary, Why string
	// Bad gets this finding. Good gets no finding of this check, nor any warning. A test runs both.
	Bad, Good Example
	// OnConfig is set if the check reads settings-ls.jsonc instead of a settings file.
	OnConfig bool
	Run      func(*Pass)
}

// An Example is the content of the files of a project in /repo, with /home/dev as home.
type Example struct {
	Managed, Local, Project, User, Config string
	// Files are further files. Those that end in .sh are executable.
	Files []ExampleFile
	// Tracked is set if git tracks the local file. Otherwise git ignores it.
	Tracked bool
}

// An ExampleFile is a file at an absolute path.
type ExampleFile struct{ Path, Text string }

// A Project is what the checks may read.
type Project struct {
	Snapshot *settings.Snapshot
	Config   Config
	// Git may be nil.
	Git git.Tracker
	// Stray is the path of a file that nothing reads: a configuration, or settings that are checked as the --settings layer.
	Stray string
}

// A Pass is one run of a check over one file.
type Pass struct {
	// Snapshot assumes that the file loads, so that a dropped file's other mistakes show too.
	Snapshot *settings.Snapshot
	// Document is the file in Snapshot. It is nil in a check that is OnConfig.
	Document *settings.Document
	// File and Root are the text and tree being checked. Root may be nil, or of any kind.
	File *source.File
	Root *jsonc.Node
	// Project holds the snapshot as Claude Code really loads it.
	Project *Project

	check *Check
	found []Diagnostic
	memos *memos
}

// memos holds what Memo has computed. Checks of one file may run at the same time.
type memos struct {
	sync.Mutex
	byType map[any]any
}

// Report records a finding. Of findings with the very same span, only that of
// the check that comes first in Checks is kept: one cause gives one finding.
func (p *Pass) Report(d Diagnostic) {
	d.Check = p.check
	if d.Severity == 0 {
		d.Severity = p.check.Severity
	}
	p.found = append(p.found, d)
}

// Memo lets several checks share work: compute runs once a file for each result type.
// Its result must not be changed, and it must not report.
func Memo[T any](p *Pass, compute func(*Pass) T) T {
	key := (*T)(nil)
	p.memos.Lock()
	once, known := p.memos.byType[key].(func() T)
	if !known {
		once = sync.OnceValue(func() T { return compute(p) })
		p.memos.byType[key] = once
	}
	p.memos.Unlock()
	return once()
}

// Lookup returns the check with the given ID, or nil.
func Lookup(id string) *Check {
	if i := slices.IndexFunc(Checks(), func(c *Check) bool { return c.ID == id }); i >= 0 {
		return Checks()[i]
	}
	return nil
}
