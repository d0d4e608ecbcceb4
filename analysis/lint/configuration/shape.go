package configuration

import (
	"slices"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
)

// A Field describes a member of the configuration, for validation, completion and hover.
type Field struct {
	Name, Description string
	Kind              jsonc.Kind
	// Values lists the strings that are allowed; nil allows any.
	Values []string
	// Fields are an object's members. Each describes an array's elements, or the members of an object with free names.
	Fields []Field
	Each   *Field
}

// Field returns the description of the member or element with the given name or index, or nil.
func (f *Field) Field(name string) *Field {
	if f == nil {
		return nil
	}
	if i := slices.IndexFunc(f.Fields, func(field Field) bool { return field.Name == name }); i >= 0 {
		return &f.Fields[i]
	}
	return f.Each
}

// Shape describes the whole of settings-ls.jsonc.
func Shape(checks lint.Suite) *Field {
	var perCheck []Field
	for _, check := range checks {
		perCheck = append(perCheck, Field{Name: check.ID, Description: check.Summary, Kind: jsonc.String, Values: lint.SeverityNames})
	}
	calls := func(name, description string) Field {
		return Field{Name: name, Description: description, Kind: jsonc.Array, Each: &Field{Kind: jsonc.String}}
	}
	return &Field{Kind: jsonc.Object, Fields: []Field{
		{Name: "checks", Description: "A severity, or off, for each check that you name.", Kind: jsonc.Object, Fields: perCheck},
		{Name: "ignore", Description: "Findings to suppress, each with its reason.", Kind: jsonc.Array, Each: ignoreShape(checks)},
		{
			Name: "layers", Description: "The layer of settings files kept in other places, by a glob from the project's folder.", Kind: jsonc.Object,
			Each: &Field{Kind: jsonc.String, Values: []string{"user", "project", "local", "flag", "managed"}},
		},
		{Name: "expect", Description: "Tool calls whose decision the shared settings must keep.", Kind: jsonc.Object, Fields: []Field{
			calls("deny", "Calls that must be denied."), calls("ask", "Calls that must prompt."), calls("allow", "Calls that must run without a prompt."),
		}},
	}}
}

func ignoreShape(checks lint.Suite) *Field {
	return &Field{Kind: jsonc.Object, Fields: []Field{
		{Name: "check", Description: "The check whose finding to suppress.", Kind: jsonc.String, Values: checks.IDs()},
		{Name: "rule", Description: "Only on this permission rule, as it is written.", Kind: jsonc.String},
		{Name: "key", Description: "Only on this key and what is under it, such as env.DEBUG.", Kind: jsonc.String},
		{Name: "reason", Description: "Why the finding is acceptable.", Kind: jsonc.String},
	}}
}

// problems lists where n does not have the shape f.
func (f *Field) problems(n *jsonc.Node) []lint.Diagnostic {
	switch {
	case n.Kind == jsonc.Missing:
		return nil
	case n.Kind != f.Kind:
		return []lint.Diagnostic{{Span: n.Span, Consequence: "this has no effect: it must be a JSON " + f.Kind.String()}}
	case f.Values != nil && !slices.Contains(f.Values, n.Text):
		return []lint.Diagnostic{unknownWord(n, f.Values)}
	}
	var problems []lint.Diagnostic
	for _, child := range n.Children {
		field := f.Field(child.Name())
		switch {
		case child.Key != nil && n.Get(child.Name()) != child:
			problems = append(problems, lint.Diagnostic{Span: child.Key.Span, Consequence: "this has no effect: a later " + display.Code(child.Name()) + " replaces it", Remedy: "merge the two"})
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

func unknownWord(n *jsonc.Node, known []string) lint.Diagnostic {
	var remedy string
	switch meant := lint.Closest(n.Text, known); {
	case meant != "":
		remedy = "did you mean " + display.Code(meant) + "?"
	case slices.Contains(known, "invalid-config"):
		remedy = "`settings-ls explain` lists the checks"
	default:
		remedy = "use " + display.Join(known, "or")
	}
	return lint.Diagnostic{Span: n.Span, Consequence: display.Code(n.Text) + " is unknown here and has no effect", Remedy: remedy}
}

func missingFields(ignore *jsonc.Node) []lint.Diagnostic {
	for _, name := range []string{"check", "reason"} {
		if field := ignore.Get(name); ignore.Kind == jsonc.Object && (field == nil || field.Is(jsonc.String) && field.Text == "") {
			return []lint.Diagnostic{{Span: ignore.Span, Consequence: "this suppresses nothing: it needs a " + display.Code(name)}}
		}
	}
	return nil
}
