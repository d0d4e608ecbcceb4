package settings

import (
	"sort"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/target"
	"settings-ls/schema"
	"settings-ls/schema/constraint"
)

// has reports whether the release that reads the file has a behaviour. Only settings files were measured in older ones.
func (d *Document) has(behaviour schema.Behaviour) bool {
	return d.Kind != SettingsKind || behaviour.In(d.origin.target.Version)
}

// isLaterKey reports whether a member is unknown to the release that reads the file, and known to the newest.
func (d *Document) isLaterKey(member *jsonc.Node) bool {
	return d.Catalog != d.Catalog.Newest() && d.ignored[member].Reason == UnknownKey && d.Catalog.Newest().Lookup(member.Path()...) != nil
}

// KeySince returns the first release that knows the key or hook event at n; "" if all do, or the newest does not.
func (d *Document) KeySince(n *jsonc.Node) string {
	return d.since(n, func(*schema.Key) bool { return true })
}

// ValueSince is KeySince for the value too.
func (d *Document) ValueSince(n *jsonc.Node) string {
	if d.Kind == SettingsKind && n.Is(jsonc.String) {
		if key := d.KeyOf(n.Parent); key != nil && key.Rules != "" {
			if need, needs := permission.Parse(n.Text, ruleLists[key.Rules]).Needs(); needs {
				return need.Since()
			}
		}
	}
	return d.since(n, func(key *schema.Key) bool { return Violation(n, key) == constraint.Valid })
}

func (d *Document) since(n *jsonc.Node, takes func(*schema.Key) bool) string {
	if d.Kind != SettingsKind {
		return ""
	}
	path := n.Path()
	works := func(release string) bool {
		key := d.Catalog.At(release).Lookup(path...)
		return key != nil && takes(key) && (path[0] != "hooks" || len(path) == 1 || schema.LookupEvent(path[1]).In(release))
	}
	if !works(schema.ClaudeCodeVersion) || works(schema.OldestVersion) {
		return ""
	}
	releases := target.Releases(schema.OldestVersion)
	return releases[sort.Search(len(releases), func(i int) bool { return works(releases[i]) })]
}

// Newest returns the file as the newest release reads it.
func (d *Document) Newest() *Document {
	if d.origin.target.Version == schema.ClaudeCodeVersion {
		return d
	}
	return d.On(target.On(d.origin.target.OS))
}
