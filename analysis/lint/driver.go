package lint

import (
	"cmp"
	"slices"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

// A Result is what the checks found in one file.
type Result struct {
	// Diagnostics are in the order of the text.
	Diagnostics []Diagnostic
	// Suppressed counts the findings that the configuration hid.
	Suppressed int

	usedIgnores map[*Ignore]bool
}

// Check runs the checks on a settings file of the project's snapshot.
func (p *Project) Check(doc *settings.Document) Result {
	snapshot := p.Snapshot.Assuming(doc)
	pass := &Pass{Snapshot: snapshot, Document: doc, File: doc.File, Root: doc.Tree.Root, Project: p}
	found := pass.run()
	// Edits need to know where each value ends.
	unbounded := slices.ContainsFunc(doc.Tree.Faults, func(f jsonc.Fault) bool {
		return f.Cause == jsonc.UnclosedBracket || f.Cause == jsonc.MissingBraces || f.InDoubt()
	})
	for i := range found {
		d := &found[i]
		if unbounded && !d.IsSyntax() {
			d.Fixes = nil
		}
		if doc.Layer == settings.Project && d.Cause != nil && isPersonal(d.Cause.Layer) {
			d.Severity = min(d.Severity, Info)
		}
	}
	return p.Config.governing(doc).apply(found, pass.Root)
}

// CheckConfig runs the checks on a configuration file.
func (p *Project) CheckConfig(file *ConfigFile) Result {
	pass := &Pass{Snapshot: p.Snapshot, File: file.Tree.File, Root: file.Tree.Root, Project: p}
	return p.Config.apply(pass.run(), nil)
}

func (p *Pass) run() []Diagnostic {
	p.memos = &memos{byType: map[any]any{}}
	passes := slices.Repeat([]Pass{*p}, len(checks))
	// Most checks wait for these two, so they come first, side by side.
	shared := []func(){func() { p.Snapshot.Policy().Prepare() }, func() { Memo(p, rulesOf) }}
	if p.Document == nil {
		shared = nil
	}
	p.forEach(len(shared)+len(checks), func(task int) {
		if i := task - len(shared); i < 0 {
			shared[task]()
		} else if passes[i].check = checks[i]; checks[i].OnConfig == (p.Document == nil) {
			checks[i].Run(&passes[i])
		}
	})
	var found []Diagnostic
	for i := range passes {
		found = append(found, passes[i].found...)
	}
	hideSecrets(found, Memo(p, secretsOf))
	slices.SortStableFunc(found, func(a, b Diagnostic) int {
		return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End)
	})
	return slices.CompactFunc(found, func(a, b Diagnostic) bool { return a.Span == b.Span && !standsAlone(a.Check) && !standsAlone(b.Check) })
}

// standsAlone reports whether a check's findings never share a cause with another's.
func standsAlone(c *Check) bool {
	return c == invalidJSON || c == exposedSecret || c == localFileShared || c == misplacedFile || c == loosenedExpectation
}

func isPersonal(layer settings.Layer) bool { return layer == settings.User || layer == settings.Local }

// apply gives findings their configured severity, and drops those that are switched off or ignored.
func (c Config) apply(found []Diagnostic, root *jsonc.Node) Result {
	result := Result{Diagnostics: found[:0], usedIgnores: map[*Ignore]bool{}}
	for _, d := range found {
		if severity, ok := c.severity(d.Check); ok {
			d.Severity = severity
		}
		ignore := c.ignoring(d, root)
		if ignore != nil {
			result.usedIgnores[ignore] = true
		}
		if ignore != nil || d.Severity == 0 {
			result.Suppressed++
		} else {
			result.Diagnostics = append(result.Diagnostics, d)
		}
	}
	return result
}

// subjectOf returns the innermost value whose entry holds the whole span.
func subjectOf(root *jsonc.Node, span source.Span) *jsonc.Node {
	n := root.At(span.Start)
	for n != nil && n.Parent != nil && (n.IsKey() || n.Span.End < span.End) {
		n = n.Parent
	}
	return n
}
