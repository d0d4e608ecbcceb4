package report

import (
	"net/url"
	"slices"
	"strings"

	"settings-ls/analysis/lint"
	"settings-ls/analysis/lint/checks"
	"settings-ls/analysis/source"
	"settings-ls/analysis/target"
)

// FindingsSARIF writes a SARIF 2.1.0 log. checkout is the top of the repository, and version is ours.
func (p Printer) FindingsSARIF(findings Findings, checkout, version string) error {
	levels := [...]string{lint.Hint: "note", lint.Info: "note", lint.Warning: "warning", lint.Error: "error"}
	// SARIF would read brackets as a link, and braces as a placeholder.
	escape := strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}").Replace
	rules, results := []object{}, []object{}
	for _, check := range checks.All {
		rules = append(rules, object{
			"id":                   check.ID,
			"shortDescription":     object{"text": check.Summary},
			"fullDescription":      object{"text": check.Summary + " " + check.Why},
			"help":                 object{"text": check.Why, "markdown": check.Page()},
			"defaultConfiguration": object{"level": levels[check.Severity]},
		})
	}
	for d := range findings.diagnostics {
		related := []object{}
		for i, other := range d.Related {
			related = append(related, object{
				"id": i, "physicalLocation": p.sarifLocation(checkout, other.Span), "message": object{"text": escape(other.Message)},
			})
		}
		results = append(results, object{
			"ruleId":           d.Check.ID,
			"ruleIndex":        slices.Index(checks.All, d.Check),
			"level":            levels[d.Severity],
			"message":          object{"text": escape(d.Message())},
			"locations":        []object{{"physicalLocation": p.sarifLocation(checkout, d.Span)}},
			"relatedLocations": related,
		})
	}
	return p.JSON(object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "settings-ls", "version": version, "rules": rules}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	})
}

func (p Printer) sarifLocation(checkout string, span source.Span) object {
	at := newJSONSpan(span)
	address := url.URL{Path: p.fromCheckout(checkout, at.File)}
	if target.Disk.IsAbs(address.Path) {
		address = url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(address.Path, "/")}
	}
	return object{
		"artifactLocation": object{"uri": address.String()},
		"region":           object{"startLine": at.Line, "startColumn": at.Column, "endLine": at.EndLine, "endColumn": at.EndColumn},
	}
}
