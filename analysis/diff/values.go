package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

func (c *comparison) mode() {
	before, after := c.before, c.after
	if before.Mode == after.Mode && (before.ModeFrom == nil) == (after.ModeFrom == nil) {
		return
	}
	name := func(s *settings.Snapshot) string {
		if s.ModeFrom == nil {
			return "unset"
		}
		return s.Mode
	}
	// Plan and dontAsk each permit something that the other does not.
	rank := map[string]int{permission.ModeDefault: 1, permission.ModeAcceptEdits: 2, permission.ModeAuto: 3, permission.ModeBypass: 4}
	change := Change{Kind: "mode", Before: before.Mode, After: after.Mode, Span: cmp.Or(after.ModeFrom, before.ModeFrom).Node.Span, Removed: after.ModeFrom == nil}
	if rank[after.Mode] < rank[before.Mode] || before.Mode == after.Mode && !change.Removed {
		change.Direction = Tighter
	}
	words := "permission mode: %s becomes %s"
	if change.Removed {
		words += ", so each user's own applies"
	}
	c.add(change, words, name(before), name(after))
}

// values compares everything that is not a rule, a hook or the mode.
func (c *comparison) values(path []string, before, after *settings.Value) {
	switch strings.Join(path, ".") {
	case "hooks", "permissions.allow", "permissions.ask", "permissions.deny", "permissions.defaultMode", "$schema":
		return
	}
	before, after = mayHaveEffect(c.before, before), mayHaveEffect(c.after, after)
	both := func(kind jsonc.Kind) bool {
		return (before == nil || before.Is(kind)) && (after == nil || after.Is(kind))
	}
	key := schema.Lookup(path...)
	switch {
	case before == nil && after == nil:
	case both(jsonc.Object):
		pairs := pairMembers(before, after)
		for _, name := range slices.Sorted(maps.Keys(pairs)) {
			c.values(append(slices.Clip(path), name), pairs[name][0], pairs[name][1])
		}
	case both(jsonc.Array) && key != nil && key.Merge != schema.Replace && key.Name != "args" && (before != nil && after != nil || !isAllowlist(key)):
		c.elements(path, key, before, after)
	case before == nil || after == nil || canonical(before) != canonical(after):
		c.value(path, key, before, after)
	}
}

// mayHaveEffect returns v unless it is known to be ignored. A newer Claude Code may read an unknown key.
func mayHaveEffect(s *settings.Snapshot, v *settings.Value) *settings.Value {
	if v == nil || v.Node == nil {
		return v
	}
	switch status := s.StatusOf(v.Node); status.Reason {
	case settings.WrongLayer, settings.Locked, settings.LeftToManaged:
		return nil
	case settings.UnknownKey:
		if settings.IsComment(status.Node.Name()) {
			return nil
		}
	}
	return v
}

// pairMembers returns the members of two objects by name.
func pairMembers(before, after *settings.Value) map[string][2]*settings.Value {
	pairs := map[string][2]*settings.Value{}
	for _, member := range before.Members() {
		pairs[member.Name] = [2]*settings.Value{member}
	}
	for _, member := range after.Members() {
		pairs[member.Name] = [2]*settings.Value{pairs[member.Name][0], member}
	}
	return pairs
}

func canonical(v *settings.Value) string { return jsonc.Marshal(v.Plain()) }

func (c *comparison) value(path []string, key *schema.Key, before, after *settings.Value) {
	name, dotted := path[len(path)-1], c.mask(strings.Join(path, "."))
	change := Change{Kind: "setting", Direction: directionOf(path, key, before, after), Span: cmp.Or(after, before).Node.Span, Removed: after == nil}
	if before != nil {
		change.Before = c.show(name, before.Plain())
	}
	if after != nil {
		change.After = c.show(name, after.Plain())
	}
	switch {
	case before == nil:
		c.add(change, "%s is set to %s", dotted, change.After)
	case after == nil:
		c.add(change, "%s is no longer set; it was %s", dotted, change.Before)
	default:
		c.add(change, "%s: %s becomes %s", dotted, change.Before, change.After)
	}
}

// elements compares two lists as sets.
func (c *comparison) elements(path []string, key *schema.Key, before, after *settings.Value) {
	report := func(list, other *settings.Value, removed bool) {
		known := map[string]bool{}
		for _, element := range other.Elements() {
			known[canonical(element)] = true
		}
		for _, element := range list.Elements() {
			if known[canonical(element)] {
				continue
			}
			known[canonical(element)] = true
			change := Change{Kind: "setting", Direction: elementDirection(key, removed), Span: element.Node.Span, Removed: removed}
			if text := c.show(key.Name, element.Plain()); removed {
				change.Before = text
				c.add(change, "%s loses %s", c.mask(strings.Join(path, ".")), text)
			} else {
				change.After = text
				c.add(change, "%s gains %s", c.mask(strings.Join(path, ".")), text)
			}
		}
	}
	report(after, before, false)
	report(before, after, true)
}
