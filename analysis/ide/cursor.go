// Package ide answers an editor's questions about a view, in terms of offsets and free of any protocol.
package ide

import (
	"slices"
	"strings"

	"settings-ls/analysis"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/vfs"
	"settings-ls/schema"
)

// valueAt returns the value whose name, text or bracket a cursor touches, and
// the span of that token. It returns nil between tokens, and for the root.
func valueAt(root *jsonc.Node, offset int) (*jsonc.Node, source.Span) {
	n := root.At(offset)
	switch {
	case n == nil || n == root || n.Kind == jsonc.Missing:
		return nil, source.Span{}
	case n.IsKey():
		return n.Parent, n.Span
	case !isContainer(n):
		return n, n.Span
	case offset == n.Span.Start || offset == n.Span.End-1:
		return n, n.Span.File.Span(offset, offset+1)
	}
	return nil, source.Span{}
}

func isContainer(n *jsonc.Node) bool { return n.Is(jsonc.Object) || n.Is(jsonc.Array) }

// ruleAt returns the permission rule that a value is, or nil.
func ruleAt(d *settings.Document, n *jsonc.Node) *permission.Rule {
	if d != nil {
		if i := slices.IndexFunc(d.Rules, func(rule *settings.Rule) bool { return rule.Node == n }); i >= 0 {
			return &d.Rules[i].Rule
		}
	}
	return nil
}

// eventOf returns the hook event that a node under "hooks" belongs to, or nil.
func eventOf(n *jsonc.Node) *schema.Event {
	if path := n.Path(); len(path) > 1 && path[0] == "hooks" {
		return schema.LookupEvent(path[1])
	}
	return nil
}

// settingPath returns the names under which a value is merged, as far as the first list, and whether there is one.
func settingPath(d *settings.Document, n *jsonc.Node) (path []string, inList bool) {
	for ; n.Parent != nil; n = n.Parent {
		if path = append(path, n.Name()); n.Key == nil {
			path, inList = nil, true
		}
	}
	slices.Reverse(path)
	if key := d.Catalog.Lookup(path[:min(1, len(path))]...); key != nil && key.AliasOf != "" {
		path[0] = key.AliasOf
	}
	return path, inList
}

// inForceAt returns the value that decides the setting at path, or nil.
func inForceAt(v *analysis.View, path []string) *settings.Value {
	s := v.Snapshot
	merged := s.Lookup(path...)
	switch setting := strings.Join(path, "."); {
	case setting == modeKey:
		return s.ModeFrom
	case setting == "model":
		return s.Effort.ModelFrom
	case merged == nil:
		return nil
	case s.StatusOf(merged.Node).InForce() || isContainer(merged.Node): // a list's other files may still count
		return merged
	case s.Effort.From != nil && s.StatusOf(merged.Node).By == s.Effort.From.Node:
		return s.Effort.From
	}
	return nil
}

// namedBy returns the file of the agent or skill that a string names, or nil.
func namedBy(v *analysis.View, n *jsonc.Node) *settings.Document {
	switch key := v.Document.KeyOf(n); {
	case key == nil || n.Str() == "":
	case key.Holds == schema.HoldsAgent:
		return v.Snapshot.Agent(n.Text)
	case key.Holds == schema.HoldsSkill:
		return v.Snapshot.Skill(n.Text)
	}
	return nil
}

// scriptAt returns the existing file that the command at offset runs: the one under the cursor, or else its first.
func scriptAt(v *analysis.View, offset int) string {
	n, _ := valueAt(v.Tree().Root, offset)
	if !n.Is(jsonc.String) || n.Key == nil && n.Parent.Name() != "args" {
		return ""
	}
	found := ""
	for _, command := range v.Document.Commands() {
		for _, script := range command.Scripts {
			if command.Node != n && command.NodeOf(script) != n || found != "" && !command.SpanOf(script).Contains(offset) {
				continue
			}
			if path := v.Snapshot.ScriptPath(command, script); path != "" {
				if info, err := vfs.Stat(v.Snapshot.FS, path); err == nil && info.Mode().IsRegular() {
					found = path
				}
			}
		}
	}
	return found
}
