package lint

import (
	"maps"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
)

var invalidConfig = &Check{
	ID:       "invalid-config",
	Severity: Warning,
	OnConfig: true,
	Summary:  "Part of `settings-ls.jsonc` is malformed, or names a check that does not exist.",
	Why:      "That part has no effect, so a finding stays visible or an expectation goes untested. Comments and trailing commas are fine in this file.",
	Bad:      Example{Config: `{ "checks": { "unused-ignores": "off" } }`},
	Good:     Example{Config: `{ "checks": { "unused-ignore": "off" } }`},
	Run:      checkConfigShape,
}

func checkConfigShape(p *Pass) {
	file := p.configFile()
	if file.readError != nil {
		p.Report(Diagnostic{Severity: Error, Span: opening(p), Message: "this configuration has no effect: " + source.Printable(vfs.Cause(file.readError).Error())})
		return
	}
	faults := file.Faults()
	unsure := isUnsure(faults)
	for _, fault := range faults[:min(len(faults), maxFaults)] {
		p.Report(Diagnostic{
			Severity: Error, Span: fault.Span, Fixes: syntaxFix(fault, unsure),
			Message: fault.Cause.String() + ": the configuration may be misread; " + syntaxRemedy(fault),
		})
	}
	if p.Root == nil {
		return
	}
	problems := ConfigShape().problems(p.Root)
	for _, ignore := range p.Root.Get("ignore").Elements() {
		problems = append(problems, missingFields(ignore)...)
	}
	for _, entry := range p.Root.Get("layers").Members() {
		if !doublestar.ValidatePattern(entry.Name()) {
			problems = append(problems, Diagnostic{Span: entry.Key.Span, Message: "this glob is malformed and matches no file"})
		}
	}
	if expect := p.Root.Get("expect"); expect != nil && file != p.Project.Config.Project {
		problems = append(problems, Diagnostic{Span: expect.Key.Span, Message: "expectations are not tested in the user's configuration; put them in a project's"})
	}
	for _, problem := range problems {
		p.Report(problem)
	}
}

func (p *Pass) configFile() *ConfigFile {
	files := p.Project.Config.Files()
	return files[slices.IndexFunc(files, func(file *ConfigFile) bool { return file.Tree.File == p.File })]
}

var unusedIgnore = &Check{
	ID:       "unused-ignore",
	Severity: Info,
	OnConfig: true,
	Summary:  "An entry of `ignore` in a project's `settings-ls.jsonc` suppresses no finding.",
	Why:      "It would hide the mistake if it came back. It is only an info, as the finding may be in a local file that you do not have.",
	Bad:      Example{Config: `{ "ignore": [{ "check": "secret", "key": "env.DEMO_TOKEN", "reason": "a public demo" }] }`},
	Good:     Example{Config: `{ "ignore": [] }`},
	Run:      checkUnusedIgnores,
}

func checkUnusedIgnores(p *Pass) {
	// The user's configuration and one with "layers" serve files that are not in this snapshot.
	file := p.configFile()
	if file != p.Project.Config.Project || len(file.ignores) == 0 || p.Root.Get("layers") != nil {
		return
	}
	used := map[*Ignore]bool{}
	for _, doc := range p.Snapshot.Documents {
		maps.Copy(used, p.Project.Check(doc).usedIgnores)
	}
	for _, ignore := range file.ignores {
		if !used[ignore] && !Lookup(ignore.Check).OnConfig {
			p.Report(Diagnostic{
				Span: ignore.node.Span, Unnecessary: true,
				Message: "this suppresses no finding of " + Code(ignore.Check) + "; remove it",
				Fixes:   UnsafeFix("Remove the entry", func() []source.Edit { return jsonc.Remove(ignore.node) }),
			})
		}
	}
}
