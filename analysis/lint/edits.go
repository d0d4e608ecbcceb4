package lint

import (
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
)

// Removal returns the edits of a fix that removes a member or element.
func Removal(n *jsonc.Node) func() []source.Edit {
	return func() []source.Edit { return jsonc.Remove(n) }
}

// Renaming returns the edits of a fix that gives a member another name.
func Renaming(n *jsonc.Node, name string) func() []source.Edit {
	return func() []source.Edit { return jsonc.Rename(n, name) }
}

// Replacing returns the edits of a fix that puts a string in the place of a value.
func Replacing(n *jsonc.Node, text string) func() []source.Edit {
	return func() []source.Edit { return jsonc.Replace(n, jsonc.Quote(text)) }
}
