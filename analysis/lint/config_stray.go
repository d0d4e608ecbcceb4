package lint

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"settings-ls/analysis/settings"
)

var strayConfig = &Check{
	ID:       "stray-config",
	Severity: Warning,
	OnConfig: true,
	Summary:  "A file looks like `settings-ls.jsonc`, but has another name or is in another folder.",
	Why:      "It is never read, so its expectations go untested while `check` passes.",
	Bad:      Example{Files: []ExampleFile{{"/repo/.claude/settings-ls.json", `{ "expect": { "deny": ["Read(.env)"] } }`}}},
	Good:     Example{Config: `{ "expect": { "deny": [] } }`},
	Run:      func(*Pass) {}, // no other check applies to such a file, so CheckStrayConfig stands in for the driver
}

// CheckStrayConfig reports a file that was meant as configuration and is not read.
func (p *Project) CheckStrayConfig(file *ConfigFile) Result {
	remedy := "move it to `" + settings.FolderName + "/" + ConfigName + "`"
	if folder := filepath.Dir(file.Path()); folder == p.Snapshot.UserDir() || filepath.Base(folder) == settings.FolderName {
		remedy = "name it `" + ConfigName + "`"
		if filepath.Base(file.Path()) == ConfigName {
			remedy = "move it to the folder that `CLAUDE_CONFIG_DIR` names"
		}
	}
	if text := file.Tree.File.Text; text != "" && !strings.Contains(text, "{") {
		remedy += ", and write it as JSON"
	}
	pass := &Pass{File: file.Tree.File, Root: file.Tree.Root, check: strayConfig}
	pass.Report(Diagnostic{Span: opening(pass), Message: "settings-ls never reads this path, so nothing here applies; " + remedy})
	return p.Config.apply(pass.found, nil)
}

var (
	nearConfigName = regexp.MustCompile(`^[._]?settings?[-_. ]?lsp?([-_.]?(rc|config|local))?(\.(json[c5]?|ya?ml|toml|txt))*$`)
	// topLevelKey finds a key of the configuration in YAML or TOML.
	topLevelKey = regexp.MustCompile(`(?m)^\[*(checks|ignore|layers|expect) *[]:=.]`)
)

// ResemblesConfigName reports whether a file's name is ConfigName or a slip for it.
func ResemblesConfigName(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, "setting") && nearConfigName.MatchString(name)
}

// IsMeantAsConfig tells a file whose name resembles ConfigName from the
// program itself, a workflow that runs it, or a report that it wrote.
func (c *ConfigFile) IsMeantAsConfig(userDir string) bool {
	folder, name := filepath.Dir(c.Path()), strings.ToLower(filepath.Base(c.Path()))
	inConfigFolder := folder == userDir || filepath.Base(folder) == settings.FolderName
	return strings.Contains(name, ".jsonc") || inConfigFolder && strings.Contains(name[1:], ".") || topLevelKey.MatchString(c.Tree.File.Text) ||
		slices.ContainsFunc([]string{"checks", "ignore", "layers", "expect"}, func(key string) bool { return c.Tree.Root.Get(key) != nil })
}
