package values

import (
	"reflect"
	"slices"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/schema"
)

var ignoredInLayer = &lint.Check{
	ID:       "ignored-in-layer",
	Severity: lint.Warning,
	Kinds:    []*settings.Kind{settings.SettingsKind, settings.AgentKind},
	Summary:  "Claude Code does not read this key from this file.",
	Why: "Some keys count only in managed settings, and a repository's files may not set others, such as `autoMode`. Claude Code drops them " +
		"without a word, as it does a plugin's agent's `hooks`, `mcpServers` and `permissionMode`. The finding is an error if the key holds a restriction.",
	Bad:  lint.Example{Project: `{ "skipDangerousModePermissionPrompt": true }`},
	Good: lint.Example{User: `{ "askUserQuestionTimeout": "5m" }`},
	Run:  checkLayers,
}

var lockedOut = &lint.Check{
	ID:       "locked-out",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A lock, such as `allowManagedPermissionRulesOnly` or `disableAllHooks`, switches these rules, hooks or lists off.",
	Why:      "Under a managed lock only the managed files supply them. That takes away your deny and ask rules too, which is an error.",
	Bad:      lint.Example{Managed: `{ "allowManagedPermissionRulesOnly": true }`, Project: `{ "permissions": { "deny": ["Read(.env)"] } }`},
	Good:     lint.Example{Managed: `{ "allowManagedPermissionRulesOnly": true, "permissions": { "deny": ["Read(.env)"] } }`},
	Run:      checkLocks,
}

var overriddenValue = &lint.Check{
	ID:       "overridden-value",
	Severity: lint.Info,
	Summary:  "Another file's value wins over this one.",
	Why: "A higher layer wins, except for the few keys where the stricter value does. That is what layers are for, so the finding is a " +
		"warning only where managed settings win, or a stricter lower layer. A user's value that one project overrides is a hint.",
	Bad:  lint.Example{Managed: `{ "cleanupPeriodDays": 7 }`, User: `{ "cleanupPeriodDays": 90 }`},
	Good: lint.Example{Managed: `{ "cleanupPeriodDays": 7 }`},
	Run:  checkOverrides,
}

// ignoredBecause returns the values of the file that have no effect for one of some reasons.
func ignoredBecause(p *lint.Pass, reasons ...settings.Reason) []settings.Status {
	var matching []settings.Status
	for _, status := range lint.Memo(p, func(p *lint.Pass) []settings.Status { return p.Snapshot.Ignored(p.Document) }) {
		if slices.Contains(reasons, status.Reason) {
			matching = append(matching, status)
		}
	}
	return matching
}

func layersInWords(key *schema.Key) string {
	names := make([]string, len(key.Layers))
	for i, layer := range key.Layers {
		names[i] = layer.InWords()
	}
	return display.Join(names, "or")
}

// blaming starts the finding for a value that another one defeats. One project
// never makes more than a hint of a value that also serves other projects.
func blaming(p *lint.Pass, status settings.Status, span source.Span, severity lint.Severity, role string) lint.Diagnostic {
	d := lint.Diagnostic{Span: span, Severity: severity, Unnecessary: true}
	if status.By == nil {
		return d
	}
	d.Related = []lint.Related{{Span: lint.Brief(status.By), Message: role}}
	if cause := p.Snapshot.DocumentOf(status.By); cause != p.Document {
		d.Cause = cause
	}
	if p.Document.Layer.ServesAll() && !status.ByLayer.ServesAll() {
		d.Severity, d.Unnecessary = lint.Hint, false
	}
	return d
}

func checkLayers(p *lint.Pass) {
	for _, status := range ignoredBecause(p, settings.WrongLayer) {
		n, key := status.Node, p.Document.KeyOf(status.Node)
		if key == nil || key.IsEntryOf(schema.HoldsVariables) || key.Inert { // variable-ignored's and deprecated-key's
			continue
		}
		d := lint.Diagnostic{
			Span: n.Key.Span, Unnecessary: true,
			Consequence: "Claude Code ignores " + subject(n) + " in " + p.Document.Layer.InWords() + " settings",
			Remedy:      "move it to " + layersInWords(key) + " settings",
		}
		if reflect.DeepEqual(n.Value(), key.Default) || n.Kind >= jsonc.Array && len(n.Children) == 0 {
			d.Severity = lint.Info
		} else if restricts(p, n) {
			d.Severity = lint.Error
		}
		p.Report(d)
	}
	for _, status := range ignoredBecause(p, settings.NotInPlugin) {
		d := lint.Diagnostic{
			Span: status.Node.Key.Span, Unnecessary: true,
			Consequence: "Claude Code ignores " + subject(status.Node) + " in a plugin's agent", Remedy: "remove it, or keep the agent in `.claude/agents`",
		}
		if status.Node.Text == "default" {
			d.Severity = lint.Info
		}
		p.Report(d)
	}
	for _, status := range ignoredBecause(p, settings.LeftToManaged) {
		if n := status.Node; n.Value() != p.Document.KeyOf(n).Default {
			d := blaming(p, status, n.Key.Span, lint.Warning, "a managed setting")
			d.Consequence, d.Remedy = "Claude Code reads "+subject(n)+" only from managed settings once there are any", "ask your administrator to set it"
			p.Report(d)
		}
	}
}

func checkLocks(p *lint.Pass) {
	locked := ignoredBecause(p, settings.Locked)
	for _, field := range p.Root.Members() {
		if status := p.Snapshot.StatusOf(field); p.Document.Kind != settings.SettingsKind && status.Reason == settings.Locked {
			locked = append(locked, status)
		}
	}
	for _, status := range locked {
		n := status.Node
		if key := p.Document.KeyOf(n); len(n.Children) == 0 && (key.Takes("array") || key.Takes("object")) {
			continue
		}
		severity, remedy := lint.Warning, "ask your administrator to add what you need"
		switch {
		case status.ByLayer != settings.Managed || p.Document.Layer == settings.Managed:
			severity, remedy = lint.Info, "remove that key to bring them back"
		case restricts(p, n):
			severity = lint.Error
		}
		d := blaming(p, status, lint.Brief(n), severity, "the lock")
		d.Consequence, d.Remedy = "the entries of "+subject(n)+" do nothing, because "+status.ByLayer.InWords()+" settings set "+display.Code(status.By.Name()), remedy
		p.Report(d)
	}
}

func checkOverrides(p *lint.Pass) {
	if ignoredBecause(p, settings.Outranked) != nil {
		p.Report(lint.Diagnostic{
			Span: lint.Opening(p), Severity: lint.Warning,
			Consequence: "Claude Code uses the managed settings from a higher source in place of these", Remedy: "move them there; `settings-ls effective` names it",
		})
	}
	for _, status := range ignoredBecause(p, settings.Overridden, settings.Stricter) {
		n, by := status.Node, status.By
		// A value that Claude Code expands, as it does "attribution": false, loses only in part.
		inPart := n.Name() == "attribution" && by.Name() != "attribution"
		if inPart || reflect.DeepEqual(n.Value(), by.Value()) {
			continue
		}
		severity, winner := lint.Info, display.CodeOf(by)
		if status.Reason == settings.Stricter || status.ByLayer == settings.Managed && p.Document.Layer != settings.Managed {
			severity = lint.Warning
		}
		if status.Reason == settings.Stricter {
			winner = "the stricter " + winner
		} else if by.Name() != n.Name() {
			winner = display.Code(by.Name()) + " = " + winner
		}
		d := blaming(p, status, lint.Brief(n), severity, "this wins")
		d.Consequence = winner + " in " + status.ByLayer.InWords() + " settings wins over this value"
		if d.Severity == lint.Hint {
			d.Consequence += " in this project"
		} else {
			d.Remedy = "change it there, or remove this one"
		}
		p.Report(d)
	}
}
