package lint

import (
	"cmp"
	"slices"
	"sync"

	"settings-ls/analysis/config"
	"settings-ls/analysis/git"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/parallel"
	"settings-ls/analysis/project"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

// A Result is what the checks found in one file.
type Result struct {
	// Diagnostics are in the order of the text.
	Diagnostics []Diagnostic
	// Suppressed counts the findings that the configuration hid.
	Suppressed int

	// UsedIgnores are the entries that suppressed any.
	UsedIgnores map[*config.Ignore]bool
}

// Check runs the checks on a settings file or a neighbour of the project's snapshot.
func (s Suite) Check(p *project.Project, doc *settings.Document) Result {
	configs := p.Config.Governing(doc)
	common := Pass{File: doc.File, Root: doc.Tree.Root, Secrets: secretsOf(doc.Tree), Suite: s}
	common.GitState = sync.OnceValue(func() git.State { return p.GitState(doc.Path) })
	found := onTargets(p, p.TargetsOf(doc.Layer, configs), func(p *project.Project) []Diagnostic { return find(common, p, doc.On(p.Snapshot.Target)) })
	return apply(configs, found, doc.Tree.Root)
}

func secretsOf(tree *jsonc.Tree) func() []secret.Found {
	return sync.OnceValue(func() []secret.Found { return secret.InTree(tree) })
}

// find returns the findings on the snapshot's own target. Common holds what is the same on all.
func find(common Pass, p *project.Project, doc *settings.Document) []Diagnostic {
	pass := &common
	pass.Snapshot, pass.Document, pass.Project = p.Snapshot.Assuming(doc), doc, p
	found := pass.run(SettingsFile)
	// Edits need to know where each value ends.
	unbounded := slices.ContainsFunc(doc.Tree.Faults, func(f jsonc.Fault) bool {
		return f.Cause == jsonc.UnclosedBracket || f.Cause == jsonc.MissingBraces || f.InDoubt()
	})
	setAside, neverLoaded := len(found) > 0 && isSetAside(pass), len(found) > 0 && isNeverLoaded(pass)
	for i := range found {
		d := &found[i]
		// They write JSON, and the gate that they pass compares settings alone.
		if unbounded && !d.IsSyntax() || !doc.IsJSONFile() {
			d.Fixes = nil
		}
		if doc.Layer == settings.Project && d.Cause != nil && d.Cause.Layer.IsPersonal() || !d.IsSecret() && setAside || d.Check.Topic == 0 && neverLoaded {
			d.Severity = min(d.Severity, Info)
		}
	}
	return found
}

// CheckConfig runs the checks on a configuration file.
func (s Suite) CheckConfig(p *project.Project, file *config.File) Result {
	kind, secrets := ConfigFile, secretsOf(file.Tree)
	if p.Stray == file.Path() {
		kind = StrayConfig
	}
	found := onTargets(p, p.TargetsOf(settings.Project, p.Config), func(on *project.Project) []Diagnostic {
		return (&Pass{Snapshot: on.Snapshot, File: file.Tree.File, Root: file.Tree.Root, Secrets: secrets, Project: p, Suite: s}).run(kind)
	})
	return apply(p.Config, found, nil)
}

func (p *Pass) run(kind FileKind) []Diagnostic {
	p.memos = new(memos)
	checks := slices.DeleteFunc(slices.Clone(p.Suite), func(check *Check) bool { return !check.reads(kind, p.Document) })
	if p.Threads() > 1 {
		p.runSideBySide(checks)
	} else {
		p.runInTurn(checks)
	}
	hideSecrets(p.found, p.Secrets())
	return onePerSpan(p.found)
}

func (p *Pass) runInTurn(checks Suite) {
	for _, p.Check = range checks {
		p.Check.Run(p)
	}
}

// runSideBySide starts with what most checks wait for.
func (p *Pass) runSideBySide(checks Suite) {
	shared := []func(*Pass){func(p *Pass) { p.Snapshot.Policy().Prepare() }}
	for _, check := range checks {
		if check.Prepare != nil {
			shared = append(shared, check.Prepare)
		}
	}
	passes := slices.Repeat([]Pass{*p}, len(checks))
	parallel.ForEach(len(shared)+len(checks), p.Threads(), func(task int) {
		if i := task - len(shared); i < 0 {
			shared[task](p)
		} else {
			passes[i].runInTurn(checks[i : i+1])
		}
	})
	for i := range passes {
		p.found = append(p.found, passes[i].found...)
	}
}

// onePerSpan puts findings in the order of the text, and keeps the first of those with the very same span.
func onePerSpan(found []Diagnostic) []Diagnostic {
	slices.SortStableFunc(found, func(a, b Diagnostic) int {
		return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End)
	})
	return slices.CompactFunc(found, func(a, b Diagnostic) bool { return a.Span == b.Span && a.Check.Topic == 0 && b.Check.Topic == 0 })
}

// apply gives findings their configured severity, and drops those that are switched off or ignored.
func apply(c config.Set, found []Diagnostic, root *jsonc.Node) Result {
	result := Result{Diagnostics: found[:0], UsedIgnores: map[*config.Ignore]bool{}}
	for _, d := range found {
		if severity, ok := configured(c, d.Check.ID); ok {
			d.Severity = severity
		}
		ignore := c.Ignoring(d.Check.ID, func() *jsonc.Node { return d.Subject(root) })
		if ignore != nil {
			result.UsedIgnores[ignore] = true
		}
		if ignore != nil || d.Severity == 0 {
			result.Suppressed++
		} else {
			result.Diagnostics = append(result.Diagnostics, d)
		}
	}
	return result
}

// configured returns the severity that the configuration gives a check, if it gives a valid one.
func configured(c config.Set, checkID string) (Severity, bool) {
	for _, file := range c.Files() {
		if severity, ok := ParseSeverity(file.Tree.Root.Get("checks", checkID).Str()); ok {
			return severity, true
		}
	}
	return 0, false
}

// subjectOf returns the innermost value whose entry holds the whole span.
func subjectOf(root *jsonc.Node, span source.Span) *jsonc.Node {
	n := root.At(span.Start)
	for n != nil && n.Parent != nil && (n.IsKey() || n.Span.End < span.End) {
		n = n.Parent
	}
	return n
}
