package lint

import (
	"errors"
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

var invalidJSON = &Check{
	ID:       "invalid-json",
	Severity: Error,
	Summary:  "The file is not strict JSON, so Claude Code ignores all of it.",
	Why: "One comma or comment switches off every deny rule and hook in the file; in a managed file, Claude Code refuses to start. " +
		"Editors often hide this, because they open settings as JSON with comments. To leave a note, use a key such as `\"//\"`.",
	Bad:  Example{Project: `{ "permissions": { "deny": ["Read(.env)",] } }`},
	Good: Example{Project: `{ "permissions": { "deny": ["Read(.env)"] } }`},
	Run:  checkSyntax,
}

// maxFaults keeps a file that is no JSON at all from burying the reader.
const maxFaults = 100

func checkSyntax(p *Pass) {
	faults := p.Document.Tree.Faults
	unsure := isUnsure(faults)
	for i, fault := range faults[:min(len(faults), maxFaults)] {
		d := Diagnostic{Span: fault.Span, Fixes: syntaxFix(fault, unsure)}
		d.Message = fault.Cause.String() + ": " + string(Memo(p, lossOf)) + "; " + fault.Cause.Remedy()
		if fault.Cause.IsLimit() {
			d.Message = fault.Cause.String() + ": settings-ls cannot check this file; " + fault.Cause.Remedy()
		}
		if fault.Cause == jsonc.MissingComma {
			d.Span = acrossGap(fault.Span)
		}
		if rest := faults[i:]; i == maxFaults-1 && len(rest) > 1 {
			d.Message += " (" + Count(len(rest)-1, "more fault") + " follow)"
			d.Fixes = fixAllFaults(rest, unsure)
		}
		p.Report(d)
	}
}

// acrossGap extends the end of one entry to the start of the next, where other parsers report a missing comma.
func acrossGap(span source.Span) source.Span {
	rest := span.File.Text[span.End:]
	if gap := strings.IndexByte(rest, '"'); gap >= 0 && strings.TrimSpace(rest[:gap]) == "" && strings.Count(rest[:gap], "\n") <= 2 {
		span.End += gap + 1
	}
	return span
}

// isUnsure reports whether a repair is a guess, after which anything else may have been misread.
func isUnsure(faults []jsonc.Fault) bool {
	return slices.ContainsFunc(faults, func(f jsonc.Fault) bool { return f.Guess })
}

func syntaxFix(fault jsonc.Fault, unsure bool) []Fix {
	if len(fault.Fix) == 0 {
		return nil
	}
	return []Fix{{capitalize(fault.Cause.Remedy()), isSafeRepair(fault) && !unsure, func() []source.Edit { return fault.Fix }}}
}

func isSafeRepair(fault jsonc.Fault) bool { return !fault.Guess && fault.Cause != jsonc.Comment }

func fixAllFaults(faults []jsonc.Fault, unsure bool) []Fix {
	safe := !unsure && !slices.ContainsFunc(faults, func(f jsonc.Fault) bool { return !isSafeRepair(f) })
	return []Fix{{"Repair this fault and those after it", safe, func() (edits []source.Edit) {
		for _, fault := range faults {
			if len(fault.Fix) > 0 && (edits == nil || edits[len(edits)-1].Span.End <= fault.Fix[0].Span.Start) {
				edits = append(edits, fault.Fix...)
			}
		}
		return edits
	}}}
}

var unreadableFile = &Check{
	ID:       "unreadable-file",
	Severity: Error,
	Summary:  "Claude Code cannot read the file: it is in another encoding, over 2 MiB, or not a regular file.",
	Why: "None of its settings apply; in a managed file, Claude Code refuses to start. Claude Code reads UTF-8, and UTF-16 LE " +
		"with a byte order mark, which is what Windows PowerShell writes.",
	Bad:  Example{Files: []ExampleFile{{"/repo/.claude/settings.json/settings.json", `{ "model": "opus" }`}}},
	Good: Example{Project: `{ "model": "opus" }`},
	Run:  checkReadable,
}

func checkReadable(p *Pass) {
	var problem, remedy string
	switch err := p.Document.Err; {
	case err == nil && p.Document.Encoding.Readable():
		return
	case err == nil:
		problem, remedy = "saved as "+p.Document.Encoding.String(), "save it as UTF-8"
	case errors.Is(err, vfs.ErrCredentialStore):
		p.Report(Diagnostic{Span: opening(p), Message: "this leads to a credential store, which settings-ls never reads; replace the link with a settings file"})
		return
	case errors.Is(err, vfs.ErrTooLarge):
		problem, remedy = vfs.ErrTooLarge.Error(), "make it smaller"
	case errors.Is(err, vfs.ErrNotRegular):
		problem, remedy = "a folder, pipe or device instead of a file", "replace it with a file"
	default:
		problem, remedy = vfs.Cause(err).Error(), "make it readable"
	}
	p.Report(Diagnostic{Span: opening(p), Message: problem + ": " + string(Memo(p, lossOf)) + "; " + remedy})
}
