package config

import (
	"path/filepath"
	"slices"
	"strings"

	"settings-ls/analysis/lazy"
	"settings-ls/analysis/settings"
)

var (
	nearConfigName = lazy.Compile(`^[._]?settings?[-_. ]?lsp?([-_.]?(rc|config|local))?(\.(json[c5]?|ya?ml|toml|txt))*$`)
	// topLevelKey finds a key of the configuration in YAML or TOML.
	topLevelKey = lazy.Compile(`(?m)^\[*(checks|ignore|layers|expect|targets) *[]:=.]`)
)

// ResemblesName reports whether a file's name is Name or a slip for it.
func ResemblesName(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, "setting") && strings.Contains(name, "ls") && nearConfigName.In(name)
}

// IsMeantAsConfig tells a file whose name resembles Name from the
// program itself, a workflow that runs it, or a report that it wrote.
func (c *File) IsMeantAsConfig(userDir string) bool {
	folder, name := filepath.Dir(c.Path()), strings.ToLower(filepath.Base(c.Path()))
	inConfigFolder := folder == userDir || filepath.Base(folder) == settings.FolderName
	return strings.Contains(name, ".jsonc") || inConfigFolder && strings.Contains(name[1:], ".") || topLevelKey.In(c.Tree.File.Text) ||
		slices.ContainsFunc(anyChecks().Order, func(key string) bool { return c.Tree.Root.Get(key) != nil })
}
