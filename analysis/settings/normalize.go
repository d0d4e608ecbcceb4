package settings

import (
	"slices"
	"strconv"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/permission"
	"settings-ls/schema"
)

// finish applies what Claude Code does to a valid value beyond checking its
// shape. The faults from first on lie inside the value, and are settled.
func (v *validator) finish(value *Value, key *schema.Key, handling schema.Handling, first int) (*Value, damage) {
	if value.Kind == jsonc.Object && (v.Layer == Managed || len(v.Faults) > first) {
		v.withholdGrants(value, key, first)
	}
	if handling.Cost == schema.CostStart && value.Kind == jsonc.Array && len(value.Elements()) == 0 {
		// An allowlist of sign-ins that allows none.
		v.fail(Empty, value.Node, key)
		v.settle(first, schema.CostStart, value.Node, nil)
	}
	if stored, ok := key.ReadAs[value.Text]; ok {
		value.Text = stored
	}
	switch key.Path {
	case "attribution":
		if value.IsFalse() {
			return value.derive(value.Name, map[string]any{"commit": "", "pr": "", "sessionUrl": false}), intact
		}
		if value.IsTrue() {
			return value.derive(value.Name, map[string]any{}), intact
		}
	case "extraKnownMarketplaces.*", "additionalMarketplaces.*":
		if name := value.Get("source", "name"); name != nil && (name.Text != value.Name || slices.Contains(key.OfficialNames, name.Text)) {
			problem := NameMismatch
			if name.Text == value.Name {
				problem = OfficialName
			}
			if v.fail(problem, name.Node, key); handling.Cost == schema.CostFile {
				return nil, fatal
			}
			v.settle(first, schema.CostEntry, value.Node, nil)
			return nil, intact
		}
	case "sandbox.credentials":
		if v.Layer != Managed {
			return value, v.checkDistinctVariables(value.Get("awsPairs"), key.Child("awsPairs"))
		}
	case "sandbox.filesystem":
		foldFileLists(value)
	case "sandbox.network":
		v.foldNetworkLists(value, first)
	}
	if handling.DropsEmptied && len(value.Children()) == 0 && slices.ContainsFunc(value.Node.Children, func(child *jsonc.Node) bool {
		return key.Properties == nil || key.Properties[child.Name()] != nil
	}) {
		return nil, intact
	}
	return value, intact
}

// withholdGrants drops the grants of a section that has lost a
// restriction, which may have been their exception (managed/deny-is-string).
func (v *validator) withholdGrants(section *Value, key *schema.Key, first int) {
	for _, member := range section.Node.Members() {
		restriction := key.Properties[member.Name()]
		if restriction == nil || restriction.Handling(v.Layer).Withholds == nil {
			continue
		}
		at := slices.IndexFunc(v.Faults[first:], func(f Fault) bool {
			return f.Lost == member && len(f.Becomes.Elements()) == 0 || f.Lost.Parent == member // a string read as a list loses nothing
		})
		holdsRules := restriction.Rules != ""
		// One readable rule keeps the grants; in the sandbox, one unreadable entry loses them.
		if holdsRules && (member.Kind == jsonc.Null || section.Get(member.Name()) != nil) || !holdsRules && at < 0 {
			continue
		}
		var grants []*Value
		for _, name := range restriction.Handling(v.Layer).Withholds {
			grants = append(grants, section.remove(name))
		}
		if mode := section.Get("defaultMode"); slices.Contains([]string{permission.ModeAcceptEdits, permission.ModeAuto, permission.ModeBypass}, mode.Str()) {
			grants = append(grants, mode)
			section.put(mode.derive(mode.Name, permission.ModeDefault))
		}
		for _, grant := range grants {
			if grant == nil {
				continue
			}
			v.ignored.add(Status{Reason: Withheld, Node: grant.Node, By: member, ByLayer: v.Layer})
			if at >= 0 {
				v.Faults[first+at].Withheld = append(v.Faults[first+at].Withheld, grant.Node)
			}
		}
	}
}

// forLayer returns an object without the keys that the document's layer
// ignores, and the same as Claude Code reports it. Key is nil for the root.
func (v *validator) forLayer(object *Value, key *schema.Key) (inForce, reported *Value) {
	working, shown := make([]*Value, 0, usualMembers), make([]*Value, 0, usualMembers)
	for _, member := range object.children {
		var child *schema.Key
		if key == nil {
			child = v.Catalog.Lookup(member.Name)
		} else {
			child = key.Properties[member.Name]
		}
		kept, listed := member, member
		anyLayer := child != nil && child.AnyLayerValue != "" && child.AnyLayerValue == member.Text
		switch {
		case key != nil && key.Holds == schema.HoldsVariables && !variableWorksIn(member, v.Layer):
			kept = nil
		case child != nil && !child.WorksIn(v.Layer) && !anyLayer, child == nil && v.isLaterKey(member.Node):
			kept = nil
		case child != nil && member.Kind == jsonc.Object && (child.Properties != nil || child.Holds == schema.HoldsVariables):
			kept, listed = v.forLayer(member, child)
			if child.Handling(v.Layer).DropsEmpty && len(listed.children) == 0 {
				listed = nil
			}
		}
		if kept != nil {
			working = append(working, kept)
		} else if member.Node != object.Node { // not made up by Claude Code
			v.ignored.add(Status{Reason: WrongLayer, Node: member.Node, ByLayer: v.Layer})
		}
		if child == nil || anyLayer || listed != nil && slices.Contains(child.Reported, v.Layer) {
			shown = append(shown, listed)
		}
	}
	return object.keeping(working), object.keeping(shown)
}

// variableWorksIn reports whether a layer's env can give a variable this value.
func variableWorksIn(value *Value, layer Layer) bool {
	variable := schema.LookupVariable(value.Name)
	switch {
	case variable == nil:
		return true
	case variable.Reach == schema.FromNoFile:
		return false
	case !layer.InRepository():
		return true
	case variable.Reach == schema.FromOutsideProject:
		return variable.ProjectMayDisable && (value.Text == "0" || value.Text == "none")
	}
	number, err := strconv.ParseFloat(value.Text, 64)
	return variable.ProjectMinimum == 0 || err != nil || number >= variable.ProjectMinimum
}
