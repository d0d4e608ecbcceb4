package configuration

import (
	"slices"

	"settings-ls/analysis/config"
	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/project"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

const expectNoPush = `{ "expect": { "deny": ["Bash(git push --force)"] } }`

var failedExpectation = &lint.Check{
	ID:       "failed-expectation",
	Severity: lint.Error,
	Reads:    lint.ConfigFile,
	Summary:  "A call listed under `expect` in `settings-ls.jsonc` gets another decision, or one that the files do not settle.",
	Why: "Expectations are judged on the shared layers alone: the project file, and a policy given with `--managed-dir`, in each mode that they let a session start in. " +
		"So everyone gets the answer that CI gets. Change the rule, or the expectation if the change was meant.",
	Bad:  lint.Example{Config: expectNoPush, Project: `{ "permissions": { "ask": ["Bash(git push *)"] } }`},
	Good: lint.Example{Config: expectNoPush, Project: `{ "permissions": { "deny": ["Bash(git push *)"] } }`},
	Run:  checkExpectations,
}

// resultIn judges the call in each mode that a session can start in, and returns the first result that is not the expected one.
func resultIn(e config.Expectation, s *settings.Snapshot) judged {
	var result judged
	for _, session := range project.StartingSessions(s) {
		if result = (judged{session.Decide(e.Call), session}); result.Decision != e.Want {
			break
		}
	}
	return result
}

type judged struct {
	permission.Result
	session project.Session
}

// outcome says what happens to the call, and in which mode if no file chose that.
func (j judged) outcome() string {
	if j.session.Policy.Mode == j.session.Snapshot.Mode {
		return outcomes[j.Decision]
	}
	return outcomes[j.Decision] + " in " + j.session.Policy.Mode + " mode, which a terminal starts in"
}

// expectationsOf returns those of the snapshot's own project; a nested project does not inherit them.
func expectationsOf(p *lint.Pass) []config.Expectation {
	file := p.Project.Config.Project
	if file == nil || file.Root != p.Snapshot.Dir {
		return nil
	}
	return file.Expectations()
}

var outcomes = map[permission.Decision]string{
	permission.Allowed: "runs unasked", permission.Asked: "prompts", permission.Denied: "is denied", permission.Undecided: "is not settled by the files",
}

func checkExpectations(p *lint.Pass) {
	expectations := expectationsOf(p)
	if len(expectations) == 0 || expectations[0].Node.Span.File != p.File {
		return
	}
	shared := p.Snapshot.Shared()
	for _, e := range expectations {
		d := lint.Diagnostic{Span: e.Node.Span}
		if e.Err != nil {
			d.Consequence = "this is not a tool call, so it cannot be tested: " + display.Printable(secret.Mask(e.Err.Error()))
			p.Report(d)
			continue
		}
		result := resultIn(e, shared)
		if result.Decision == e.Want {
			continue
		}
		d.Consequence = "expected " + string(e.Want) + ", but " + display.Code(e.Node.Text) + " " + result.outcome() + ": "
		if doc := droppedDecider(shared, e); doc != nil {
			d.Consequence += "Claude Code does not load the " + doc.Layer.InWords() + " file"
			d.Remedy = "repair that file"
			d.Related = []lint.Related{{Span: firstFault(doc), Message: "this switches the file off"}}
		} else {
			d.Consequence += display.Printable(secret.Mask(result.Reason.String()))
			if result.session.Policy.Mode != shared.Mode {
				d.Remedy = "give the call a rule that holds there, or set `permissions.defaultMode`"
			}
		}
		if result.Rule != nil {
			d.Related = append(d.Related, lint.Related{Span: result.Rule.Span, Message: "decided by the " + result.Rule.List.String() + " rule " + display.Code(result.Rule.Text)})
		}
		p.Report(d)
	}
}

// droppedDecider returns the file that would meet the expectation if it loaded, or nil.
func droppedDecider(shared *settings.Snapshot, e config.Expectation) *settings.Document {
	for _, doc := range shared.Documents {
		if doc.State == settings.Dropped && resultIn(e, shared.Assuming(doc)).Decision == e.Want {
			return doc
		}
	}
	return nil
}

func firstFault(doc *settings.Document) source.Span {
	if len(doc.Tree.Faults) > 0 {
		return doc.Tree.Faults[0].Span
	}
	for _, fault := range doc.Faults {
		if fault.Fatal() {
			return fault.Node.Span
		}
	}
	return doc.File.Span(0, 0)
}

const promptingMode = `{ "permissions": { "defaultMode": "default" } }`

var loosenedExpectation = &lint.Check{
	ID:       "loosened-expectation",
	Severity: lint.Info,
	Topic:    lint.WholeFile,
	Summary:  "Your user or local file lets through a call that the project expects to be asked about or denied.",
	Why:      "The shared settings meet the expectation, but your sessions do not. An ask or deny rule in the project file would hold for everyone.",
	Bad:      lint.Example{Config: `{ "expect": { "ask": ["Bash(git push)"] } }`, Project: promptingMode, Local: `{ "permissions": { "allow": ["Bash(git push *)"] } }`},
	Good:     lint.Example{Config: `{ "expect": { "ask": ["Bash(git push)"] } }`, Project: promptingMode, Local: `{ "permissions": { "allow": ["Bash(git fetch *)"] } }`},
	Run:      checkLoosenedExpectations,
}

func checkLoosenedExpectations(p *lint.Pass) {
	expectations := expectationsOf(p)
	if len(expectations) == 0 || !p.Document.Layer.IsPersonal() {
		return
	}
	shared := p.Project.Snapshot.Shared()
	mine := p.Project.Snapshot.Only(func(d *settings.Document) bool { return d == p.Document || slices.Contains(shared.Documents, d) })
	for _, e := range expectations {
		if e.Err != nil || resultIn(e, shared).Decision != e.Want {
			continue
		}
		result := resultIn(e, mine)
		if result.Decision.Strictness() >= e.Want.Strictness() || resultIn(e, p.Project.Snapshot).Decision == e.Want {
			continue
		}
		span := lint.Opening(p)
		switch directories := p.Root.Get("permissions", "additionalDirectories"); {
		case result.Rule != nil && result.Rule.Span.File == p.File:
			span = result.Rule.Span
		case mine.Mode != shared.Mode && p.Root.Get("permissions", "defaultMode") != nil:
			span = p.Root.Get("permissions", "defaultMode").Span
		case directories != nil:
			span = directories.Key.Span
		}
		p.Report(lint.Diagnostic{
			Span:        span,
			Consequence: "with this, " + display.Code(e.Node.Text) + " " + outcomes[result.Decision] + " in your sessions, although the project expects " + string(e.Want),
			Related:     []lint.Related{{Span: e.Node.Span, Message: "the expectation"}},
		})
	}
}
