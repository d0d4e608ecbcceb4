package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

// members compares two objects, but for the rules, the hooks and the mode. Either may be nil.
func (c *comparison) members(path []string, before, after *settings.Value) {
	pairs := map[string][2]*settings.Value{}
	for _, member := range before.Members() {
		pairs[member.Name] = [2]*settings.Value{mayHaveEffect(c.before, member)}
	}
	for _, member := range after.Members() {
		pairs[member.Name] = [2]*settings.Value{pairs[member.Name][0], mayHaveEffect(c.after, member)}
	}
	for _, name := range slices.Sorted(maps.Keys(pairs)) {
		if path := append(slices.Clip(path), name); !c.isComparedApart(strings.Join(path, ".")) {
			c.setting(settingAt(c.after.Catalog, path, pairs[name][0], pairs[name][1]))
		}
	}
}

func (c *comparison) isComparedApart(dotted string) bool {
	key := c.after.Catalog.Lookup(strings.Split(dotted, ".")...)
	return key != nil && (key.Rules != "" || key.Holds == schema.HoldsHooks || key.Path == "permissions.defaultMode" || key.Path == "$schema")
}

// mayHaveEffect returns v unless it is known to be ignored. A newer Claude Code may read an unknown key.
func mayHaveEffect(s *settings.Snapshot, v *settings.Value) *settings.Value {
	switch status := s.StatusOf(v.Node); {
	case v.Is(jsonc.Null), status.Reason == settings.WrongLayer, status.Reason == settings.Outranked, status.Reason == settings.Locked, status.Reason == settings.LeftToManaged,
		status.Reason == settings.UnknownKey && settings.IsComment(v.Name):
		return nil
	}
	return v
}

// A setting is one key on both sides. A value is nil where the key is absent.
type setting struct {
	path []string
	// key is nil if the catalog lacks it.
	key           *schema.Key
	safer         schema.Safer
	before, after *settings.Value
}

func settingAt(catalog *schema.Catalog, path []string, before, after *settings.Value) setting {
	s := setting{path: path, key: catalog.Lookup(path...), safer: schema.Safer{Kind: schema.Any}, before: before, after: after}
	name, section := path[len(path)-1], catalog.Lookup(path[0])
	switch {
	case s.key == nil:
		// What is unknown in a section that restricts may be a new way out of it.
		if after != nil && section != nil && section.Safer.Kind != schema.Any {
			s.safer.Kind = schema.Same
		}
	case !s.key.IsEntryOf(schema.HoldsVariables):
		s.safer = s.key.Safer
	case schema.LookupVariable(name) != nil:
		s.safer = schema.LookupVariable(name).Safer
	case catalog.Lookup(name) == nil: // nothing reads a variable that is named after a settings key
		s.safer = s.key.Safer
	}
	return s
}

// holds reports whether each value that is there is of the given kind.
func (s setting) holds(kind jsonc.Kind) bool {
	return (s.before == nil || s.before.Is(kind)) && (s.after == nil || s.after.Is(kind))
}

// setting compares by member or by entry where each counts by itself, and otherwise whole.
func (c *comparison) setting(s setting) {
	kind, onBothSides := s.safer.Kind, s.before != nil && s.after != nil
	isSet := s.key != nil && s.key.Merge != schema.Replace && !s.key.Ordered
	switch {
	case s.before == nil && s.after == nil:
	case onBothSides && c.after.Catalog.Lookup(s.path[0]).Contains(settings.CommandHoldings...) && s.holds(jsonc.String) && onlyQuotes(s.before.Text, s.after.Text):
	case s.holds(jsonc.Object) && (onBothSides || kind != schema.Absent && kind != schema.Same):
		c.members(s.path, s.before, s.after)
	case s.holds(jsonc.Array) && isSet && (onBothSides || kind == schema.More || kind == schema.Fewer):
		c.entries(s)
	case !onBothSides || canonical(s.before) != canonical(s.after):
		c.value(s)
	}
}

func canonical(v *settings.Value) string { return jsonc.Marshal(v.Plain()) }

func (c *comparison) value(s setting) {
	dotted := c.mask(strings.Join(s.path, "."))
	ranked := c.rank(s)
	change := ranked.change("setting", cmp.Or(s.after, s.before), s.after == nil)
	if s.before != nil {
		change.Before = c.show(s.before)
	}
	if s.after != nil {
		change.After = c.show(s.after)
	}
	switch {
	case s.before == nil:
		c.add(change, "%s is set to %s"+ranked.why, dotted, change.After)
	case s.after == nil:
		c.add(change, "%s is no longer set; it was %s"+ranked.why, dotted, change.Before)
	default:
		c.add(change, "%s: %s becomes %s"+ranked.why, dotted, change.Before, change.After)
	}
}
