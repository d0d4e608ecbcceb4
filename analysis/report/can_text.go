package report

import (
	"fmt"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/permission"
)

var decisionStyles = map[permission.Decision]style{permission.Allowed: green, permission.Asked: yellow, permission.Denied: red, permission.Undecided: blue}

// maxLost limits the rules that the text lists as matching in vain.
const maxLost = 10

// Text writes the report for people. It is safe to print on a terminal.
func (c *Can) Text(colour Colour) string {
	var out strings.Builder
	line := func(indent int, parts ...string) {
		out.WriteString(strings.Repeat(" ", indent) + display.Printable(strings.Join(parts, " ")) + "\n")
	}
	const column = len("unknown ")
	grounds := func(v CanVerdict) string {
		if v.Rule == nil {
			return v.Reason
		}
		return v.Reason + ": " + *v.Rule + " at " + placeIn(c.env, *v.File, *v.Line)
	}
	verdict := func(indent int, v CanVerdict, explain bool) {
		out.WriteString(strings.Repeat(" ", indent) + colour.paint(decisionStyles[v.Decision], string(v.Decision)))
		line(column-len(v.Decision), v.Call)
		if explain {
			line(indent+column, grounds(v))
		}
	}
	for i, result := range c.Results {
		if i > 0 {
			out.WriteString("\n")
		}
		verdict(0, result.CanVerdict, !result.explainedByParts)
		for _, part := range result.Parts {
			verdict(column, part, true)
		}
		if other := result.InDefaultMode; other != nil {
			line(column, "in default mode:", string(other.Decision)+";", grounds(*other))
		}
		for _, h := range result.Hooks {
			for _, text := range c.hookLines(h) {
				line(column, text)
			}
		}
		for _, rule := range result.Lost[:min(len(result.Lost), maxLost)] {
			line(column, "matches but does not decide:", rule.List, rule.Rule, "at", placeIn(c.env, rule.File, rule.Line))
		}
		if more := len(result.Lost) - maxLost; more > 0 {
			line(column, fmt.Sprintf("and %d more", more))
		}
		for _, rule := range result.NearMisses {
			line(column, "near miss:", rule.List, rule.Rule, "at", placeIn(c.env, rule.File, rule.Line), rule.Reason)
		}
		if result.SuggestedRules != nil {
			line(column, "to end the prompt, allow", display.Join(result.SuggestedRules, "and"))
		} else if result.Suggestion != "" {
			line(column, strings.TrimSuffix(result.Suggestion, ": "+result.Reason))
		}
	}
	if len(c.Notes) > 0 && len(c.Results) > 0 {
		out.WriteString("\n")
	}
	for _, note := range c.Notes {
		line(0, note)
	}
	return out.String()
}
