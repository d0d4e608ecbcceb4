package settings

import (
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
	"settings-ls/analysis/target"
	"settings-ls/schema"
)

// A Kind is a sort of file that Claude Code reads.
type Kind struct {
	// locate returns every path to read, lowest layer first.
	locate func(Env) []Candidate
	// parse makes a file's tree. It may reuse that of the reading before, which may be nil.
	parse func(previous *jsonc.Tree, file *source.File) *jsonc.Tree
	// catalog selects the file's keys. Their annotations say which hold rules, hooks, commands and variables.
	catalog func(target.Target) *schema.Catalog
}

// SettingsKind is settings.json, in any layer.
var SettingsKind = &Kind{
	locate:  Env.candidates,
	parse:   parseSettings,
	catalog: func(t target.Target) *schema.Catalog { return t.Catalog },
}

func parseSettings(previous *jsonc.Tree, file *source.File) *jsonc.Tree {
	if strings.TrimSpace(file.Text) == "" { // Unicode's spaces too (location/nbsp-only)
		return &jsonc.Tree{File: file}
	}
	return jsonc.Reparse(previous, file)
}
