package report

import "settings-ls/analysis/source"

type jsonSpan struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
}

func newJSONSpan(span source.Span) jsonSpan {
	start, end := span.File.Position(span.Start), span.File.Position(span.End)
	return jsonSpan{span.File.Path, start.Line, start.Column, end.Line, end.Column}
}

type jsonRelated struct {
	jsonSpan
	Message string `json:"message"`
}

type jsonFix struct {
	Title string `json:"title"`
	Safe  bool   `json:"safe"`
}

type jsonDiagnostic struct {
	jsonSpan
	Severity string        `json:"severity"`
	Check    string        `json:"check"`
	Message  string        `json:"message"`
	Related  []jsonRelated `json:"related"`
	Fixes    []jsonFix     `json:"fixes"`
}

// FindingsJSON writes every finding with its fixes.
func (p Printer) FindingsJSON(findings Findings) error {
	out := struct {
		Diagnostics []jsonDiagnostic `json:"diagnostics"`
		Files       []string         `json:"files"`
		Suppressed  int              `json:"suppressed"`
		Old         int              `json:"old"`
		Outside     int              `json:"outside"`
	}{Diagnostics: []jsonDiagnostic{}, Files: []string{}}
	for _, file := range findings {
		out.Files = append(out.Files, file.View.Path())
	}
	out.Suppressed, out.Old, out.Outside = findings.leftOut()
	for d := range findings.diagnostics {
		entry := jsonDiagnostic{newJSONSpan(d.Span), d.Severity.String(), d.Check.ID, d.Message(), []jsonRelated{}, []jsonFix{}}
		for _, related := range d.Related {
			entry.Related = append(entry.Related, jsonRelated{newJSONSpan(related.Span), related.Message})
		}
		for _, fix := range d.Fixes {
			entry.Fixes = append(entry.Fixes, jsonFix{fix.Title, fix.Safe})
		}
		out.Diagnostics = append(out.Diagnostics, entry)
	}
	return p.JSON(out)
}
