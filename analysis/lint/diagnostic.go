package lint

import (
	"slices"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

// A Severity ranks findings; a greater one is worse. docs/checks.md has the policy.
type Severity uint8

// The severities. In a reported Diagnostic, zero stands for the check's own.
const (
	Hint Severity = iota + 1
	Info
	Warning
	Error
)

// SeverityNames are the words for the severities, lowest first.
var SeverityNames = []string{"off", "hint", "info", "warning", "error"}

func (s Severity) String() string { return SeverityNames[s] }

// ParseSeverity is the inverse of String. "off" is zero.
func ParseSeverity(name string) (Severity, bool) {
	i := slices.Index(SeverityNames, name)
	return Severity(max(i, 0)), i >= 0
}

// A Diagnostic is one finding.
type Diagnostic struct {
	// Check is set by Report.
	Check    *Check
	Severity Severity
	Span     source.Span
	// Consequence says what goes wrong, and Remedy, if there is one, what to do. Put the user's text through display.Code.
	Consequence, Remedy string
	Related             []Related
	// Fixes holds the preferred fix first.
	Fixes []Fix
	// Unnecessary marks text that does nothing, for editors to grey out.
	Unnecessary bool
	// Broken marks a rule, path or command that surely misses what its author meant, so that replacing it loses no protection.
	Broken bool
	// Deprecated marks text for editors to strike through.
	Deprecated bool
	// Cause is the other file, if any, without which there would be no finding.
	// One person's file never causes more than an info in the shared one.
	Cause *settings.Document
}

// Message is the finding as one sentence.
func (d Diagnostic) Message() string {
	if d.Remedy == "" {
		return d.Consequence
	}
	return d.Consequence + "; " + d.Remedy
}

// Related is another place that explains a finding.
type Related struct {
	Span    source.Span
	Message string
}

// A Fix is one way to resolve a finding.
type Fix struct {
	Title string
	Kind  FixKind
	// Safe claims that the fix has one reading and loses no text. Whether it
	// loosens or loses anything in effect is for package diff to show.
	Safe bool
	// Edits is called only when the fix is wanted. No edits means that it turned out impossible.
	Edits func() []source.Edit
}

// IsRemoval reports whether the fix takes a rule out.
func (f Fix) IsRemoval() bool { return f.Kind == RemovesRule }

// A FixKind tells apart the fixes that can be asked for as a group. Most have none.
type FixKind uint8

// RemovesRule deletes one permission rule and does nothing else.
const RemovesRule FixKind = 1

// SafeFix returns a list of one fix that --fix applies.
func SafeFix(title string, edits func() []source.Edit) []Fix {
	return []Fix{{Title: title, Safe: true, Edits: edits}}
}

// UnsafeFix returns a list of one fix that needs --unsafe-fixes or a click.
func UnsafeFix(title string, edits func() []source.Edit) []Fix {
	return []Fix{{Title: title, Edits: edits}}
}

// IsSyntax reports whether d is about the JSON itself.
func (d Diagnostic) IsSyntax() bool { return d.Check.Topic == Syntax }

// IsSecret reports whether d is about a credential in plain text.
func (d Diagnostic) IsSecret() bool { return d.Check.Topic == Credentials }

// Subject returns the value under root that d is about, or nil.
func (d Diagnostic) Subject(root *jsonc.Node) *jsonc.Node { return subjectOf(root, d.Span) }
