package settings

import (
	"slices"

	"settings-ls/analysis/jsonc"
	"settings-ls/schema"
)

// A merger lays values over each other.
type merger struct {
	// lost, if set, hears of each value that another beats.
	lost func(loser *Value, reason Reason, winner *Value)
	// reported asks for the result that Claude Code lists, not the one that it enforces.
	reported bool
}

// files merges the settings of files, lowest first. The files of a layer merge before the
// layers do, and without the exceptions that depend on layers (merge/dropin-special-arrays).
func (m merger) files(files []*Value) *Value {
	merged := &Value{Kind: jsonc.Object}
	var layer *Value
	for i, own := range files {
		if layer == nil {
			layer = own
		} else {
			layer = m.objects(layer, own, nil)
		}
		if i+1 == len(files) || files[i+1].Document.Layer != own.Document.Layer {
			merged, layer = m.objects(merged, layer, nil), nil
		}
	}
	return merged
}

// objects merges member by member. Key is nil for the root and for unknown keys.
func (m merger) objects(low, high *Value, key *schema.Key) *Value {
	members := slices.Clone(low.children)
	place := make(map[string]int, len(members))
	for i, member := range members {
		place[member.Name] = i
	}
	for _, member := range high.children {
		i, shared := place[member.Name]
		switch {
		case !shared:
			members = append(members, member)
		case key != nil && key.Merge == schema.ReplaceEntries:
			members[i] = m.override(members[i], Overridden, member)
		case high.Node.Parent == nil:
			members[i] = m.values(members[i], member, high.Document.Catalog.Lookup(member.Name))
		default:
			members[i] = m.values(members[i], member, key.Child(member.Name))
		}
	}
	return high.With(members)
}

func (m merger) values(low, high *Value, key *schema.Key) *Value {
	from, over := low.Document.Layer, high.Document.Layer
	switch {
	case key == nil:
	case key.Merge == schema.Replace, from != over && (key.Merge == schema.HighestLayer || key.Merge == schema.ManagedReplaces && over == Managed):
		return m.override(low, Overridden, high)
	case key.Strictest != nil && from != over && (!m.reported || !key.Strictest.Unreported) && isStricter(low, high, key.Strictest):
		return m.override(high, Stricter, low)
	case key.Path == "permissions.defaultMode" && from == over && outlastsFallback(low, high):
		return m.override(high, Stricter, low)
	}
	switch {
	case low.Kind == jsonc.Object && high.Kind == jsonc.Object:
		return m.objects(low, high, key)
	case low.Kind == jsonc.Array && high.Kind == jsonc.Array:
		return high.withLater(func() []*Value { return union(low.Elements(), high.Elements()) })
	case low.Kind == jsonc.Array && high.Kind == jsonc.Object: // merge/kinds-differ
		return low
	}
	return m.override(low, Overridden, high)
}

func isStricter(low, high *Value, strictness *schema.Strictness) bool {
	if !strictness.Applies(low.Document.Layer, high.Document.Layer) {
		return false
	}
	lowRank, highRank := slices.Index(strictness.Order, low.Text), slices.Index(strictness.Order, high.Text)
	return lowRank >= 0 && (highRank < 0 || lowRank < highRank)
}

func (m merger) override(loser *Value, reason Reason, winner *Value) *Value {
	result := *winner
	result.Overrode = slices.Concat([]*Value{loser}, winner.Overrode, loser.Overrode)
	if m.lost != nil {
		m.lost(loser, reason, winner)
	}
	return &result
}

// union joins lists. A repeated scalar keeps its first place; lists and objects always differ.
func union(low, high []*Value) []*Value {
	type scalar struct {
		kind jsonc.Kind
		text string
	}
	seen := make(map[scalar]struct{}, len(low)+len(high))
	return slices.DeleteFunc(slices.Concat(low, high), func(element *Value) bool {
		if element.isContainer() {
			return false
		}
		before := len(seen)
		seen[scalar{element.Kind, element.Text}] = struct{}{}
		return len(seen) == before
	})
}
