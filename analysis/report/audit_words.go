package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"settings-ls/analysis/audit"
	"settings-ls/analysis/display"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
)

// A wording keeps the user's text text in one format. code is for a call, rule or path, and prose for a sentence that may hold one.
type wording struct{ code, prose func(string) string }

// longestCall keeps one long command from filling the screen. JSON has all of it.
const longestCall = 100

var (
	plainWording    = wording{func(text string) string { return display.Printable(display.Shorten(text, longestCall)) }, display.Printable}
	markdownWording = wording{func(text string) string { return display.MarkdownVerbatim(plainWording.code(text)) }, markdownProse}
)

// markdownProse keeps the code spans of a sentence, and makes the rest text.
func markdownProse(sentence string) string {
	parts := strings.Split(display.Printable(sentence), "`")
	for i, part := range parts {
		if parts[i] = display.MarkdownText(part); i%2 == 1 {
			parts[i] = display.MarkdownVerbatim(part)
		}
	}
	return strings.Join(parts, "")
}

const auditCaveat = "Rules are no sandbox: `blocked` does not cover unusual spellings, a `grep -r` that passes a denied file, MCP tools, or what a script, test or build does once it runs."

// shortCall writes a Bash call as its command.
func shortCall(call string) string {
	if command, ok := strings.CutPrefix(call, "Bash("); ok {
		return strings.TrimSuffix(command, ")")
	}
	return call
}

func (a *Audit) title(w wording) string {
	s := a.session.Snapshot
	title := "What Claude can do in " + w.code(display.ShortPath("", s.Home, a.Path)) + ", in " + a.Mode + " mode"
	switch from := s.ModeFrom; {
	case a.Mode == a.session.WantedMode:
	case from != nil:
		title += " (" + w.code(a.place(from.Document.Path, from.Node.Span.Line())) + ")"
	case a.Mode == permission.ModeAuto:
		title += " (a terminal's, as no file sets one)"
	}
	return title
}

// alarms say which files do not count.
func (a *Audit) alarms(w wording) (alarms []string) {
	for _, d := range a.Dropped {
		format := "Claude Code ignores %s, with all its rules and hooks: %s."
		if d.StopsStart {
			format = "Claude Code refuses to start because of %s: %s."
		}
		alarms = append(alarms, fmt.Sprintf(format, w.code(pathIn(a.session.Snapshot.Env, d.File)), w.prose(d.Reason))+w.prose(" `settings-ls check` says more."))
	}
	return alarms
}

func (a *Audit) cite(w wording, v *CanVerdict) string {
	return w.code(*v.Rule) + " at " + w.code(a.place(*v.File, *v.Line))
}

var ruleVerbs = map[permission.Decision]string{permission.Allowed: "allowed by ", permission.Asked: "asked for by ", permission.Denied: "denied by "}

func (a *Audit) grounds(w wording, v *CanVerdict) string {
	if v.Rule == nil || v.Decision == permission.Undecided {
		return w.prose(v.Reason)
	}
	return ruleVerbs[v.Decision] + a.cite(w, v)
}

var stateVerbs = map[audit.State]string{audit.Classifier: "is left to the classifier", audit.Asks: "prompts", audit.Unknown: "is not settled by the files"}

// explain says why a capability has its state, and then what qualifies that.
// It gives no reason where the state says it all.
func (a *Audit) explain(w wording, c *AuditedCapability) (lines []string) {
	if c.State != audit.Classifier && (c.State != audit.Asks || c.reason != permission.NoRule) || c.reason == permission.RuleSetAside {
		lines = append(lines, a.grounds(w, &c.CanVerdict))
	}
	if c.Stopped != nil {
		lines = append(lines, "gets round "+a.cite(w, c.Stopped)+", which stops "+w.code(shortCall(c.Stopped.Call)))
	}
	if c.State.RunsUnasked() && audit.Lookup(c.ID).AnyCode {
		lines = append(lines, "this undermines all the rest: no rule sees what the code does")
	}
	if v := c.InDefaultMode; v != nil {
		subject := "it"
		if v.Call != c.Call {
			subject = w.code(shortCall(v.Call))
		}
		lines = append(lines, "in default mode "+subject+" runs unasked: "+a.grounds(w, v))
	} else if c.Laxer != nil {
		lines = append(lines, "but "+w.code(shortCall(c.Laxer.Call))+" "+stateVerbs[c.laxerState])
	}
	return lines
}

// example writes the call, and what a hook could make of it.
func (c *AuditedCapability) example(w wording) string {
	if effect := c.hookEffect(); effect != "" {
		return w.code(shortCall(c.Call)) + "  (" + effect + ")"
	}
	return w.code(shortCall(c.Call))
}

func (o *OpeningCommand) label() string {
	label := o.Kind
	switch {
	case o.Kind == settings.ServersKey:
		return "MCP server " + o.Name
	case o.Name != "":
		return label + " of " + o.Name
	case label[0] <= 'Z':
		label += " hook"
	}
	if o.Plugin != "" {
		label += " of " + o.Plugin
	}
	return label
}

// gaps returns the IDs of the capabilities that run unasked.
func (a *Audit) gaps() (ids []string) {
	for _, c := range a.Capabilities {
		if c.State.RunsUnasked() {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

func (a *Audit) advice() string {
	if gaps := a.gaps(); gaps != nil {
		return "`settings-ls audit --close " + strings.Join(gaps, ",") + "` writes rules against what runs unasked; add `--dry-run` to see them first."
	}
	return ""
}

func (a *Audit) failures(w wording) (lines []string) {
	if a.Fails() && a.RefusesToStart {
		lines = append(lines, "Claude Code refuses to start")
	}
	for _, f := range a.Failures {
		line, grounds := w.code(f.Expectation)+": expected "+f.Expected+", got "+f.Actual, a.grounds(w, &f.CanVerdict)
		if f.Mode != a.Mode {
			line += " in " + f.Mode + " mode"
		}
		if audit.Lookup(f.Expectation) != nil {
			grounds = w.code(shortCall(f.Call)) + ": " + grounds
		}
		lines = append(lines, line+" ("+grounds+")")
	}
	return lines
}

// Audits are those of several projects.
type Audits []*Audit

// worstFirst puts failing and broken projects first, and then goes by the capabilities.
func (all Audits) worstFirst() Audits {
	rank := func(a *Audit) (ranks []int) {
		for _, bad := range []bool{a.Fails(), len(a.Dropped) > 0} {
			ranks = append(ranks, map[bool]int{false: 1}[bad])
		}
		ranks = append(ranks, -len(a.gaps()))
		for _, c := range a.Capabilities {
			ranks = append(ranks, c.State.Rank())
		}
		return ranks
	}
	ranks := map[*Audit][]int{}
	for _, a := range all {
		ranks[a] = rank(a)
	}
	return slices.SortedStableFunc(slices.Values(all), func(x, y *Audit) int { return slices.Compare(ranks[x], ranks[y]) })
}

// A cell is a state in the table of many projects.
type cell struct {
	audit.State
	// mark is "?" if a hook could change it.
	mark string
}

// cells returns the project's in the order of the capabilities.
func (a *Audit) cells() (cells []cell) {
	for _, capability := range audit.Capabilities() {
		c := &a.Capabilities[slices.IndexFunc(a.Capabilities, func(c AuditedCapability) bool { return c.ID == capability.ID })]
		if cells = append(cells, cell{State: c.State}); c.State != audit.Classifier && c.hookEffect() != "" {
			cells[len(cells)-1].mark = "?"
		}
	}
	return cells
}

// summary counts the projects in which each capability runs unasked.
func (all Audits) summary() string {
	counts := map[string]int{}
	for _, a := range all {
		for _, id := range a.gaps() {
			counts[id]++
		}
	}
	var parts []string
	for _, id := range slices.SortedStableFunc(slices.Values(audit.IDs()), func(x, y string) int { return counts[y] - counts[x] }) {
		if counts[id] > 0 {
			parts = append(parts, fmt.Sprintf("%s in %d", id, counts[id]))
		}
	}
	return display.Count(len(all), "project") + ". Open or leaky: " + cmp.Or(strings.Join(parts, ", "), "nothing") + "."
}

// footnotes follow the table of many projects.
func (all Audits) footnotes() []string {
	notes := []string{all.summary(), "`opening` counts what runs on opening a project; `settings-ls audit -C DIR` gives one project's calls, rules and hooks."}
	if slices.ContainsFunc(all, func(a *Audit) bool {
		return slices.ContainsFunc(a.gaps(), func(id string) bool { return audit.Lookup(id).AnyCode })
	}) {
		notes = append(notes, "Where run-any-code is open or leaky, it undermines all the rest.")
	}
	if slices.ContainsFunc(all, func(a *Audit) bool {
		return slices.ContainsFunc(a.cells(), func(c cell) bool { return c.mark != "" })
	}) {
		notes = append(notes, "A hook may stop or approve a call where the state has a ?; hooks were not run.")
	}
	return append(notes, auditCaveat)
}

// policyVerdict is "" without a policy.
func (all Audits) policyVerdict() string {
	failing := len(slices.DeleteFunc(slices.Clone(all), func(a *Audit) bool { return !a.Fails() }))
	switch {
	case len(all) == 0 || all[0].Failures == nil:
		return ""
	case failing == 0:
		return "The policy holds in " + display.Count(len(all), "project") + "."
	}
	return fmt.Sprintf("The policy fails in %d of %s.", failing, display.Count(len(all), "project"))
}
