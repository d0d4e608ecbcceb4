package rules

import (
	"slices"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/source"
	"settings-ls/analysis/target"
)

var unsandboxedBypass = &lint.Check{
	ID:       "unsandboxed-bypass",
	Severity: lint.Hint,
	Summary:  "Sessions start in `bypassPermissions` mode with the sandbox off.",
	Why: "Any command then runs unasked, with all your files and the network in reach. The sandbox also runs commands unasked, but confines them, and " +
		"`acceptEdits` does the same for edits. Inside a container or virtual machine, switch this check off.",
	Bad:  lint.Example{User: `{ "permissions": { "defaultMode": "bypassPermissions" } }`},
	Good: lint.Example{User: `{ "permissions": { "defaultMode": "acceptEdits" }, "sandbox": { "enabled": true } }`},
	Run:  checkBypass,
}

func checkBypass(p *lint.Pass) {
	mode := p.Snapshot.ModeFrom
	// There is no sandbox on Windows.
	if p.Snapshot.Mode != permission.ModeBypass || mode.Document != p.Document || hasSandbox(p) || p.Snapshot.OS == target.Windows {
		return
	}
	p.Report(lint.Diagnostic{
		Span:        mode.Node.Span,
		Consequence: "every command runs unasked, and this file does not turn the sandbox on",
		Remedy:      "outside a container, `acceptEdits` with `sandbox.enabled` spares you most prompts too",
		Fixes: lint.UnsafeFix("Use acceptEdits and the sandbox", func() []source.Edit {
			return slices.Concat(jsonc.Replace(mode.Node, jsonc.Quote(permission.ModeAcceptEdits)), jsonc.Set(p.Root, []string{"sandbox", "enabled"}, "true"))
		}),
	})
}
