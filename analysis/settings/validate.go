package settings

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lazy"
	"settings-ls/schema"
	"settings-ls/schema/constraint"
)

// A validator walks a tree beside the catalog and builds the values that
// Claude Code keeps. A bad value spoils the values around it, up to the first
// key whose schema.Handling names a cost.
type validator struct {
	*Document
	// Layer is the one that the document is handled as.
	Layer Layer
	// earlier are the patterns of the reading before.
	earlier patternLists
	// guarded is set under a guard event, where no hook may be skipped.
	guarded bool
}

// Damage is how far a fault reaches.
type damage uint8

const (
	intact  damage = iota
	spoiled        // up to the first key that names a cost
	fatal          // up to the top-level key
)

func validate(d *Document, earlier patternLists) {
	root := d.Root()
	d.ignored = statuses{}
	v := &validator{Document: d, Layer: d.handledAs(), earlier: earlier}
	all := &Value{Kind: jsonc.Object, Document: d, Node: root}
	if root != nil && root.Kind != jsonc.Object {
		d.Faults = []Fault{{Problem: NotAnObject, Node: root, Lost: root, Cost: schema.CostFile}}
	}
	for _, member := range v.members(root) {
		key := d.Catalog.Lookup(member.Name())
		if key != nil && key.AliasOf != "" && root.Get(key.AliasOf).Value() != nil {
			v.ignored.add(Status{Reason: AliasBesideKey, Node: member, By: root.Get(key.AliasOf), ByLayer: d.Layer})
			continue
		}
		if key != nil && key.NotInPlugins && d.InPlugin() {
			v.ignored.add(Status{Reason: NotInPlugin, Node: member})
			continue
		}
		var value *Value
		if key == nil {
			value = v.unknown(member)
		} else if value, _ = v.value(member, key); value != nil && key.AliasOf != "" {
			value.Name = key.AliasOf
		}
		if value != nil {
			all.children = append(all.children, value)
		}
	}
	if d.Kind.guarded && d.has(schema.GuardsCostFile) {
		v.findStrayHooks(all)
	}
	slices.SortStableFunc(d.Faults, func(a, b Fault) int { return cmp.Compare(a.Node.Span.Start, b.Node.Span.Start) })
	d.settings, d.reported = v.forLayer(all, nil)
	if d.Outranked {
		d.settings, d.reported = v.fromEverySource(d.settings), v.fromEverySource(d.reported)
		// Of these, Claude Code lists only the variables (registry/machine-replaces-file).
		d.reported.children = slices.DeleteFunc(d.reported.children, func(member *Value) bool { return d.KeyOf(member.Node).Holds != schema.HoldsVariables })
	}
	d.Hooks, d.variables = hooksIn(d), variablesIn(d)
}

// members returns the members of an object that count, and notes the others.
func (v *validator) members(object *jsonc.Node) []*jsonc.Node {
	members := object.Members()
	if object.Is(jsonc.Object) && len(members) < len(object.Children) {
		last := make(map[string]*jsonc.Node, len(members))
		for _, member := range members {
			last[member.Name()] = member
		}
		for _, member := range object.Children {
			if winner := last[member.Name()]; winner != member {
				v.ignored.add(Status{Reason: Duplicate, Node: member, By: winner, ByLayer: v.Layer})
			}
		}
	}
	vanishes := func(member *jsonc.Node) bool { return member.Kind == jsonc.Missing || member.Name() == "__proto__" }
	if slices.ContainsFunc(members, vanishes) {
		return slices.DeleteFunc(slices.Clone(members), vanishes)
	}
	return members
}

func (v *validator) newValue(node *jsonc.Node) *Value {
	return &Value{Kind: node.Kind, Name: node.Name(), Text: node.Text, Document: v.Document, Node: node}
}

// unchecked returns node as it is written.
func (v *validator) unchecked(node *jsonc.Node) *Value {
	value := v.newValue(node)
	for _, child := range slices.Concat(node.Elements(), v.members(node)) {
		value.children = append(value.children, v.unchecked(child))
	}
	return value
}

func (v *validator) unknown(member *jsonc.Node) *Value {
	v.ignored.add(Status{Reason: UnknownKey, Node: member, version: v.origin.target.Version})
	return v.unchecked(member)
}

// fail records a fault whose cost a key further up will settle.
func (v *validator) fail(problem Problem, node *jsonc.Node, key *schema.Key, fields ...string) damage {
	v.Faults = append(v.Faults, Fault{Problem: problem, Node: node, Key: key, Fields: fields})
	return spoiled
}

// value returns what Claude Code keeps of node, and the damage left for the keys above to settle.
func (v *validator) value(node *jsonc.Node, key *schema.Key) (*Value, damage) {
	handling, first := key.Handling(v.Layer), len(v.Faults)
	if isFoldedInto(node, key) {
		handling.Coerce, handling.Null = schema.ToList, schema.NullIsAbsent
	}
	if node.Kind == jsonc.Null && handling.Null == schema.NullIsAbsent {
		v.ignored.add(Status{Reason: ReadAsAbsent, Node: node})
		return nil, intact
	}
	if converted, ok := v.coerce(node, key, handling.Coerce); ok {
		v.fail(WrongType, node, key)
		if converted == nil {
			v.settle(first, schema.CostSilent, node, nil)
		} else {
			v.settle(first, schema.CostCoerced, node, converted)
		}
		return converted, intact
	}

	value, harm := v.shape(node, key)
	if harm == intact {
		return v.finish(value, key, handling, first)
	}
	if handling.UnknownValue == schema.CostFile && node.Kind == jsonc.String || handling.Cost == schema.CostFile {
		harm = fatal
	}
	if harm == fatal && key.Tag != "" && lacksRequired(value, variantOf(key, node)) {
		value = nil // nothing can be assumed of a hook without its command
	}
	switch {
	case harm == fatal && key.Parent != nil && (v.Layer != Managed || key.Managed.Cost == ""), harm == spoiled && handling.Cost == "":
		return value, harm
	case harm == fatal && v.Layer != Managed:
		v.settle(first, schema.CostFile, node.Parent, nil)
		return value, intact // what is left, for Snapshot.Assuming
	case v.guarded:
		return nil, fatal
	case handling.FallbackTag != "" && !lacksRequired(value, key):
		value.children = slices.DeleteFunc(value.children, func(member *Value) bool { return !slices.Contains(key.Required, member.Name) })
		value.put(value.derive(key.Tag, handling.FallbackTag))
		handling.Cost = schema.CostCoerced
	case handling.Cost == schema.CostKept:
		value = v.unchecked(node)
	case handling.Cost == schema.CostCoerced:
		var fallback any
		_ = json.Unmarshal(handling.Fallback, &fallback) // decoded once already, with the catalog
		value = v.newValue(node).derive(node.Name(), fallback)
	default:
		value = nil
	}
	v.settle(first, handling.Cost, node, value)
	return value, intact
}

func lacksRequired(object *Value, key *schema.Key) bool {
	return slices.ContainsFunc(key.Required, func(name string) bool { return object.Get(name) == nil })
}

// settle gives a cost to the faults from first on that have none.
func (v *validator) settle(first int, cost schema.Cost, lost *jsonc.Node, becomes *Value) {
	for i := first; i < len(v.Faults); i++ {
		if fault := &v.Faults[i]; fault.Cost == "" {
			fault.Cost, fault.Lost, fault.Becomes = cost, lost, becomes
			if cost == schema.CostFile {
				v.ignored.add(Status{Reason: Invalid, Node: fault.Node})
			}
		}
	}
	if becomes == nil && cost != schema.CostFile {
		v.ignored.add(Status{Reason: Invalid, Node: lost})
	}
}

// coerce applies a conversion, if it suits node. The result may be absent.
func (v *validator) coerce(node *jsonc.Node, key *schema.Key, coercion schema.Coercion) (*Value, bool) {
	var converted any
	switch isSwitch := node.Text == "true" || node.Text == "false"; {
	case coercion == schema.ToString && node.Kind != jsonc.String:
		converted = javaScriptString(node)
	case coercion == schema.ToList && key.Items.Takes(node.Kind.String()):
		list := v.newValue(node).derive(node.Name(), []any{})
		if element, _ := v.value(node, key.Items); element != nil {
			element.Name, list.children = "", []*Value{element}
		}
		return list, true
	case coercion == schema.ToBoolean && node.Kind == jsonc.String && isSwitch:
		converted = node.Text == "true"
	case coercion == schema.ToDisable && isSwitch && (node.Kind == jsonc.Bool || v.Layer == Managed):
		if node.Text == "false" {
			return nil, true
		}
		converted = "disable"
	default:
		return nil, false
	}
	return v.newValue(node).derive(node.Name(), converted), true
}

// shape validates node and what it holds.
func (v *validator) shape(node *jsonc.Node, key *schema.Key) (*Value, damage) {
	if violation := Violation(node, key); violation != constraint.Valid {
		return nil, v.fail(Problem(violation), node, key)
	}
	switch {
	case node.Kind == jsonc.Array && key.Items != nil:
		return v.list(node, key)
	case node.Kind == jsonc.Object && (key.Properties != nil || key.Entries != nil):
		return v.object(node, key)
	}
	return v.unchecked(node), intact
}

// Violation checks node against the constraints of its own key, leaving out what it holds.
func Violation(node *jsonc.Node, key *schema.Key) constraint.Violation {
	if constraint.TakesAny(key, node.Kind.String()) { // only for speed
		return constraint.Valid
	}
	return recentViolation(outline{key, node.Kind, strings.Clone(node.Text), min(len(node.Children), 1)}) // not to keep the file's text alive
}

// An outline is as much of a node as its own key's constraints look at.
type outline struct {
	key      *schema.Key
	kind     jsonc.Kind
	text     string
	elements int
}

// A keystroke changes one value at most.
var recentViolation = lazy.Recent(256, func(o outline) constraint.Violation {
	if o.kind == jsonc.Array {
		return constraint.Check(o.key, make([]any, o.elements))
	}
	return constraint.Check(o.key, (&jsonc.Node{Kind: o.kind, Text: o.text}).Value())
})

func (v *validator) list(node *jsonc.Node, key *schema.Key) (*Value, damage) {
	if list, ok := ruleLists[key.Rules]; ok {
		return v.ruleValues(node, key, list), intact
	}
	list, worst := v.newValue(node), intact
	for _, element := range node.Children {
		value, harm := v.value(element, key.Items)
		if worst = max(worst, harm); value != nil {
			list.children = append(list.children, value)
		}
	}
	return list, worst
}

func (v *validator) object(node *jsonc.Node, key *schema.Key) (*Value, damage) {
	if key.Tag != "" {
		// Without a valid tag there is no telling which other members belong.
		tag := node.Get(key.Tag)
		if tag != nil {
			if _, harm := v.value(tag, key.Properties[key.Tag]); harm != intact {
				return nil, harm
			}
		} else if key.Variant("") == key {
			return nil, v.fail(MissingField, node, key, key.Tag)
		}
		key = key.Variant(tag.Str())
	}
	object, worst := v.newValue(node), v.checkPresence(node, key)
	object.children = make([]*Value, 0, len(node.Children))
	for _, member := range v.members(node) {
		var value *Value
		harm := intact
		switch child := memberKey(key, member.Name()); {
		case key.Holds == schema.HoldsHooks:
			value, harm = v.event(member, child)
		case child != nil:
			value, harm = v.value(member, child)
		case key.KeepsUnknown:
			value = v.unknown(member)
		default:
			v.unknown(member)
		}
		if worst = max(worst, harm); value != nil {
			object.children = append(object.children, value)
		}
	}
	return object, worst
}

func (v *validator) checkPresence(object *jsonc.Node, key *schema.Key) damage {
	required := key.Required
	for name, needed := range key.DependentRequired {
		if object.Get(name) != nil {
			required = slices.Concat(required, needed)
		}
	}
	var missing []string
	for _, name := range required {
		if object.Get(name) == nil {
			missing = append(missing, name)
		}
	}
	if missing != nil {
		return v.fail(MissingField, object, key, missing...)
	}
	present := 0
	for _, name := range key.ExactlyOne {
		if object.Get(name) != nil {
			present++
		}
	}
	if key.ExactlyOne != nil && present != 1 {
		return v.fail(NotExactlyOne, object, key, key.ExactlyOne...)
	}
	return intact
}

// Fits reports whether Claude Code would take node, just as it is, for a value of key.
func Fits(node *jsonc.Node, key *schema.Key) bool {
	v := &validator{Document: &Document{ignored: statuses{}}}
	v.value(node, key)
	return node.Kind != jsonc.Missing && len(v.Faults) == 0
}
