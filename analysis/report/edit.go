package report

import (
	"bufio"
	"fmt"
	"strings"

	"settings-ls/analysis/diff"
	"settings-ls/analysis/display"
)

// These keep an answer under the 10,000 characters of a hook's that Claude Code passes on.
const (
	maxFindingsText = 5000
	maxChanges      = 8
	maxChangeText   = 250
)

// EditAnswer writes a PostToolUse hook's answer: what the edit of a file brought, for Claude, and
// a line for the user if it loosens. It writes nothing if there is nothing to say.
func (p Printer) EditAnswer(path string, brought Findings, looser []diff.Change) error {
	edit := "this edit of " + display.Printable(p.Path(path))
	answer, parts := object{}, []string{}
	if groups := groupsOf(brought, false); len(groups) > 0 {
		parts = append(parts, "settings-ls: "+edit+" brought "+display.Count(len(groups), "new finding")+" to correct.\n\n"+p.firstFindings(groups)+
			"`settings-ls explain ID` describes the check that is named in brackets.")
	}
	if len(looser) > 0 {
		sentence := func(change diff.Change) string { return display.Shorten(describe(change, inBackticks), maxChangeText) }
		heading := "settings-ls: " + edit + " loosens permissions or what runs unasked"
		lines := []string{heading + ", which the user should know if they did not ask for it:"}
		for _, change := range looser[:min(len(looser), maxChanges)] {
			lines = append(lines, "- "+sentence(change))
		}
		if len(looser) > maxChanges {
			lines = append(lines, fmt.Sprintf("- and %d more", len(looser)-maxChanges))
		}
		parts = append(parts, strings.Join(lines, "\n"))
		if answer["systemMessage"] = heading + ": " + sentence(looser[0]); len(looser) > 1 {
			answer["systemMessage"] = fmt.Sprintf("%s, and %d more", answer["systemMessage"], len(looser)-1)
		}
	}
	if len(parts) == 0 {
		return nil
	}
	answer["hookSpecificOutput"] = object{"hookEventName": "PostToolUse", "additionalContext": strings.Join(parts, "\n\n")}
	return p.JSON(answer)
}

// firstFindings returns the text of as many findings as fit, and a count of the rest.
func (p Printer) firstFindings(groups []*group) string {
	var text strings.Builder
	p.Out, p.Colour = bufio.NewWriter(&text), false
	for ; len(groups) > 0 && text.Len() < maxFindingsText; groups = groups[1:] {
		p.groups(groups[:1])
		_ = p.Out.Flush() // a Builder takes everything
	}
	if len(groups) > 0 {
		fmt.Fprintf(&text, "`settings-ls check --all` lists the other %d. ", len(groups))
	}
	return text.String()
}
