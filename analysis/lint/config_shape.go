package lint

import (
	"slices"

	"settings-ls/analysis/jsonc"
)

// A ConfigField describes a member of the configuration, for validation, completion and hover.
type ConfigField struct {
	Name, Description string
	Kind              jsonc.Kind
	// Values lists the strings that are allowed; nil allows any.
	Values []string
	// Fields are an object's members. Each describes an array's elements, or the members of an object with free names.
	Fields []ConfigField
	Each   *ConfigField
}

// Field returns the description of the member or element with the given name or index, or nil.
func (f *ConfigField) Field(name string) *ConfigField {
	if f == nil {
		return nil
	}
	if i := slices.IndexFunc(f.Fields, func(field ConfigField) bool { return field.Name == name }); i >= 0 {
		return &f.Fields[i]
	}
	return f.Each
}

// ConfigShape describes the whole of settings-ls.jsonc.
func ConfigShape() *ConfigField {
	var perCheck []ConfigField
	for _, check := range checks {
		perCheck = append(perCheck, ConfigField{Name: check.ID, Description: check.Summary, Kind: jsonc.String, Values: severityNames})
	}
	calls := func(name, description string) ConfigField {
		return ConfigField{Name: name, Description: description, Kind: jsonc.Array, Each: &ConfigField{Kind: jsonc.String}}
	}
	return &ConfigField{Kind: jsonc.Object, Fields: []ConfigField{
		{Name: "checks", Description: "A severity, or off, for each check that you name.", Kind: jsonc.Object, Fields: perCheck},
		{Name: "ignore", Description: "Findings to suppress, each with its reason.", Kind: jsonc.Array, Each: ignoreShape()},
		{
			Name: "layers", Description: "The layer of settings files kept in other places, by a glob from the project's folder.", Kind: jsonc.Object,
			Each: &ConfigField{Kind: jsonc.String, Values: []string{"user", "project", "local", "flag", "managed"}},
		},
		{Name: "expect", Description: "Tool calls whose decision the shared settings must keep.", Kind: jsonc.Object, Fields: []ConfigField{
			calls("deny", "Calls that must be denied."), calls("ask", "Calls that must prompt."), calls("allow", "Calls that must run without a prompt."),
		}},
	}}
}

func ignoreShape() *ConfigField {
	return &ConfigField{Kind: jsonc.Object, Fields: []ConfigField{
		{Name: "check", Description: "The check whose finding to suppress.", Kind: jsonc.String, Values: IDs()},
		{Name: "rule", Description: "Only on this permission rule, as it is written.", Kind: jsonc.String},
		{Name: "key", Description: "Only on this key and what is under it, such as env.DEBUG.", Kind: jsonc.String},
		{Name: "reason", Description: "Why the finding is acceptable.", Kind: jsonc.String},
	}}
}

// IDs lists the ID of every check.
func IDs() []string {
	ids := make([]string, len(checks))
	for i, check := range checks {
		ids[i] = check.ID
	}
	return ids
}

// problems lists where n does not have the shape f.
func (f *ConfigField) problems(n *jsonc.Node) []Diagnostic {
	switch {
	case n.Kind == jsonc.Missing:
		return nil
	case n.Kind != f.Kind:
		return []Diagnostic{{Span: n.Span, Message: "this has no effect: it must be a JSON " + f.Kind.String()}}
	case f.Values != nil && !slices.Contains(f.Values, n.Text):
		return []Diagnostic{unknownWord(n, f.Values)}
	}
	var problems []Diagnostic
	for _, child := range n.Children {
		field := f.Field(child.Name())
		switch {
		case child.Key != nil && n.Get(child.Name()) != child:
			problems = append(problems, Diagnostic{Span: child.Key.Span, Message: "this has no effect: a later " + Code(child.Name()) + " replaces it; merge the two"})
		case field != nil:
			problems = append(problems, field.problems(child)...)
		default:
			var names []string
			for _, field := range f.Fields {
				names = append(names, field.Name)
			}
			problems = append(problems, unknownWord(child.Key, names))
		}
	}
	return problems
}

func unknownWord(n *jsonc.Node, known []string) Diagnostic {
	remedy := didYouMean(n.Text, known)
	switch {
	case remedy != "":
	case slices.Contains(known, invalidJSON.ID):
		remedy = "; `settings-ls explain` lists the checks"
	default:
		remedy = "; use " + join(known, "or")
	}
	return Diagnostic{Span: n.Span, Message: Code(n.Text) + " is unknown here and has no effect" + remedy}
}

// ignoreProblems lists what keeps an entry of "ignore" from applying.
func ignoreProblems(n *jsonc.Node) []Diagnostic {
	if problems := ignoreShape().problems(n); len(problems) > 0 {
		return problems
	}
	return missingFields(n)
}

func missingFields(ignore *jsonc.Node) []Diagnostic {
	for _, name := range []string{"check", "reason"} {
		if field := ignore.Get(name); ignore.Kind == jsonc.Object && (field == nil || field.Is(jsonc.String) && field.Text == "") {
			return []Diagnostic{{Span: ignore.Span, Message: "this suppresses nothing: it needs a " + Code(name)}}
		}
	}
	return nil
}
