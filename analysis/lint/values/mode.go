package values

import (
	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
)

var modeIgnored = &lint.Check{
	ID:       "mode-ignored",
	Severity: lint.Warning,
	Summary:  "Sessions do not start in the mode that `permissions.defaultMode` names.",
	Why: "A repository may not choose `auto` or `bypassPermissions`: in the project and local files they are ignored without a word, and the " +
		"user file's mode applies, even over a valid one in the project file. Any file can also disable those two modes, and older models lack `auto`.",
	Bad:  lint.Example{Project: `{ "permissions": { "defaultMode": "auto" } }`},
	Good: lint.Example{User: `{ "permissions": { "defaultMode": "auto" } }`},
	Run:  checkMode,
}

func checkMode(p *lint.Pass) {
	checkOlderBypass(p)
	for _, status := range ignoredBecause(p, settings.ModeUntrusted, settings.ModeBlocked) {
		n, from := status.Node, p.Snapshot.ModeFrom
		instead := "sessions start in " + display.Code(p.Snapshot.Mode) + " mode"
		if terminal := p.Snapshot.TerminalMode(); terminal != p.Snapshot.Mode {
			instead = "the built-in mode applies: " + display.Code(terminal) + " in a terminal, and " + display.Code(p.Snapshot.Mode) + " elsewhere"
		}
		if from != nil {
			instead += ", from " + from.Document.Layer.InWords() + " settings"
		} else if p.Snapshot.Isolated && p.Document.Layer.InRepository() {
			instead += ", unless user settings choose one"
		}
		d := blaming(p, status, n.Span, lint.Warning, "this rules it out")
		if status.Reason == settings.ModeBlocked {
			d.Consequence, d.Remedy = display.Code(status.By.Name())+" in "+status.ByLayer.InWords()+" settings rules out "+display.Code(n.Text)+", so "+instead, "choose another mode"
			p.Report(d)
			continue
		}
		remedy := "set it in `~/.claude/settings.json`, or pass `--permission-mode`"
		if from != nil {
			d.Related = []lint.Related{{Span: from.Node.Span, Message: "this applies instead"}}
		}
		if p.Snapshot.Mode == n.Text {
			remedy = "remove it"
			if p.Document.Layer == settings.Local { // in the shared file, it still misleads everyone else
				d.Severity = lint.Info
			}
		}
		d.Consequence, d.Remedy = display.Code(n.Text)+" is ignored in "+p.Document.Layer.InWords()+" settings, so "+instead, remedy
		d.Fixes = lint.UnsafeFix("Remove defaultMode", lint.Removal(n))
		p.Report(d)
	}
}
