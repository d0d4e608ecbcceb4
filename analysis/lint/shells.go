package lint

import (
	"slices"

	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
)

// Shells says whether Claude can turn from one of Bash and PowerShell to the other.
type Shells struct {
	// Both is set on Windows, and where the settings switch the PowerShell tool on.
	Both bool
	// Cause is the other file that switches it on, if any.
	Cause *settings.Document
}

// ShellsOf finds out which shell tools there are.
func ShellsOf(p *Pass) Shells {
	both, by := p.Snapshot.HasPowerShell(p.Snapshot.OS)
	shells := Shells{Both: both}
	if by != nil && p.Snapshot.OS != target.Windows && by.Document != p.Document {
		shells.Cause = by.Document
	}
	return shells
}

// Reach reports whether Claude has a shell tool beside the other one: no rule denies it outright.
func (s Shells) Reach(p *Pass, tool string) bool {
	return s.Both && !slices.ContainsFunc(p.Snapshot.Policy().Rules, func(rule *permission.Rule) bool {
		return rule.List == permission.Deny && rule.Kind == permission.WholeTool && permission.MatchesStars(rule.Tool, tool)
	})
}
