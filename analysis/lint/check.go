// Package lint defines a check and runs a suite of them. The checks are in the folders below, one for each family.
package lint

import (
	"slices"

	"settings-ls/analysis/git"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/parallel"
	"settings-ls/analysis/project"
	"settings-ls/analysis/secret"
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
	// Reads is the kind of file that the check is for.
	Reads FileKind
	// Kinds are the kinds of document that a check of a SettingsFile reads. Nil means settings alone.
	Kinds []*settings.Kind
	// InScripts is set if it also runs on the scripts of hooks.
	InScripts bool
	// Topic is set where the driver or the fixer treats the findings apart.
	Topic Topic
	// Prepare, if set, starts work that many checks will wait for.
	Prepare func(*Pass)
	Run     func(*Pass)
}

// reads reports whether the check is for a file. Doc is nil if the file is no document.
func (c *Check) reads(kind FileKind, doc *settings.Document) bool {
	switch {
	case c.Reads != kind || kind != SettingsFile:
		return c.Reads == kind
	case c.Kinds == nil:
		return doc.Kind == settings.SettingsKind
	case doc.IsMisplaced() && c.Topic != WholeFile && c.Topic != Credentials:
		return false // what its content would cost elsewhere is not so here
	}
	return slices.Contains(c.Kinds, doc.Kind)
}

// A FileKind is a kind of file to check.
type FileKind uint8

// The kinds of file.
const (
	SettingsFile FileKind = iota
	ConfigFile
	StrayConfig // a file that is meant as configuration and is not read
)

// A Topic is what a check's findings are about. Those with one never share a cause with another check's.
type Topic uint8

// The topics.
const (
	Syntax Topic = iota + 1
	Credentials
	WholeFile
)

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

// A Pass is one run of a check over one file.
type Pass struct {
	// Snapshot assumes that the file loads, so that a dropped file's other mistakes show too.
	Snapshot *settings.Snapshot
	// Document is the file in Snapshot. It is nil unless the check reads a SettingsFile.
	Document *settings.Document
	// Script is set, in place of Document, if the file is a hook's script.
	Script *settings.HookScript
	// File and Root are the text and tree being checked. Root may be nil, or of any kind.
	File *source.File
	Root *jsonc.Node
	// Secrets returns the credentials in that tree, which are the same on every target. It is nil for a script.
	Secrets func() []secret.Found
	// GitState asks git about Document, once for all targets.
	GitState func() git.State
	// Project holds the snapshot as Claude Code really loads it.
	Project *project.Project

	// Suite holds all the checks, and Check is the one that runs.
	Suite Suite
	Check *Check

	found []Diagnostic
	memos *memos
}

// Threads returns how many the size of the file warrants.
func (p *Pass) Threads() int {
	if p.Document == nil {
		return 1
	}
	return parallel.ForRules(len(p.Document.Rules))
}

// Report records a finding. Of findings with the very same span, only that of
// the check that comes first in the Suite is kept: one cause gives one finding.
func (p *Pass) Report(d Diagnostic) {
	d.Check = p.Check
	if d.Severity == 0 {
		d.Severity = p.Check.Severity
	}
	p.found = append(p.found, d)
}
