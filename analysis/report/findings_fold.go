package report

import (
	"cmp"
	"slices"
	"strconv"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
)

// A group is the findings of one check and severity in one file.
type group struct {
	file          *CheckedFile
	shown, folded []lint.Diagnostic
	// elsewhere are the groups of other files that are folded into this one.
	elsewhere []*group
}

const (
	// maxMessages is how many errors of a group are shown if they say different things, as each has its own remedy.
	maxMessages = 3
	// maxFiles is how many files show a finding of one kind in full.
	maxFiles = 3
	// maxLines is how many lines of folded infos or hints are named.
	maxLines = 8
)

// A kind is what the findings of a group share.
type kind struct {
	check    *lint.Check
	severity lint.Severity
}

// groupsOf returns the findings worst first, and otherwise in the order of the files. Unless fold is set, each is a group.
func groupsOf(findings Findings, fold bool) []*group {
	var groups []*group
	shownFiles := map[kind][]*group{}
	for i := range findings {
		inFile := map[kind]*group{}
		for _, d := range findings[i].Diagnostics {
			k := kind{d.Check, d.Severity}
			if inFile[k] == nil || !fold {
				g := &group{file: &findings[i]}
				if inFile[k] = g; fold && len(shownFiles[k]) == maxFiles {
					last := shownFiles[k][maxFiles-1]
					last.elsewhere = append(last.elsewhere, g)
				} else {
					groups, shownFiles[k] = append(groups, g), append(shownFiles[k], g)
				}
			}
			inFile[k].add(d)
		}
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Compare(gravity(b.shown[0]), gravity(a.shown[0])) })
	return groups
}

// gravity ranks by severity, and within it puts first the syntax faults, which cost a whole file.
func gravity(d lint.Diagnostic) int {
	if d.IsSyntax() {
		return 2*int(d.Severity) + 1
	}
	return 2 * int(d.Severity)
}

func (g *group) add(d lint.Diagnostic) {
	saysTheSame := func(other lint.Diagnostic) bool { return other.Message() == d.Message() }
	if len(g.shown) == 0 || d.Severity == lint.Error && len(g.shown) < maxMessages && !slices.ContainsFunc(g.shown, saysTheSame) {
		g.shown = append(g.shown, d)
	} else {
		g.folded = append(g.folded, d)
	}
}

// remarks says how many findings are folded into a group, and where. Every warning and error keeps its place.
func (p Printer) remarks(g *group) (remarks []string) {
	more := func(count int) string { return "+ " + strconv.Itoa(count) + " more of this kind" }
	if len(g.folded) > 0 {
		remarks = append(remarks, more(len(g.folded))+" on "+linesOf(g.folded))
	}
	count, places := 0, []string{}
	for _, other := range g.elsewhere {
		found := slices.Concat(other.shown, other.folded)
		if count += len(found); found[0].Severity >= lint.Warning {
			places = append(places, "  "+display.Printable(p.Path(other.file.View.Path()))+", "+linesOf(found))
		}
	}
	if count > 0 {
		remarks = append(remarks, more(count)+" in "+display.Count(len(g.elsewhere), "other file"))
	}
	return append(remarks, places...)
}

// linesOf names the lines of a group's findings: all of them, if they are warnings or errors.
func linesOf(found []lint.Diagnostic) string {
	const shortestRun = 5
	var lines []int
	for _, d := range found {
		lines = append(lines, d.Span.Line())
	}
	slices.Sort(lines)
	if lines = slices.Compact(lines); len(lines) == 1 {
		return "line " + strconv.Itoa(lines[0])
	}
	var names []string
	for len(lines) > 0 {
		run := 1
		for run < len(lines) && lines[run] == lines[0]+run {
			run++
		}
		if name := strconv.Itoa(lines[0]); run < shortestRun {
			names, lines = append(names, name), lines[1:]
		} else {
			names, lines = append(names, name+"-"+strconv.Itoa(lines[run-1])), lines[run:]
		}
	}
	if found[0].Severity < lint.Warning && len(names) > maxLines {
		names = append(names[:maxLines], "others")
	}
	return "lines " + display.Join(names, "and")
}
