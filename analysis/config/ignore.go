package config

import (
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/source"
)

// IgnoresBeyond returns the entries of "ignore" that may suppress more than those of old, which may be nil.
func (c *File) IgnoresBeyond(old *File) (entries []*jsonc.Node) {
	for _, ignore := range c.Ignores {
		if old == nil || old.byScope[ignore.scope] == nil && !slices.ContainsFunc(old.Ignores, ignore.within) {
			entries = append(entries, ignore.Node)
		}
	}
	return entries
}

func (i *Ignore) within(other *Ignore) bool {
	rest, below := strings.CutPrefix(i.Key, other.Key)
	return i.Check == other.Check && (other.Rule == "" || other.Rule == i.Rule) &&
		below && (other.Key == "" || rest == "" || rest[0] == '.' || rest[0] == '[')
}

// An Ignore suppresses one check's findings on a key, on a rule, or everywhere.
type Ignore struct {
	scope
	Node *jsonc.Node
}

type scope struct{ Check, Key, Rule string }

// Ignoring returns the first entry that suppresses a finding, or nil.
func (c Set) Ignoring(checkID string, subject func() *jsonc.Node) *Ignore {
	for _, file := range c.Files() {
		if len(file.Ignores) == 0 {
			continue
		}
		var first *Ignore
		for _, scope := range file.scopesOf(checkID, subject()) {
			if ignore := file.byScope[scope]; ignore != nil && (first == nil || ignore.Node.Span.Start < first.Node.Span.Start) {
				first = ignore
			}
		}
		if first != nil {
			return first
		}
	}
	return nil
}

// scopesOf lists each way in which an entry can name a check's finding on n.
func (c *File) scopesOf(checkID string, n *jsonc.Node) []scope {
	var scopes []scope
	path := secret.Mask(n.DottedPath())
	for _, rule := range []string{"", n.Str(), secret.Mask(n.Str())} {
		for end := range min(len(path), c.longestKey) + 1 {
			if end == 0 || end == len(path) || path[end] == '.' || path[end] == '[' {
				scopes = append(scopes, scope{checkID, path[:end], rule})
			}
		}
	}
	return scopes
}

// IgnoreEdits returns the edits to a configuration file that suppress a check's finding
// on n. The file's text is empty if it has yet to be created.
func IgnoreEdits(config *jsonc.Tree, checkID string, n *jsonc.Node) []source.Edit {
	entry := `{"check": ` + jsonc.Quote(checkID)
	switch {
	case n.Is(jsonc.String) && n.Parent.Is(jsonc.Array) && n.Parent.Parent.Name() == "permissions":
		entry += `, "rule": ` + jsonc.Quote(secret.Mask(n.Text))
	case n.DottedPath() != "":
		entry += `, "key": ` + jsonc.Quote(secret.Mask(n.DottedPath()))
	}
	entry += `, "reason": "intended"}`
	if config.Root == nil {
		end := len(config.File.Text)
		return []source.Edit{{Span: config.File.Span(end, end), Text: "{\n  \"ignore\": [\n    " + entry + "\n  ]\n}\n"}}
	}
	return jsonc.Append(config.Root, []string{"ignore"}, entry)
}
