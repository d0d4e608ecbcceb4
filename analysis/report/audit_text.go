package report

import (
	"fmt"
	"slices"
	"strings"

	"settings-ls/analysis/audit"
	"settings-ls/analysis/display"
)

var stateStyles = map[audit.State]style{
	audit.Leaky: red, audit.Open: red, audit.Classifier: blue, audit.Asks: yellow, audit.Unknown: blue, audit.Blocked: green,
}

// maxOpening keeps the text to one screen.
const maxOpening = 12

// AuditsText writes one project in full, or a table of several.
func (p Printer) AuditsText(all Audits) {
	if len(all) == 1 {
		p.auditText(all[0])
	} else {
		p.auditTable(all.worstFirst())
	}
	p.policyText(all)
}

func (p Printer) policyText(all Audits) {
	if verdict := all.policyVerdict(); verdict != "" {
		p.printf("\n")
		for _, a := range all {
			if a.Fails() {
				p.printf("%s %s\n  %s\n", p.paint(red, "fails"), display.Printable(p.projectName(a)), strings.Join(a.failures(plainWording), "\n  "))
			}
		}
		p.printf("%s\n", verdict)
	}
}

func (p Printer) projectName(a *Audit) string {
	if a.Path == p.Dir {
		return "."
	}
	return p.Path(a.Path)
}

func (p Printer) alarmsText(a *Audit) {
	for _, alarm := range a.alarms(plainWording) {
		p.printf("%s\n\n", p.paint(red, alarm))
	}
}

func (p Printer) capabilitiesText(a *Audit, capabilities []AuditedCapability) {
	w := plainWording
	stateWidth, idWidth := 0, 0
	for _, c := range capabilities {
		stateWidth, idWidth = max(stateWidth, len(c.State)), max(idWidth, len(c.ID))
	}
	for _, c := range capabilities {
		p.printf("  %s  %-*s  %s\n", p.paint(stateStyles[c.State], fmt.Sprintf("%-*s", stateWidth, c.State)), idWidth, c.ID, c.example(w))
		for _, line := range a.explain(w, &c) {
			p.printf("%*s%s\n", stateWidth+6, "", p.paint(faint, line))
		}
	}
}

func (p Printer) auditText(a *Audit) {
	w := plainWording
	p.alarmsText(a)
	p.printf("%s\n\n", p.paint(bold, a.title(w)))
	p.capabilitiesText(a, a.Capabilities)
	if len(a.OnOpening) == 0 {
		p.printf("\nNothing runs on opening.\n")
	} else {
		var rows [][]string
		for _, o := range a.OnOpening[:min(len(a.OnOpening), maxOpening)] {
			rows = append(rows, []string{o.label(), w.code(o.Command), a.place(o.File, o.Line)})
		}
		if more := len(a.OnOpening) - maxOpening; more > 0 {
			rows = append(rows, []string{fmt.Sprintf("and %d more, which --format json lists", more)})
		}
		var out strings.Builder
		writeColumns(&out, rows)
		p.printf("\n%s\n%s", p.paint(bold, "Runs on opening, without a prompt"), out.String())
	}
	p.printf("\n")
	for _, note := range append(a.Notes, auditCaveat, a.advice()) {
		if note != "" {
			p.printf("%s\n", w.prose(note))
		}
	}
}

// auditTable puts the path last, where no length of it upsets the columns.
func (p Printer) auditTable(all Audits) {
	widths := make([]int, len(audit.Capabilities()))
	for _, a := range all {
		for i, c := range a.cells() {
			widths[i] = max(widths[i], len(audit.Capabilities()[i].Heading), len(c.State)+len(c.mark))
		}
		for _, alarm := range a.alarms(plainWording) {
			p.printf("%s: %s\n", display.Printable(p.projectName(a)), p.paint(red, alarm))
		}
	}
	if slices.ContainsFunc(all, func(a *Audit) bool { return len(a.Dropped) > 0 }) {
		p.printf("\n")
	}
	header := ""
	for i, c := range audit.Capabilities() {
		header += fmt.Sprintf("%-*s  ", widths[i], c.Heading)
	}
	p.printf("%s\n", p.paint(bold, header+"opening  project"))
	for _, a := range all {
		for i, c := range a.cells() {
			p.printf("%s  ", p.paint(stateStyles[c.State], fmt.Sprintf("%-*s", widths[i], string(c.State)+c.mark)))
		}
		p.printf("%*d  %s\n", len("opening"), len(a.OnOpening), display.Printable(p.projectName(a)))
	}
	p.printf("\n%s\n", strings.Join(all.footnotes(), "\n"))
}
