package configuration

import (
	"maps"
	"slices"

	"settings-ls/analysis/config"
	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
)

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
				Fixes:       lint.UnsafeFix("Remove the entry", lint.Removal(ignore.Node)),
			})
		}
	}
}
