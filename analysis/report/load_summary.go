package report

import (
	"settings-ls/analysis"
	"settings-ls/analysis/display"
	"settings-ls/analysis/settings"
)

// LoadSummary says in one sentence whether Claude Code loads a settings file.
func LoadSummary(v *analysis.View) string {
	d := v.Document
	reason := display.Printable(reasonForState(v.Snapshot, d))
	switch ignored := len(v.Snapshot.Ignored(d)); {
	case v.Snapshot.StopsStart(d):
		return "Claude Code refuses to start: " + reason + "."
	case d.State != settings.Loaded:
		return "Claude Code ignores this whole file: " + reason + "."
	case ignored > 0:
		return "Claude Code loads this file, with " + display.Count(ignored, "value") + " not in force."
	}
	return "Claude Code loads this file."
}
