package report

import (
	"slices"
	"strings"

	"settings-ls/analysis/audit"
	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
)

// A Closed says what closing some capabilities has changed, or would.
type Closed struct {
	IDs     []string     `json:"ids"`
	Written bool         `json:"written"`
	Added   []ClosedRule `json:"added"`
	Removed []ClosedRule `json:"removed"`
	// Findings are the errors and warnings that check newly gives.
	Findings []string `json:"findings"`
}

// A ClosedRule is a rule in one list of a file.
type ClosedRule struct {
	File string `json:"file"`
	List string `json:"list"`
	Rule string `json:"rule"`
}

// NoteClosing adds to the audit of a closing's session how that came about.
func (a *Audit) NoteClosing(capabilities []*audit.Capability, closing *audit.Closing, findings []lint.Diagnostic, written bool) {
	a.Closed = &Closed{nil, written, []ClosedRule{}, []ClosedRule{}, []string{}}
	for _, c := range capabilities {
		a.Closed.IDs = append(a.Closed.IDs, c.ID)
	}
	for _, change := range closing.Changes {
		if rule := (ClosedRule{change.Path, change.List.String(), a.masked(change.Rule)}); change.List == permission.Allow {
			a.Closed.Removed = append(a.Closed.Removed, rule)
		} else {
			a.Closed.Added = append(a.Closed.Added, rule)
		}
	}
	for _, d := range findings {
		a.Closed.Findings = append(a.Closed.Findings, a.place(d.Span.File.Path, d.Span.Line())+": "+d.Message())
	}
}

// closed returns the capabilities that were to be closed.
func (a *Audit) closed() []AuditedCapability {
	return slices.DeleteFunc(slices.Clone(a.Capabilities), func(c AuditedCapability) bool { return a.Closed == nil || !slices.Contains(a.Closed.IDs, c.ID) })
}

// StaysOpen reports whether a capability that was to be closed still runs unasked.
func (a *Audit) StaysOpen() bool {
	return slices.ContainsFunc(a.closed(), func(c AuditedCapability) bool { return c.State.RunsUnasked() })
}

// closingNotes say what rules have left undone.
func (a *Audit) closingNotes() (notes []string) {
	for _, c := range a.closed() {
		remedy := "narrow the allow rule that is named above"
		switch {
		case !c.State.RunsUnasked():
			continue
		case c.reason == permission.BypassMode:
			remedy = "leave bypassPermissions mode, or confine the session in the sandbox or a container"
		case c.reason == permission.Sandboxed:
			remedy = "the sandbox confines it; to be asked, set `sandbox.autoAllowBashIfSandboxed` to false"
		case c.Rule == nil:
			remedy = "`settings-ls can` with that call shows why"
		}
		notes = append(notes, "Rules cannot close "+c.ID+" here: "+remedy+".")
	}
	for _, finding := range a.Closed.Findings {
		notes = append(notes, "New finding at "+finding)
	}
	return notes
}

// ClosingsText writes, for each project, the rules that were added and removed, and the states that result.
func (p Printer) ClosingsText(all Audits) {
	for _, a := range all {
		if len(all) > 1 {
			p.printf("%s\n", p.paint(bold, display.Printable(p.projectName(a))))
		}
		p.alarmsText(a)
		file := ""
		for i, rule := range slices.Concat(a.Closed.Added, a.Closed.Removed) {
			if rule.File != file {
				file = rule.File
				p.printf("%s\n", p.paint(bold, display.Printable(p.Path(file))))
			}
			if line := rule.List + strings.Repeat(" ", len("allow ")-len(rule.List)) + display.Printable(rule.Rule); i < len(a.Closed.Added) {
				p.printf("  %s\n", p.paint(green, "+ "+line))
			} else {
				p.printf("  %s\n", p.paint(red, "- "+line))
			}
		}
		switch {
		case file == "":
			p.printf("No rule to add.\n\n")
		case a.Closed.Written:
			p.printf("\nWritten. Now, in %s mode:\n", a.Mode)
		default:
			p.printf("\nNothing was written. With these changes, in %s mode:\n", a.Mode)
		}
		p.capabilitiesText(a, a.closed())
		p.printf("\n")
		for _, note := range a.closingNotes() {
			p.printf("%s\n", display.Printable(note))
		}
	}
	p.printf("%s\n", auditCaveat)
	p.policyText(all)
}
