package lint

import (
	"reflect"
	"slices"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/schema"
)

var ignoredInLayer = &Check{
	ID:       "ignored-in-layer",
	Severity: Warning,
	Summary:  "Claude Code does not read this key from this file.",
	Why: "Some keys count only in managed settings, and a repository's files may not set others, such as `autoMode`. Claude Code drops them " +
		"without a word. The finding is an error if the key holds a restriction.",
	Bad:  Example{Project: `{ "skipDangerousModePermissionPrompt": true }`},
	Good: Example{User: `{ "askUserQuestionTimeout": "5m" }`},
	Run:  checkLayers,
}

var lockedOut = &Check{
	ID:       "locked-out",
	Severity: Warning,
	Summary:  "A lock, such as `allowManagedPermissionRulesOnly` or `disableAllHooks`, switches these rules, hooks or lists off.",
	Why:      "Under a managed lock only the managed files supply them. That takes away your deny and ask rules too, which is an error.",
	Bad:      Example{Managed: `{ "allowManagedPermissionRulesOnly": true }`, Project: `{ "permissions": { "deny": ["Read(.env)"] } }`},
	Good:     Example{Managed: `{ "allowManagedPermissionRulesOnly": true, "permissions": { "deny": ["Read(.env)"] } }`},
	Run:      checkLocks,
}

var overriddenValue = &Check{
	ID:       "overridden-value",
	Severity: Info,
	Summary:  "Another file's value wins over this one.",
	Why: "A higher layer wins, except for the few keys where the stricter value does. That is what layers are for, so the finding is a " +
		"warning only where managed settings win, or a stricter lower layer. A user's value that one project overrides is a hint.",
	Bad:  Example{Managed: `{ "cleanupPeriodDays": 7 }`, User: `{ "cleanupPeriodDays": 90 }`},
	Good: Example{Managed: `{ "cleanupPeriodDays": 7 }`},
	Run:  checkOverrides,
}

var deprecatedKey = &Check{
	ID:       "deprecated-key",
	Severity: Info,
	Summary:  "A key is deprecated.",
	Why:      "It has a successor, will stop working, or already does nothing. The finding says which.",
	Bad:      Example{User: `{ "includeCoAuthoredBy": false }`},
	Good:     Example{User: `{ "attribution": { "commit": "", "pr": "" } }`},
	Run:      checkDeprecated,
}

// ignoredBecause returns the values of the file that have no effect for one of some reasons.
func ignoredBecause(p *Pass, reasons ...settings.Reason) []settings.Status {
	var matching []settings.Status
	for _, status := range Memo(p, func(p *Pass) []settings.Status { return p.Snapshot.Ignored(p.Document) }) {
		if slices.Contains(reasons, status.Reason) {
			matching = append(matching, status)
		}
	}
	return matching
}

func layersInWords(key *schema.Key) string {
	names := make([]string, len(key.Layers))
	for i, layer := range key.Layers {
		if names[i] = layer.String(); layer == settings.Flag {
			names[i] = "command-line"
		}
	}
	return join(names, "or")
}

// blaming starts the finding for a value that another one defeats. One project
// never makes more than a hint of a value that also serves other projects.
func blaming(p *Pass, status settings.Status, span source.Span, severity Severity, role string) Diagnostic {
	d := Diagnostic{Span: span, Severity: severity, Unnecessary: true}
	if status.By == nil {
		return d
	}
	d.Related = []Related{{brief(status.By), role}}
	if cause := p.Snapshot.DocumentOf(status.By); cause != p.Document {
		d.Cause = cause
	}
	if servesAll(p.Document.Layer) && !servesAll(status.ByLayer) {
		d.Severity, d.Unnecessary = Hint, false
	}
	return d
}

func servesAll(layer settings.Layer) bool { return layer == settings.User || layer == settings.Managed }

func checkLayers(p *Pass) {
	for _, status := range ignoredBecause(p, settings.WrongLayer) {
		n, key := status.Node, settings.KeyOf(status.Node)
		if key == nil || key.Path == "env.*" || key.Inert { // variable-ignored's and deprecated-key's
			continue
		}
		d := Diagnostic{
			Span: n.Key.Span, Unnecessary: true,
			Message: "Claude Code ignores " + subject(n) + " in " + p.Document.Layer.String() + " settings; move it to " + layersInWords(key) + " settings",
		}
		if reflect.DeepEqual(n.Value(), key.Default) || n.Kind >= jsonc.Array && len(n.Children) == 0 {
			d.Severity = Info
		} else if restricts(n) {
			d.Severity = Error
		}
		p.Report(d)
	}
	for _, status := range ignoredBecause(p, settings.LeftToManaged) {
		if n := status.Node; n.Value() != settings.KeyOf(n).Default {
			d := blaming(p, status, n.Key.Span, Warning, "a managed setting")
			d.Message = "Claude Code reads " + subject(n) + " only from managed settings once there are any; ask your administrator to set it"
			p.Report(d)
		}
	}
}

func checkLocks(p *Pass) {
	for _, status := range ignoredBecause(p, settings.Locked) {
		n := status.Node
		if len(n.Children) == 0 {
			continue
		}
		severity, remedy := Warning, "ask your administrator to add what you need"
		switch {
		case status.ByLayer != settings.Managed || p.Document.Layer == settings.Managed:
			severity, remedy = Info, "remove that key to bring them back"
		case restricts(n):
			severity = Error
		}
		d := blaming(p, status, brief(n), severity, "the lock")
		d.Message = "the entries of " + subject(n) + " do nothing, because " + status.ByLayer.String() + " settings set " + Code(status.By.Name()) + "; " + remedy
		p.Report(d)
	}
}

func checkOverrides(p *Pass) {
	for _, status := range ignoredBecause(p, settings.Overridden, settings.Stricter) {
		n, by := status.Node, status.By
		// A value that Claude Code expands, as it does "attribution": false, loses only in part.
		inPart := n.Name() == "attribution" && by.Name() != "attribution"
		if inPart || reflect.DeepEqual(n.Value(), by.Value()) {
			continue
		}
		severity, winner := Info, CodeOf(by)
		if status.Reason == settings.Stricter || status.ByLayer == settings.Managed && p.Document.Layer != settings.Managed {
			severity = Warning
		}
		if status.Reason == settings.Stricter {
			winner = "the stricter " + winner
		} else if by.Name() != n.Name() {
			winner = Code(by.Name()) + " = " + winner
		}
		d := blaming(p, status, brief(n), severity, "this wins")
		d.Message = winner + " in " + status.ByLayer.String() + " settings wins over this value"
		if d.Severity == Hint {
			d.Message += " in this project"
		} else {
			d.Message += "; change it there, or remove this one"
		}
		p.Report(d)
	}
}

func checkDeprecated(p *Pass) {
	for _, n := range p.Root.Members() {
		key := schema.Lookup(n.Name())
		if key == nil || !key.Deprecated || !settings.Fits(n, key) {
			continue
		}
		d := Diagnostic{Span: n.Key.Span, Deprecated: true, Message: Code(key.Name) + " is deprecated"}
		switch {
		case key.Inert:
			d.Message, d.Fixes = Code(key.Name)+" no longer does anything; remove it", SafeFix("Remove "+key.Name, removal(n))
		case key.Replacement == "":
			d.Message += " and will stop working; plan to do without it"
		default:
			d.Message += "; use " + Code(key.Replacement)
			d.Fixes = successorFix(p, n)
		}
		p.Report(d)
	}
}

// successorFix rewrites a deprecated switch. It is unsafe because the two keys merge apart across files.
func successorFix(p *Pass, n *jsonc.Node) []Fix {
	var name, value string
	switch n.Name() + " " + n.Text {
	case "includeCoAuthoredBy false":
		name, value = "attribution", `{"commit": "", "pr": ""}`
	case "disableArtifact true":
		name, value = "enableArtifact", "false"
	case "voiceEnabled true", "voiceEnabled false":
		name, value = "voice", `{"enabled": `+n.Text+"}"
	}
	if name == "" || p.Root.Get(name) != nil {
		return UnsafeFix("Remove "+n.Name(), removal(n))
	}
	return UnsafeFix("Replace with "+name, func() []source.Edit { return append(jsonc.Rename(n, name), jsonc.Replace(n, value)...) })
}
