package values

import (
	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/schema"
)

// What is right for the newest release and wrong for an older one is no mistake
// to correct. The driver starts these findings with the releases that they hold on.

func requireRelease(since string) string { return "require Claude Code " + since }

// laterKey is the finding for a key that came after the release in use.
func laterKey(p *lint.Pass, n *jsonc.Node, since string) unknownKeyFinding {
	newest := p.Document.Newest()
	key := newest.KeyOf(n)
	if key == nil || !key.WorksIn(p.Document.Layer) {
		return unknownKeyFinding{} // no release reads it here, which is another check's finding
	}
	d := lint.Diagnostic{Consequence: subject(n) + " does nothing", Remedy: "to rely on it, " + requireRelease(since)}
	later := *p
	if later.Document = newest; restricts(&later, n) {
		d.Severity, d.Consequence = lint.Error, subject(n)+" is not read, so it restricts nothing"
	}
	return unknownKeyFinding{"unknown-key", d}
}

// explainLaterValue rewrites the remedy for a value that is at fault only in older releases.
func explainLaterValue(p *lint.Pass, fault *settings.Fault, d *lint.Diagnostic) {
	n := fault.Node
	if !schema.Predates(p.Snapshot.Version, schema.ClaudeCodeVersion) || fault.Problem == settings.MissingField || fault.Problem == settings.StrayHook {
		return
	}
	since := p.Document.ValueSince(n)
	if !schema.Predates(p.Snapshot.Version, since) {
		return
	}
	d.Remedy, d.Fixes = requireRelease(since), nil
	// What the newest release makes of the value may be one that all take.
	if read := p.Document.Newest().Lookup(n.Path()...); read != nil && fault.Problem != settings.UnknownEvent {
		if text := jsonc.Marshal(read.Plain()); settings.Fits(jsonc.Parse(source.NewFile("", text)).Root, fault.Key) {
			d.Remedy = "write " + display.Code(text) + ", which means the same, or " + d.Remedy
			d.Fixes = lint.UnsafeFix("Write it as older releases read it", func() []source.Edit { return jsonc.Replace(n, text) })
		}
	}
}

// checkOlderBypass reports the mode that only older releases take from a repository.
func checkOlderBypass(p *lint.Pass) {
	if from := p.Snapshot.ModeFrom; from != nil && from.Document == p.Document && p.Document.Layer == settings.Project && from.Text == permission.ModeBypass {
		p.Report(lint.Diagnostic{
			Span: from.Node.Span, Severity: lint.Error, Fixes: lint.UnsafeFix("Remove defaultMode", lint.Removal(from.Node)),
			Consequence: "this starts everyone's sessions in `bypassPermissions` mode, which later releases refuse to take from a project",
			Remedy:      "set it in the user file, or pass `--permission-mode`",
		})
	}
}
