package configuration

import (
	"maps"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"settings-ls/analysis/config"
	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/lint/files"
	"settings-ls/analysis/source"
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

var unusedIgnore = &lint.Check{
	ID:       "unused-ignore",
	Severity: lint.Info,
	Reads:    lint.ConfigFile,
	Summary:  "An entry of `ignore` in a project's `settings-ls.jsonc` suppresses no finding.",
	Why:      "It would hide the mistake if it came back. It is only an info, as the finding may be in a local file that you do not have.",
	Bad:      lint.Example{Config: `{ "ignore": [{ "check": "secret", "key": "env.DEMO_TOKEN", "reason": "a public demo" }] }`},
	Good:     lint.Example{Config: `{ "ignore": [] }`},
	Run:      checkUnusedIgnores,
}

func checkUnusedIgnores(p *lint.Pass) {
	// The user's configuration and one with "layers" serve files that are not in this snapshot.
	file := configFileOf(p)
	if file != p.Project.Config.Project || len(file.Ignores) == 0 || p.Root.Get("layers") != nil {
		return
	}
	used := map[*config.Ignore]bool{}
	for _, doc := range slices.Concat(p.Project.Snapshot.Documents, p.Project.Snapshot.Neighbours()) {
		maps.Copy(used, p.Suite.Check(p.Project, doc).UsedIgnores)
	}
	for _, script := range p.Project.Snapshot.HookScripts() {
		maps.Copy(used, p.Suite.CheckScript(p.Project, script).UsedIgnores)
	}
	for _, ignore := range file.Ignores {
		if check := p.Suite.Lookup(ignore.Check); !used[ignore] && check != nil && check.Reads == lint.SettingsFile {
			p.Report(lint.Diagnostic{
				Span: ignore.Node.Span, Unnecessary: true,
				Consequence: "this suppresses no finding of " + display.Code(ignore.Check),
				Remedy:      "remove it",
				Fixes:       lint.UnsafeFix("Remove the entry", func() []source.Edit { return jsonc.Remove(ignore.Node) }),
			})
		}
	}
}
