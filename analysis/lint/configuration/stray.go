package configuration

import (
	"strings"

	"settings-ls/analysis/config"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
)

var strayConfig = &lint.Check{
	ID:       "stray-config",
	Severity: lint.Warning,
	Reads:    lint.StrayConfig,
	Summary:  "A file looks like `settings-ls.jsonc`, but has another name or is in another folder.",
	Why:      "It is never read, so its expectations go untested while `check` passes.",
	Bad:      lint.Example{Files: []lint.ExampleFile{{Path: "/repo/.claude/settings-ls.json", Text: `{ "expect": { "deny": ["Read(.env)"] } }`}}},
	Good:     lint.Example{Config: `{ "expect": { "deny": [] } }`},
	Run:      checkStray,
}

func checkStray(p *lint.Pass) {
	remedy := "move it to `" + settings.FolderName + "/" + config.Name + "`"
	if folder := target.Disk.Dir(p.File.Path); folder == p.Snapshot.UserDir() || target.Disk.Base(folder) == settings.FolderName {
		remedy = "name it `" + config.Name + "`"
		if target.Disk.Base(p.File.Path) == config.Name {
			remedy = "move it to the folder that `CLAUDE_CONFIG_DIR` names"
		}
	}
	if text := p.File.Text; text != "" && !strings.Contains(text, "{") {
		remedy += ", and write it as JSON"
	}
	p.Report(lint.Diagnostic{Span: lint.Opening(p), Consequence: "settings-ls never reads this path, so nothing here applies", Remedy: remedy})
}
