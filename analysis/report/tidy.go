package report

import (
	"fmt"

	"settings-ls/analysis/display"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/tidy"
)

// A TidiedFile is a plan, and whether it was carried out.
type TidiedFile struct {
	*tidy.Plan
	Written bool
}

// TidyText lists each file's removals under their reasons, and then its merges.
func (p Printer) TidyText(files []TidiedFile) {
	pending, written, offered := 0, 0, false
	for _, file := range files {
		if len(file.Removals)+len(file.Merges) == 0 {
			continue
		}
		p.printf("%s\n", p.paint(bold, display.Printable(p.Path(file.View.Path()))))
		p.removals(file.Removals)
		gone := len(file.Removals)
		for _, merge := range file.Merges {
			p.merge(merge)
			if offered = offered || !merge.Taken; merge.Taken {
				gone += len(merge.Replaced)
			}
		}
		if p.printf("\n"); file.Written {
			written += gone
		} else {
			pending += gone
		}
	}
	switch {
	case written > 0:
		p.printf("Removed %s.\n", display.Count(written, "allow rule"))
	case pending > 0:
		p.printf("%s can go. Nothing was written: --write applies this.\n", display.Count(pending, "allow rule"))
	case offered:
		p.printf("Nothing to remove.\n")
	default:
		p.printf("Nothing to tidy in %s.\n", display.Count(len(files), "file"))
	}
}

func (p Printer) removals(removals []tidy.Removal) {
	var reasons []string
	groups := map[string][]tidy.Removal{}
	for _, removal := range removals {
		if groups[removal.Reason] == nil {
			reasons = append(reasons, removal.Reason)
		}
		groups[removal.Reason] = append(groups[removal.Reason], removal)
	}
	for _, reason := range reasons {
		p.printf("  %s\n", display.Capitalize(reason))
		for _, removal := range groups[reason] {
			if p.plannedRule(p.paint(red, "-"), removal.Rule); removal.Repair != "" {
				p.printf("%13s%s\n", "", p.paint(faint, "if you need it, "+removal.Repair))
			}
		}
	}
}

func (p Printer) merge(merge *tidy.Merge) {
	p.printf("  %s can replace %s, and allows any arguments\n", display.Code(merge.Rule), display.Count(len(merge.Replaced), "rule"))
	mark, last := p.paint(yellow, "?"), "That is your choice: to take it, add --merge '"+merge.Prefix+"'"
	if merge.Taken {
		mark, last = p.paint(red, "-"), fmt.Sprintf("%s%8s%s", p.paint(green, "+"), "", merge.Rule)
	}
	for _, rule := range merge.Replaced {
		p.plannedRule(mark, rule)
	}
	p.printf("    %s\n", last)
}

func (p Printer) plannedRule(mark string, rule *settings.Rule) {
	p.printf("    %s %s  %s\n", mark, p.paint(faint, fmt.Sprintf("%5d", rule.Span.Line())), display.Quotable(rule.Text))
}

// TidyJSON writes the plans as JSON.
func (p Printer) TidyJSON(files []TidiedFile) error {
	entry := func(rule *settings.Rule) object {
		return object{"rule": secret.Mask(rule.Text), "line": rule.Span.Line()}
	}
	all := []object{}
	for _, file := range files {
		removals, merges := []object{}, []object{}
		for _, removal := range file.Removals {
			o := entry(removal.Rule)
			o["check"], o["reason"], o["repair"], o["oneOff"] = removal.Check, removal.Reason, removal.Repair, removal.OneOff
			removals = append(removals, o)
		}
		for _, merge := range file.Merges {
			var replaced []object
			for _, rule := range merge.Replaced {
				replaced = append(replaced, entry(rule))
			}
			merges = append(merges, object{"prefix": merge.Prefix, "rule": merge.Rule, "replaces": replaced, "taken": merge.Taken})
		}
		all = append(all, object{"path": file.View.Path(), "removals": removals, "merges": merges, "written": file.Written})
	}
	return p.JSON(object{"files": all})
}
