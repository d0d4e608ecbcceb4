package sandbox

import (
	"settings-ls/analysis/lint"
)

const onWindows = `{ "targets": { "os": ["linux", "windows"] } }`

var noSandbox = &lint.Check{
	ID:       "no-sandbox-on-windows",
	Severity: lint.Error,
	Summary:  "The sandbox is switched on for Windows, which has none.",
	Why: "Outside WSL 2, commands on Windows run unconfined, and the sandbox approves none of them. With `failIfUnavailable`, Claude Code refuses " +
		"to start instead: that is the error. Otherwise it is a warning in a personal file, and an info in one that other systems read too.",
	Bad:  lint.Example{Config: onWindows, Project: `{ "sandbox": { "enabled": true, "failIfUnavailable": true } }`},
	Good: lint.Example{Config: onWindows, Managed: `{ "sandbox": { "enabled": true, "failIfUnavailable": true, "enabledPlatforms": ["linux", "macos", "wsl"] } }`},
	Run:  checkNoSandbox,
}

func checkNoSandbox(p *lint.Pass) {
	enabled := p.Snapshot.UnmetSandbox().Get("enabled")
	switch demand := p.Snapshot.UnmetSandbox().Get("failIfUnavailable"); {
	case enabled == nil:
	case demand.IsTrue() && demand.Document == p.Document:
		p.Report(lint.Diagnostic{
			Span: demand.Node.Span, Cause: enabled.Document, Consequence: "Claude Code refuses to start: Windows has no sandbox",
			Remedy: "run it in WSL 2, or demand the sandbox in managed settings, with `enabledPlatforms`",
		})
	case !demand.IsTrue() && enabled.Document == p.Document:
		d := lint.Diagnostic{Span: enabled.Node.Span, Severity: lint.Info, Consequence: "commands run unconfined: Windows has no sandbox", Remedy: "run Claude Code in WSL 2, or rely on deny rules"}
		if p.Document.Layer.IsPersonal() {
			d.Severity = lint.Warning
		}
		p.Report(d)
	}
}
