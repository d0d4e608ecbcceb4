package ide

import (
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

// whyUnused is whyIgnored for a neighbour, which is taken to be in use.
func (v hoverer) whyUnused(n *jsonc.Node) string {
	d := v.Document
	status := v.Snapshot.Using(d).StatusOf(n)
	switch absence, field := v.Snapshot.AbsenceOf(d), d.Catalog.Lookup(n.Path()[0]); {
	case absence.By != nil:
		return notInForce + "Claude Code does not load this " + d.Kind.Name + ", because of " + markdownLink(v.Snapshot.Env, absence.By.Path, 0) + "."
	case absence.Reason != settings.Present:
		return notInForce + "Claude Code does not load this " + d.Kind.Name + "."
	case status.Reason != settings.FileDropped:
		return v.describeStatus(status)
	case field.Contains(schema.HoldsRule, schema.HoldsHooks):
		return notInForce + "a fault in this file costs its grants and hooks."
	}
	return ""
}

// describeName says what the tool, agent or skill is that a string names.
func (v hoverer) describeName(n *jsonc.Node) string {
	if d := namedBy(v.View, n); d != nil {
		return "Defined in " + markdownLink(v.Snapshot.Env, d.Path, 0) + "."
	}
	name, _, _ := strings.Cut(n.Str(), "(")
	if key, tool := v.Document.KeyOf(n), schema.LookupTool(name); key != nil && key.Holds == schema.HoldsTool && tool != nil {
		return "`" + tool.Name + "`: " + tool.Description
	}
	return ""
}
