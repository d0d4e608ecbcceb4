package lint

import (
	"slices"

	"settings-ls/analysis/project"
	"settings-ls/analysis/settings"
)

// CheckScript runs the checks on a hook's script.
func (s Suite) CheckScript(p *project.Project, script *settings.HookScript) Result {
	pass := &Pass{Snapshot: p.Snapshot, Script: script, File: script.File, Project: p, Suite: s, memos: new(memos)}
	pass.runInTurn(slices.DeleteFunc(slices.Clone(s), func(check *Check) bool { return !check.InScripts }))
	slices.SortStableFunc(pass.found, func(a, b Diagnostic) int { return a.Span.Start - b.Span.Start })
	found := slices.CompactFunc(pass.found, func(a, b Diagnostic) bool { return a.Span.Start == b.Span.Start })
	if script.Runs[0].Document.Layer.InRepository() && isKeptAside(p.Snapshot) {
		for i := range found {
			found[i].Severity = min(found[i].Severity, Info)
		}
	}
	return apply(p.Config.Governing(script.Runs[0].Document), found, nil)
}
