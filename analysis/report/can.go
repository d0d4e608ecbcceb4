// Package report puts answers into words and into the output formats.
package report

import (
	"fmt"
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
)

// CanOptions adjusts a [Can] report.
type CanOptions struct {
	// Mode stands for claude --permission-mode; "" leaves the mode to the files.
	Mode        string
	ShowSecrets bool
}

// Can is the answer to "what does Claude Code do with these calls?".
type Can struct {
	Results []CanResult `json:"results"`
	// Mode is the permission mode that the calls were judged in.
	Mode string `json:"mode"`
	// Notes say what else bears on the answers.
	Notes []string `json:"notes"`

	env settings.Env
}

// A CanResult is the decision on one call.
type CanResult struct {
	CanVerdict
	// Parts has an entry for each command of a compound shell command.
	Parts []CanVerdict `json:"parts"`
	// Lost are the rules that matched but did not decide, and NearMisses those that almost matched.
	Lost       []CitedRule `json:"lost"`
	NearMisses []CitedRule `json:"nearMisses"`
}

// A CanVerdict is the decision on a call or on one command in it.
type CanVerdict struct {
	Call     string              `json:"call"`
	Decision permission.Decision `json:"decision"`
	Reason   string              `json:"reason"`
	// Rule, File and Line are null if no rule decided.
	Rule *string `json:"rule"`
	File *string `json:"file"`
	Line *int    `json:"line"`
}

// A CitedRule is a rule at its place.
type CitedRule struct {
	List string `json:"list"`
	Rule string `json:"rule"`
	File string `json:"file"`
	Line int    `json:"line"`
	// Reason says why a near miss does not match.
	Reason string `json:"reason,omitempty"`
}

// NewCan decides the calls under the snapshot's settings.
func NewCan(s *settings.Snapshot, calls []permission.Call, options CanOptions) *Can {
	policy, blockedBy := s.PolicyInMode(options.Mode)
	report := &Can{Results: make([]CanResult, len(calls)), Mode: policy.Mode, Notes: []string{}, env: s.Env}
	needsTrust := false
	for i, call := range calls {
		result := policy.Decide(call)
		report.Results[i] = newCanResult(call, result, policy.NearMisses(call, result), options.ShowSecrets)
		if result.Decision == permission.Allowed && result.Rule != nil {
			needsTrust = needsTrust || s.Document(result.Rule.Span.File.Path).Layer == settings.Project
		}
	}
	note := func(when bool, format string, args ...any) {
		if when {
			report.Notes = append(report.Notes, fmt.Sprintf(format, args...))
		}
	}
	note(s.RefusesToStart, "Claude Code refuses to start with these files; `settings-ls check` says why.")
	for _, d := range s.Documents {
		note(d.State == settings.Dropped, "Claude Code ignores %s, so its rules do not count; `settings-ls check` says why.", display.ShortPath(s.OS, s.Dir, s.Home, d.Path))
	}
	if blockedBy != nil {
		note(true, "%s rules out %s mode, so the calls were judged in %s mode.",
			report.place(blockedBy.Document.Path, blockedBy.Node.Span.Line()), options.Mode, policy.Mode)
	}
	note(options.Mode == "" && s.Lookup("permissions", "defaultMode") == nil,
		"Judged in default mode. With no mode set, an interactive session starts in auto mode where that is available.")
	note(needsTrust, "The project file's allow rules count only once you trust the folder.")
	note(s.Lookup("hooks", "PreToolUse") != nil || s.Lookup("hooks", "PermissionRequest") != nil,
		"PreToolUse and PermissionRequest hooks can change a decision; they were not run.")
	return report
}

// maskedCall returns the call as text without its credentials, and a function that masks quotations from it.
func maskedCall(call permission.Call) (text string, mask func(string) string) {
	mask = secret.Masker(call.Subject())
	call.Input, _ = secret.MaskValue("", call.Input).(map[string]any)
	return mask(call.String()), mask
}

func newCanResult(call permission.Call, result permission.Result, misses []permission.NearMiss, showSecrets bool) CanResult {
	text, mask := call.String(), func(text string) string { return text }
	if !showSecrets {
		text, mask = maskedCall(call)
	}
	cite := func(rule *permission.Rule, reason string) CitedRule {
		if !showSecrets && reason != "" {
			reason = secret.Masker(rule.Text)(reason)
		}
		return CitedRule{rule.List.String(), mask(rule.Text), rule.Span.File.Path, rule.Span.Line(), mask(reason)}
	}
	verdict := func(call string, decision permission.Decision, reason string, rule *permission.Rule) CanVerdict {
		v := CanVerdict{Call: call, Decision: decision, Reason: mask(reason)}
		if rule != nil {
			cited := cite(rule, "")
			v.Rule, v.File, v.Line = &cited.Rule, &cited.File, &cited.Line
		}
		return v
	}
	answer := CanResult{verdict(text, result.Decision, result.Reason, result.Rule), []CanVerdict{}, []CitedRule{}, []CitedRule{}}
	for _, part := range result.Parts {
		answer.Parts = append(answer.Parts, verdict(mask(part.Command), part.Decision, part.Reason, part.Rule))
	}
	for _, rule := range result.Lost {
		answer.Lost = append(answer.Lost, cite(rule, ""))
	}
	for _, miss := range misses {
		answer.NearMisses = append(answer.NearMisses, cite(miss.Rule, miss.Reason))
	}
	return answer
}

func (c *Can) place(file string, line int) string {
	return fmt.Sprintf("%s:%d", display.ShortPath(c.env.OS, c.env.Dir, c.env.Home, file), line)
}

// explainedByParts reports whether the reason for the whole would only repeat those of the parts.
func (r CanResult) explainedByParts() bool {
	allAllowed := len(r.Parts) > 0 && !slices.ContainsFunc(r.Parts, func(part CanVerdict) bool { return part.Decision != permission.Allowed })
	return allAllowed && r.Decision == permission.Allowed || slices.ContainsFunc(r.Parts, func(part CanVerdict) bool { return part.Reason == r.Reason })
}

// maxLost limits the rules that the text lists as matching in vain.
const maxLost = 10

// Text writes the report for people. It is safe to print on a terminal.
// paint styles a decision; it may be nil.
func (c *Can) Text(paint func(decision permission.Decision, text string) string) string {
	var out strings.Builder
	line := func(indent int, parts ...string) {
		out.WriteString(strings.Repeat(" ", indent) + display.Printable(strings.Join(parts, " ")) + "\n")
	}
	const column = len("unknown ")
	verdict := func(indent int, v CanVerdict, explain bool) {
		label := string(v.Decision)
		if paint != nil {
			label = paint(v.Decision, label)
		}
		out.WriteString(strings.Repeat(" ", indent) + label)
		line(column-len(v.Decision), v.Call)
		if explain && v.Rule != nil {
			line(indent+column, v.Reason+":", *v.Rule, "at", c.place(*v.File, *v.Line))
		} else if explain {
			line(indent+column, v.Reason)
		}
	}
	for i, result := range c.Results {
		if i > 0 {
			out.WriteString("\n")
		}
		verdict(0, result.CanVerdict, !result.explainedByParts())
		for _, part := range result.Parts {
			verdict(column, part, true)
		}
		for _, rule := range result.Lost[:min(len(result.Lost), maxLost)] {
			line(column, "matches but does not decide:", rule.List, rule.Rule, "at", c.place(rule.File, rule.Line))
		}
		if more := len(result.Lost) - maxLost; more > 0 {
			line(column, fmt.Sprintf("and %d more", more))
		}
		for _, rule := range result.NearMisses {
			line(column, "near miss:", rule.List, rule.Rule, "at", c.place(rule.File, rule.Line), rule.Reason)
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
