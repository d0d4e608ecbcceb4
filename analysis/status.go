package analysis

import (
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

// LoadSummary says in one sentence whether Claude Code loads a settings file.
func (v *View) LoadSummary() string {
	d := v.Document
	reason := source.Printable(reasonForState(v.Snapshot, d))
	switch ignored := len(v.Snapshot.Ignored(d)); {
	case v.Snapshot.StopsStart(d):
		return "Claude Code refuses to start: " + reason + "."
	case d.State != settings.Loaded:
		return "Claude Code ignores this whole file: " + reason + "."
	case ignored > 0:
		return "Claude Code loads this file, with " + lint.Count(ignored, "value") + " not in force."
	}
	return "Claude Code loads this file."
}
