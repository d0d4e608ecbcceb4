package files

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"settings-ls/analysis/device"
	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

var invalidJSON = &lint.Check{
	ID:       "invalid-json",
	Severity: lint.Error,
	Kinds:    []*settings.Kind{settings.SettingsKind, settings.ServersKind, settings.PluginHooksKind, settings.ManifestKind},
	Topic:    lint.Syntax,
	Summary:  "The file is not strict JSON, so Claude Code ignores all of it.",
	Why: "One comma or comment switches off every deny rule and hook in the file; in a managed file, Claude Code refuses to start. " +
		"Editors often hide this, because they open settings as JSON with comments. To leave a note, use a key such as `\"$comment\"`; `--fix` moves comments there. " +
		"A fault that can be read in more than one way gets no fix, and the message names the line to look at.",
	Bad:  lint.Example{Project: `{ "permissions": { "deny": ["Read(.env)",] } }`},
	Good: lint.Example{Project: `{ "permissions": { "deny": ["Read(.env)"] } }`},
	Run:  checkSyntax,
}

var invalidFrontMatter = &lint.Check{
	ID:       "invalid-front-matter",
	Severity: lint.Error,
	Kinds:    []*settings.Kind{settings.SkillKind, settings.CommandKind, settings.AgentKind},
	Topic:    lint.Syntax,
	Summary:  "Claude Code cannot read the front matter, so it ignores every field.",
	Why: "An agent then never loads, and a skill or command loads without its description, grants and hooks. Claude Code forgives a colon or " +
		"bracket in a top-level value of one line, but not text that runs on over further lines, nor a stray quote.",
	Bad:  lint.Example{Files: []lint.ExampleFile{{Path: "/repo/.claude/agents/review.md", Text: "---\nname: review\ndescription: Reviews changes.\nUse it before a commit.\nmodel: opus\n---"}}},
	Good: lint.Example{Files: []lint.ExampleFile{{Path: "/repo/.claude/agents/review.md", Text: "---\nname: review\ndescription: Use when: a change needs review\nmodel: opus\n---"}}},
	Run:  checkSyntax,
}

// MaxFaults keeps a file that is no JSON at all from burying the reader.
const MaxFaults = 100

func checkSyntax(p *lint.Pass) {
	faults := p.Document.Tree.Faults
	unsure := IsUnsure(faults)
	keepComments := sync.OnceValue(func() []source.Edit {
		secrets := secret.InFile(p.Document.Tree)
		return p.Document.Tree.KeepComments(func(line source.Span) bool { return secrets.Within(line.Start, line.End) != nil })
	})
	for i, fault := range faults[:min(len(faults), MaxFaults)] {
		d := lint.Diagnostic{Span: fault.Span, Fixes: SyntaxFix(fault, unsure)}
		d.Consequence, d.Remedy = fault.Cause.String()+": "+string(lint.Memo(p, lint.LossOf)), SyntaxRemedy(fault)
		if fault.Cause.IsLimit() {
			d.Consequence, d.Remedy = fault.Cause.String()+": settings-ls cannot check this file", fault.Cause.Remedy()
		}
		if fault.Cause == jsonc.MissingComma {
			d.Span = acrossGap(fault.Span)
		}
		if fault.Cause == jsonc.Comment && !fault.InDoubt() && keepComments() != nil {
			d.Fixes = slices.Insert(d.Fixes, 0, lint.Fix{Title: "Move the file's comments to " + display.Code(jsonc.NoteKey), Safe: !unsure, Edits: keepComments})
		}
		if rest := faults[i:]; i == MaxFaults-1 && len(rest) > 1 {
			d.Remedy += " (" + display.Count(len(rest)-1, "more fault") + " follow)"
			d.Fixes = append(fixAllFaults(rest, unsure), d.Fixes...)
		}
		p.Report(d)
	}
}

// SyntaxRemedy says what to do about a fault, and where to look if that is left to the author.
func SyntaxRemedy(fault jsonc.Fault) string {
	if !fault.InDoubt() {
		return fault.Cause.Remedy()
	}
	first, last := fault.Doubt.Line(), fault.Doubt.File.Position(fault.Doubt.End).Line
	place := fmt.Sprintf("line %d", first)
	if last > first {
		place = fmt.Sprintf("lines %d to %d", first, last)
	}
	return fault.Cause.Remedy() + " (no automatic fix: " + place + " can be read in more than one way)"
}

// acrossGap extends the end of one entry to the start of the next, where other parsers report a missing comma.
func acrossGap(span source.Span) source.Span {
	rest := span.File.Text[span.End:]
	if gap := strings.IndexByte(rest, '"'); gap >= 0 && strings.TrimSpace(rest[:gap]) == "" && strings.Count(rest[:gap], "\n") <= 2 {
		span.End += gap + 1
	}
	return span
}

// IsUnsure reports whether the reading of some fault is a guess, after which anything else may have been misread.
func IsUnsure(faults []jsonc.Fault) bool {
	return slices.ContainsFunc(faults, func(f jsonc.Fault) bool { return f.Guess || f.InDoubt() })
}

// SyntaxFix returns the repair of a fault, if it has one.
func SyntaxFix(fault jsonc.Fault, unsure bool) []lint.Fix {
	if len(fault.Fix) == 0 {
		return nil
	}
	safe := !unsure && fault.Cause != jsonc.Comment
	return []lint.Fix{{Title: display.Capitalize(fault.Cause.Remedy()), Safe: safe, Edits: func() []source.Edit { return fault.Fix }}}
}

// fixAllFaults leaves out comments, which have one fix for all, and edits that touch, whose order matters.
func fixAllFaults(faults []jsonc.Fault, unsure bool) []lint.Fix {
	var edits []source.Edit
	for _, fault := range faults {
		if len(fault.Fix) > 0 && fault.Cause != jsonc.Comment && (edits == nil || edits[len(edits)-1].Span.End < fault.Fix[0].Span.Start) {
			edits = append(edits, fault.Fix...)
		}
	}
	if edits == nil {
		return nil
	}
	return []lint.Fix{{Title: "Repair the faults from here on", Safe: !unsure, Edits: func() []source.Edit { return edits }}}
}

var unreadableFile = &lint.Check{
	ID:       "unreadable-file",
	Severity: lint.Error,
	Kinds:    settings.AllKinds,
	Summary:  "Claude Code cannot read the file: it is in another encoding, over 2 MiB, or not a regular file.",
	Why: "None of its settings apply; in a managed file, Claude Code refuses to start. Claude Code reads UTF-8. Only a settings file may " +
		"be UTF-16 LE with a byte order mark, as Windows PowerShell writes it, and a plugin's hooks and MCP files may have no mark at all.",
	Bad:  lint.Example{Files: []lint.ExampleFile{{Path: "/repo/.claude/settings.json/settings.json", Text: `{ "model": "opus" }`}}},
	Good: lint.Example{Project: `{ "model": "opus" }`},
	Run:  checkReadable,
}

func checkReadable(p *lint.Pass) {
	var problem, remedy string
	switch err := p.Document.Err; {
	case err == nil && p.Document.HasReadableEncoding():
		return
	case err == nil:
		problem, remedy = "saved as "+p.Document.Encoding.String(), "save it as plain UTF-8"
	case errors.Is(err, vfs.ErrCredentialStore):
		p.Report(lint.Diagnostic{Span: lint.Opening(p), Consequence: "this leads to a credential store, which settings-ls never reads", Remedy: "replace the link with a settings file"})
		return
	case errors.As(err, new(device.Error)):
		problem, remedy = err.Error(), "correct the export"
	case errors.Is(err, vfs.ErrTooLarge):
		problem, remedy = vfs.ErrTooLarge.Error(), "make it smaller"
	case errors.Is(err, vfs.ErrNotRegular):
		problem, remedy = "a folder, pipe or device instead of a file", "replace it with a file"
	default:
		problem, remedy = vfs.Cause(err).Error(), "make it readable"
	}
	p.Report(lint.Diagnostic{Span: lint.Opening(p), Consequence: problem + ": " + string(lint.Memo(p, lint.LossOf)), Remedy: remedy})
}
