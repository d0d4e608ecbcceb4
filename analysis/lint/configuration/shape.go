package configuration

import (
	"slices"

	"settings-ls/analysis/config"
	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/schema"
)

// Schema describes a settings-ls.jsonc for these checks.
func Schema(checks lint.Suite) *schema.Key {
	return config.Schema(checks.IDs(), func(id string) string { return checks.Lookup(id).Summary })
}

func describe(problem config.Problem) lint.Diagnostic {
	d := lint.Diagnostic{Span: problem.Node.Span}
	switch problem.Cause {
	case config.WrongType:
		d.Consequence = "this has no effect: it must be a JSON " + problem.Wanted[0]
	case config.Unknown:
		d.Consequence, d.Remedy = display.Code(problem.Node.Text)+" is unknown here and has no effect", wordRemedy(problem.Node, problem.Wanted)
	case config.Replaced:
		d.Consequence, d.Remedy = "this has no effect: a later "+display.Code(problem.Node.Text)+" replaces it", "merge the two"
	case config.Incomplete:
		d.Consequence = "this suppresses nothing: it needs a " + display.Code(problem.Wanted[0])
	}
	return d
}

func wordRemedy(n *jsonc.Node, known []string) string {
	switch meant := lint.Closest(n.Text, known); {
	case meant != "":
		return "did you mean " + display.Code(meant) + "?"
	case slices.Contains(known, "invalid-config"):
		return "`settings-ls explain` lists the checks"
	}
	return "use " + display.Join(known, "or")
}
