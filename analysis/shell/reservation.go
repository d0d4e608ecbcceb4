package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A Reservation is syntax that keeps the sandbox from approving a line by itself (sandbox-more/).
type Reservation struct {
	// What names the construct; it is empty if there is none.
	What string
	// Sure is unset if Claude Code objects only to some lines with it.
	Sure bool
	// Assigns is set if the line sets a shell variable, as a for loop does. Then even rules for its commands do not approve it.
	Assigns bool
}

// ReservationAbout returns the gravest reservation about a line.
func ReservationAbout(text string) (gravest Reservation) {
	file, err := syntax.NewParser().Parse(strings.NewReader(text[:min(len(text), maxOutlined)]), "")
	if err != nil || len(text) > maxOutlined {
		return Reservation{What: "a line that does not parse", Sure: len(text) <= maxOutlined}
	}
	note := func(when bool, what string, sure bool) {
		if when && !gravest.Sure {
			gravest.What, gravest.Sure = what, sure
		}
	}
	source := func(n syntax.Node) string { return text[n.Pos().Offset():min(int(n.End().Offset()), len(text))] }
	obstacle := textObstacle(text)
	note(obstacle != "", obstacle, true)
	syntax.Walk(file, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Block, *syntax.CaseClause, *syntax.FuncDecl, *syntax.CoprocClause, *syntax.ArithmCmd:
			note(true, "a group or other compound command", true)
		case *syntax.ForClause:
			gravest.Assigns = true
		case *syntax.CallExpr:
			gravest.Assigns = gravest.Assigns || len(n.Args) == 0
		case *syntax.IfClause, *syntax.WhileClause, *syntax.TestClause:
			note(strings.ContainsAny(source(n), "$="), "a condition with an expansion or comparison", false)
		case *syntax.Subshell:
			note(len(n.Stmts) > 1, "several statements in a subshell", false)
		case *syntax.TimeClause:
			note(strings.Contains(source(n), "("), "a timed subshell", false)
		case *syntax.BinaryCmd:
			_, grouped := n.X.Cmd.(*syntax.Subshell)
			note(grouped && n.Op == syntax.Pipe, "a subshell in a pipeline", true)
			note(hasHeredoc(n.X) && n.Op != syntax.Pipe, "an operator after a here-document", true)
			note(hasHeredoc(n.Y) && len(n.Y.Redirs) > 1, "a redirected here-document after an operator", true)
		case *syntax.Stmt:
			note(hasHeredoc(n) && n.Redirs[len(n.Redirs)-1].Hdoc == nil, "a redirection after a here-document", true)
		case *syntax.Redirect:
			note(n.Hdoc != nil && len(n.Hdoc.Parts) > 1 || n.Hdoc != nil && n.Hdoc.Lit() == "", "a here-document with an expansion", true)
			note(strings.HasPrefix(n.Word.Lit(), "/dev/tcp/") || strings.HasPrefix(n.Word.Lit(), "/dev/udp/"), "a network redirection", true)
		case *syntax.CmdSubst:
			for _, statement := range n.Stmts {
				note(hasHeredoc(statement) && statement.Redirs[0].Word.Lit() != "" && !strings.HasPrefix(statement.Redirs[0].Word.Lit(), `\`), "an unquoted here-document in a substitution", true)
			}
			return false // what is inside is not looked at
		}
		return true
	})
	return gravest
}

func hasHeredoc(statement *syntax.Stmt) bool {
	for _, redirect := range statement.Redirs {
		if redirect.Op == syntax.Hdoc || redirect.Op == syntax.DashHdoc {
			return true
		}
	}
	return false
}
