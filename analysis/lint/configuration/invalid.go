package configuration

import (
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"settings-ls/analysis/config"
	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/lint/files"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

var invalidConfig = &lint.Check{
	ID:       "invalid-config",
	Severity: lint.Warning,
	Reads:    lint.ConfigFile,
	Summary:  "Part of `settings-ls.jsonc` is malformed, or names a check that does not exist.",
	Why:      "That part has no effect, so a finding stays visible or an expectation goes untested. Comments and trailing commas are fine in this file.",
	Bad:      lint.Example{Config: `{ "checks": { "unused-ignores": "off" } }`},
	Good:     lint.Example{Config: `{ "checks": { "unused-ignore": "off" } }`},
	Run:      checkConfigShape,
}

func checkConfigShape(p *lint.Pass) {
	file := configFileOf(p)
	if file.Err != nil {
		p.Report(lint.Diagnostic{Severity: lint.Error, Span: lint.Opening(p), Consequence: "this configuration has no effect: " + display.Printable(vfs.Cause(file.Err).Error())})
		return
	}
	faults := file.Faults()
	unsure := files.IsUnsure(faults)
	for _, fault := range faults[:min(len(faults), files.MaxFaults)] {
		p.Report(lint.Diagnostic{
			Severity: lint.Error, Span: fault.Span, Fixes: files.SyntaxFix(fault, unsure),
			Consequence: fault.Cause.String() + ": the configuration may be misread",
			Remedy:      files.SyntaxRemedy(fault),
		})
	}
	if p.Root == nil {
		return
	}
	var problems []lint.Diagnostic
	for _, problem := range config.Validate(p.Root, Schema(p.Suite)) {
		problems = append(problems, describe(problem))
	}
	for _, entry := range p.Root.Get("layers").Members() {
		if !doublestar.ValidatePattern(entry.Name()) {
			problems = append(problems, lint.Diagnostic{Span: entry.Key.Span, Consequence: "this glob is malformed and matches no file"})
		}
	}
	if release := p.Root.Get("targets", "claudeCode"); release.Is(jsonc.String) {
		if err := target.CheckVersion(release.Text); err != nil {
			problems = append(problems, lint.Diagnostic{Span: release.Span, Consequence: "this has no effect", Remedy: err.Error()})
		} else if caveat := target.Caveat(release.Text); caveat != "" {
			problems = append(problems, lint.Diagnostic{Span: release.Span, Severity: lint.Info, Consequence: caveat})
		}
	}
	if expect := p.Root.Get("expect"); expect != nil && file != p.Project.Config.Project {
		problems = append(problems, lint.Diagnostic{Span: expect.Key.Span, Consequence: "expectations are not tested in the user's configuration", Remedy: "put them in a project's"})
	}
	for _, problem := range problems {
		p.Report(problem)
	}
}

func configFileOf(p *lint.Pass) *config.File {
	files := p.Project.Config.Files()
	return files[slices.IndexFunc(files, func(file *config.File) bool { return file.Tree.File == p.File })]
}
