// Package permission models Claude Code's permission rules.
//
// [Parse] compiles the text of a rule into a [Pattern]. A [Policy] holds the
// rules in force: it decides calls and compares rules with each other, both
// from the same compiled patterns. Behaviour that surprises names the recorded
// case, under testdata/conformance, that shows it.
package permission

import (
	"cmp"
	"sync"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

// A List is one of the three lists of rules. A greater List beats a lesser one.
type List uint8

// The lists, weakest first.
const (
	Allow List = iota
	Ask
	Deny
)

// String returns the list's key under "permissions".
func (l List) String() string { return [...]string{"allow", "ask", "deny"}[l] }

// A Rule is a pattern at its place in a settings file.
type Rule struct {
	*Pattern
	Span source.Span
	// Anchor is the folder that a path with one leading slash starts from.
	Anchor string
	List   List
	// Managed is set in a managed file. Together those count as one file for "!" exceptions.
	Managed bool
	// OfSkill is set in a skill or command.
	OfSkill bool
}

// The permission modes.
const (
	ModeDefault     = "default"
	ModeAcceptEdits = "acceptEdits"
	ModePlan        = "plan"
	ModeAuto        = "auto"
	ModeDontAsk     = "dontAsk"
	ModeBypass      = "bypassPermissions"
)

// A Policy is everything that bears on a decision. Its fields must not change
// once a method has been called; after that it is safe for concurrent use.
type Policy struct {
	// Rules are the rules in force, those of each file in that file's order.
	Rules []*Rule
	// OS is the system whose paths the folders and calls have.
	OS target.OS
	// Version is the release that decides; "" means the newest.
	Version string
	// Dir is the folder that the session starts in.
	Dir, Home string
	// ConfigDir is the user's configuration folder.
	ConfigDir string
	// FlagFile is the file that --settings names, which is protected; "" if there is none.
	FlagFile string
	// AdditionalDirs is permissions.additionalDirectories, as written.
	AdditionalDirs []string
	// Mode is the permission mode in force; "" means ModeDefault.
	Mode string
	// Surface is where the session runs.
	Surface Surface
	// PlanWithoutAuto is set when the settings keep auto mode's classifier out of plan mode.
	PlanWithoutAuto bool
	// ClassifiesAllShell is set when auto mode sets aside every allow rule for a shell.
	ClassifiesAllShell bool
	Sandbox            Sandbox
	// SkillFields returns the front matter of a skill or command, and whether one of that name is known. It may be nil.
	SkillFields func(name string) (*jsonc.Node, bool)
	// HasTool reports whether the agent that makes the calls has a tool. Nil stands for all.
	HasTool func(name string) bool
	// FS resolves links, by the host's paths. Nil stands for an empty file system.
	FS vfs.FS
	// Foreign is set if FS is that of another kind of system, and so cannot show that a folder is missing.
	Foreign bool

	// indexer is the policy whose indexes this one uses, if that is another.
	indexer                    *Policy
	buildIndex, findExceptions sync.Once
	index                      *index
	exceptions                 exceptionIndex

	findFolders sync.Once
	folders     folders
}

// With returns a policy like p, but with these rules and this mode.
func (p *Policy) With(rules []*Rule, mode string) *Policy {
	return &Policy{
		Rules: rules, Mode: mode, OS: p.OS, Dir: p.Dir, Home: p.Home, ConfigDir: p.ConfigDir, FlagFile: p.FlagFile, AdditionalDirs: p.AdditionalDirs,
		PlanWithoutAuto: p.PlanWithoutAuto, ClassifiesAllShell: p.ClassifiesAllShell, Sandbox: p.Sandbox, Surface: p.Surface, FS: p.FS, Foreign: p.Foreign,
		SkillFields: p.SkillFields, HasTool: p.HasTool, Version: p.Version,
	}
}

// InMode returns a policy like p, but in this mode. The two share their indexes.
func (p *Policy) InMode(mode string) *Policy {
	other := p.With(p.Rules, mode)
	other.indexer = p.indexOwner()
	return other
}

func (p *Policy) indexOwner() *Policy { return cmp.Or(p.indexer, p) }
