package settings

import (
	"cmp"
	"slices"

	"settings-ls/analysis/jsonc"
	"settings-ls/schema"
)

// A hook of a guard event may be what makes a file's permissions safe. So
// Claude Code drops the file if one is malformed, or seems to be where no hook is read.

// event validates one member of "hooks".
func (v *validator) event(member *jsonc.Node, key *schema.Key) (*Value, damage) {
	event := schema.LookupEvent(member.Name())
	if !event.In(v.origin.target.Version) {
		v.fail(UnknownEvent, member, key)
		v.settle(len(v.Faults)-1, schema.CostEntry, member, nil)
		return nil, intact
	}
	v.guarded = event.Guard && member.Kind != jsonc.Null && v.has(schema.GuardsCostFile)
	defer func() { v.guarded = false }()
	return v.value(member, key)
}

func hooksIn(d *Document) []*Hook {
	var hooks []*Hook
	for _, event := range Events(d.ValuesHolding(schema.HoldsHooks)...) {
		for _, group := range event.children {
			for _, handler := range group.Get("hooks").Elements() {
				hooks = append(hooks, &Hook{event.Node, group.Node, handler.Node, d})
			}
		}
	}
	return hooks
}

// Events returns the events in sections of hooks. A manifest may have a list of sections (hook/listed-in-manifest).
func Events(sections ...*Value) (events []*Value) {
	for _, section := range sections {
		events = slices.Concat(events, section.Members(), Events(section.Elements()...))
	}
	return events
}

// strayDepth is how far below a top-level key or an event Claude Code looks
// (hooks/shape/PreToolUse-under-5-unknown-keys).
const strayDepth = 3

// findStrayHooks adds the faults for stray hooks. A managed file survives
// them, but loses all its hooks to one that is in "hooks" itself.
func (v *validator) findStrayHooks(all *Value) {
	for _, member := range all.Node.Members() {
		var stray, lost *jsonc.Node
		if key := v.Catalog.Lookup(member.Name()); key != nil && key.Holds == schema.HoldsHooks {
			stray, lost = v.strayInHooks(member), member
		} else {
			stray = v.strayInMember(member, strayDepth, true)
		}
		if stray == nil {
			continue
		}
		if lost != nil {
			// One mistake, one fault: the stray hook explains whatever else is wrong around or inside it.
			v.Faults = slices.DeleteFunc(v.Faults, func(f Fault) bool { return f.Node.Span.Overlaps(stray.Span) && !f.Fatal() })
		}
		fault := Fault{Problem: StrayHook, Node: stray, Cost: schema.CostFile, Lost: all.Node}
		if v.Layer == Managed {
			fault.Cost, fault.Lost = schema.CostEntry, cmp.Or(lost, stray)
			if lost != nil {
				all.remove(member.Name())
				v.ignored.add(Status{Reason: Invalid, Node: member})
			}
		}
		v.Faults = append(v.Faults, fault)
	}
}

func (v *validator) strayInHooks(hooks *jsonc.Node) *jsonc.Node {
	if isGroup(hooks) || slices.ContainsFunc(hooks.Elements(), func(n *jsonc.Node) bool { return n.Is(jsonc.Object) }) {
		return hooks
	}
	if hooks.Kind == jsonc.Array {
		return v.strayIn(hooks, strayDepth, true)
	}
	for _, event := range hooks.Members() {
		if event.Kind != jsonc.Array {
			if stray := v.strayIn(event, strayDepth, schema.LookupEvent(event.Name()) == nil); stray != nil {
				return stray
			}
		}
		for _, group := range event.Elements() {
			if stray := v.strayIn(group, strayDepth, false); stray != nil {
				return stray
			}
		}
	}
	return nil
}

// strayIn returns a guard event in node or, if groups are out of place there, a group.
func (v *validator) strayIn(node *jsonc.Node, depth int, groupsStray bool) *jsonc.Node {
	if depth < 0 || len(node.Children) == 0 {
		return nil
	}
	if groupsStray && isGroup(node) {
		return node
	}
	for _, child := range node.Children {
		below := depth - 1
		if node.Key == nil && node.Parent.Name() == "hooks" && node.Get("type") != nil {
			below = -1 // a handler's fields are its own
		}
		if stray := v.strayInMember(child, below, groupsStray); stray != nil && (child.Key == nil || node.Get(child.Name()) == child) {
			return stray
		}
	}
	return nil
}

func (v *validator) strayInMember(member *jsonc.Node, depth int, groupsStray bool) *jsonc.Node {
	if member.Key == nil {
		return v.strayIn(member, depth, groupsStray)
	}
	event := schema.LookupEvent(member.Name())
	isEmpty := member.Kind <= jsonc.Null || member.Kind == jsonc.Array && len(member.Children) == 0
	if event.In(v.origin.target.Version) && event.Guard && !isEmpty {
		return member
	}
	if stray := v.strayIn(member, depth, groupsStray && event == nil); stray != nil && !v.hasFreeNames(member.Name()) {
		return stray
	}
	return nil
}

// hasFreeNames goes by the name alone, at any depth, as Claude Code does.
func (v *validator) hasFreeNames(name string) bool {
	key, foreign := v.Catalog.Lookup(name), schema.LookupForeignKey(name)
	return key != nil && key.FreeNames || foreign != nil && foreign.FreeNames
}

func isGroup(node *jsonc.Node) bool {
	handlers := node.Get("hooks")
	return len(handlers.Elements()) > 0 || handlers.Get("type").Is(jsonc.String) || handlers.Is(jsonc.Object) && node.Get("matcher") != nil
}

// lostGuards reports whether a fault in a guard hook cost a managed file all its hooks.
func lostGuards(d *Document) bool {
	hooks := d.Root().Get("hooks")
	return hooks != nil && slices.ContainsFunc(d.Faults, func(f Fault) bool {
		return f.Lost == hooks && (f.Problem == StrayHook || f.Node != hooks)
	})
}

// holdsPolicy reports whether a managed file sets anything that was read as written.
func holdsPolicy(d *Document) bool {
	replaced := map[*jsonc.Node]bool{}
	for _, fault := range d.Faults {
		replaced[fault.Lost] = true
	}
	return slices.ContainsFunc(d.settings.children, func(value *Value) bool {
		return (value.Kind != jsonc.Object || len(value.children) > 0) && !replaced[value.Node]
	})
}
