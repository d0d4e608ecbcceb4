package ide

import (
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/schema"
)

// keys offers the members that work in this layer and are not there yet.
func (v completer) keys(s *site) []Completion {
	var items []Completion
	object := v.Document.KeyOf(s.container)
	switch {
	case s.container == nil || s.container.Parent == nil:
		items = v.catalogKeys(v.Document.Catalog.Names(), func(name string) *schema.Key { return v.Document.Catalog.Lookup(name) })
	case object == nil:
	case object.Holds == schema.HoldsVariables && !v.IsNeighbour(): // a server's variables are its own
		items = v.variableKeys()
	case object.Holds == schema.HoldsHooks:
		items = eventKeys()
	case object.NamedBy != "":
		items = withValue(v.namesOf(object.NamedBy), object.Entries)
	default:
		items = v.catalogKeys(object.ChildNames(), object.Child)
	}
	return slices.DeleteFunc(items, func(item Completion) bool { return s.isTaken(item.Label) })
}

func (v completer) catalogKeys(names []string, lookup func(string) *schema.Key) []Completion {
	items := make([]Completion, 0, len(names))
	for _, name := range names {
		if key := lookup(name); key != nil && key.WorksIn(v.Document.Layer) && !key.Deprecated && key.AliasOf == "" && (!key.NotInPlugins || !v.Document.InPlugin()) {
			items = append(items, Completion{Label: name, Description: key.Description, Text: v.skeletonHere(key)})
		}
	}
	return items
}

func withValue(names []Completion, key *schema.Key) []Completion {
	for i := range names {
		names[i].Kind, names[i].Text = KeyCompletion, skeleton(key)
	}
	return names
}

// skeletonHere is skeleton with the choice that is first in this file.
func (v completer) skeletonHere(key *schema.Key) Template {
	if len(key.Enum) > 1 {
		return `"` + placeholder(v.choicesHere(key)[0]) + `"`
	}
	return skeleton(key)
}

// skeleton returns the least value of a key's shape, to be filled in.
func skeleton(key *schema.Key) Template {
	switch {
	case len(key.Enum) == 1:
		return `"` + escaped(key.Enum[0]) + `"`
	case len(key.Enum) > 0:
		return `"` + placeholder(choices(key)[0]) + `"`
	case key.Takes("string") && !slices.Contains(key.Types, "boolean"):
		return `"` + placeholder("") + `"`
	case key.Takes("object") && len(key.Required) > 0:
		members := make([]string, len(key.Required))
		for i, name := range key.Required {
			members[i] = jsonc.Quote(name) + ": " + string(skeleton(key.Child(name)))
		}
		return Template(strings.Join(members, ",\n")).between("{", "}")
	case key.Takes("object"):
		return "{" + placeholder("") + "}"
	case key.Takes("array"):
		return "[" + placeholder("") + "]"
	case key.Takes("boolean"):
		return placeholder(choices(key)[0])
	case key.Default != nil:
		return placeholder(jsonc.Marshal(key.Default))
	case key.Minimum != nil:
		return placeholder(jsonc.Marshal(*key.Minimum))
	}
	return placeholder("1")
}

func (v completer) variableKeys() []Completion {
	var items []Completion
	for _, name := range schema.VariableNames() {
		variable := schema.LookupVariable(name)
		reaches := variable.Reach == schema.FromAnyFile || variable.Reach == schema.FromOutsideProject && !v.Document.Layer.InRepository()
		if !reaches || variable.Provided || variable.Removed || variable.Successor != "" {
			continue
		}
		value := ""
		if values := variableValues(variable); len(values) == 1 || len(values) > 1 && variable.Safer.Kind == schema.Any {
			value = values[0]
		}
		items = append(items, Completion{Label: name, Kind: VariableCompletion, Description: variable.Description, Text: `"` + placeholder(value) + `"`})
	}
	return items
}

func variableValues(variable *schema.Variable) []string {
	switch {
	case variable == nil:
		return nil
	case variable.Kind == schema.SwitchVariable && variable.Safer.Kind == schema.Any:
		return []string{"1", "0"}
	case variable.Kind == schema.SwitchVariable:
		return []string{"0", "1"} // switching it on may loosen
	case variable.Kind == schema.PresenceVariable:
		return []string{"1"}
	}
	return variable.Values
}
