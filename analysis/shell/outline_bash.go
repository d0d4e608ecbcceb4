package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// bashism names the construct at node if dash, the /bin/sh of Debian and Ubuntu, lacks it.
func bashism(node syntax.Node) string {
	switch node := node.(type) {
	case *syntax.TestClause:
		return "[[ ]]"
	case *syntax.ArithmCmd, *syntax.CStyleLoop:
		return "(( ))"
	case *syntax.ProcSubst:
		return "<( )"
	case *syntax.ArrayExpr:
		return "arrays"
	case *syntax.FuncDecl:
		if node.RsrvWord {
			return "the function keyword"
		}
	case *syntax.ParamExp:
		if node.Repl != nil || node.Slice != nil || node.Index != nil {
			return "this kind of ${…}"
		}
	case *syntax.Redirect:
		if node.Op == syntax.WordHdoc || node.Op == syntax.RdrAll || node.Op == syntax.AppAll {
			return node.Op.String()
		}
	case *syntax.CallExpr:
		return bashBuiltin(node.Args)
	}
	return ""
}

func bashBuiltin(args []*syntax.Word) string {
	if len(args) == 0 {
		return ""
	}
	has := func(text string) bool {
		return slices.ContainsFunc(args[1:], func(arg *syntax.Word) bool { return arg.Lit() == text })
	}
	switch name := args[0].Lit(); {
	case name == "source", name == "pushd", name == "mapfile", name == "shopt":
		return name
	case (name == "[" || name == "test") && has("=="):
		return "== in a test"
	case name == "set" && has("pipefail"):
		return "pipefail"
	}
	return ""
}
