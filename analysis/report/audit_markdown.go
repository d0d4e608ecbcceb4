package report

import (
	"bufio"
	"slices"
	"strconv"
	"strings"

	"settings-ls/analysis/audit"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/project"
	"settings-ls/analysis/settings"
)

// AuditOf returns the audit of a project as text or Markdown, for a terminal in the mode that it starts in. Credentials are masked.
func AuditOf(s *settings.Snapshot, markdown bool) string {
	var out strings.Builder
	p, write := Printer{Out: bufio.NewWriter(&out), Dir: s.Dir}, Printer.AuditsText
	if markdown {
		write = Printer.AuditsMarkdown
	}
	write(p, Audits{NewAudit(project.StartSession(s, permission.Terminal, ""), false)})
	_ = p.Out.Flush() // a Builder takes everything
	return out.String()
}

// AuditsMarkdown writes one project in full, or a table of several.
func (p Printer) AuditsMarkdown(all Audits) {
	if len(all) == 1 {
		p.auditMarkdown(all[0])
	} else {
		p.auditTableMarkdown(all.worstFirst())
	}
	if verdict := all.policyVerdict(); verdict != "" {
		p.printf("\n**%s**\n\n", verdict)
		for _, a := range all {
			for _, failure := range a.failures(markdownWording) {
				p.printf("- %s: %s\n", markdownWording.code(p.projectName(a)), failure)
			}
		}
	}
}

func (p Printer) auditMarkdown(a *Audit) {
	w := markdownWording
	p.printf("### %s\n\n", a.title(w))
	for _, alarm := range a.alarms(w) {
		p.printf("> **%s**\n\n", alarm)
	}
	p.tableHead("State", "Capability", "Example", "Why")
	for _, c := range a.Capabilities {
		p.tableRow(markdownState(c.State), c.ID+": "+c.Summary, c.example(w), strings.Join(a.explain(w, &c), "; "))
	}
	if len(a.OnOpening) == 0 {
		p.printf("\nNothing runs on opening.\n")
	} else {
		p.printf("\n**Runs on opening, without a prompt**\n\n")
	}
	for _, o := range a.OnOpening {
		p.printf("- %s: %s (%s)\n", w.prose(o.label()), w.code(o.Command), w.code(a.place(o.File, o.Line)))
	}
	p.paragraphs(append(a.Notes, auditCaveat, a.advice()))
}

func (p Printer) auditTableMarkdown(all Audits) {
	w := markdownWording
	p.printf("### What Claude can do\n\n")
	for _, a := range all {
		for _, alarm := range a.alarms(w) {
			p.printf("> **%s: %s**\n\n", w.code(p.projectName(a)), alarm)
		}
	}
	p.tableHead(slices.Concat([]string{"project"}, audit.IDs(), []string{"opening"})...)
	for _, a := range all {
		cells := []string{w.code(p.projectName(a))}
		for _, c := range a.cells() {
			cells = append(cells, markdownState(c.State)+c.mark)
		}
		p.tableRow(append(cells, strconv.Itoa(len(a.OnOpening)))...)
	}
	p.paragraphs(all.footnotes())
}

func markdownState(state audit.State) string {
	if state.RunsUnasked() {
		return "**" + string(state) + "**"
	}
	return string(state)
}

func (p Printer) paragraphs(texts []string) {
	for _, text := range texts {
		if text != "" {
			p.printf("\n%s\n", markdownProse(text))
		}
	}
}

func (p Printer) tableHead(names ...string) {
	p.tableRow(names...)
	p.tableRow(slices.Repeat([]string{"---"}, len(names))...)
}

// tableRow escapes bars, which end a cell even inside a code span.
func (p Printer) tableRow(cells ...string) {
	for _, cell := range cells {
		p.printf("| %s ", strings.ReplaceAll(cell, "|", `\|`))
	}
	p.printf("|\n")
}
