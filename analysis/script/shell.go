package script

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"settings-ls/analysis/shell"
)

// A shellWalker walks a shell's syntax tree.
type shellWalker struct {
	builder
	outline   *shell.Outline
	functions map[string]*syntax.Stmt
	errexit   bool // set -e came before
	moved     bool // to a folder that may have other settings
	shellContext
}

// A shellContext is what a statement inherits from those around it.
type shellContext struct {
	base int // where the tree's text starts
	// stdin is what standard input holds.
	stdin value
	// stdout is 1 or 2 for the hook's own streams, and 0 for elsewhere. So is stderr.
	stdout, stderr int
	arguments      []value
	// tested is set where a failure does not end the shell, and last where the status is the shell's.
	tested, last bool
	// subshell is set where exit ends only a part, and hidden if || then hides its status.
	subshell, hidden bool
}

// OfShell analyses a command line or a shell script. It returns nil if that is too large, too deep or malformed.
func OfShell(text string, outline *shell.Outline) *Code {
	if outline.Tree == nil {
		return nil
	}
	w := &shellWalker{outline: outline, functions: map[string]*syntax.Stmt{}}
	w.Code = Code{Text: text, Variables: slices.Clip(outline.Variables), Arguments: outline.Arguments, Downloads: outline.Downloads, Borrows: outline.Sources, ReadsInput: outline.Sources}
	w.work, w.variables, w.shellContext = new(int), map[string]value{}, shellContext{stdin: value{text: hole, field: []string{}}, stdout: 1, stderr: 2, last: true}
	w.list(outline.Tree.Stmts)
	return w.result()
}

func (w *shellWalker) excerpt(node syntax.Node) shell.Excerpt {
	end := min(w.base+int(node.End().Offset()), len(w.Text))
	return w.between(min(w.base+int(node.Pos().Offset()), end), end)
}

// list walks statements, and returns what is known of their output.
func (w *shellWalker) list(statements []*syntax.Stmt) value {
	output, last := unknown, w.last
	for i, stmt := range statements {
		w.last = last && i == len(statements)-1
		if output = w.statement(stmt); i > 0 {
			output = unknown
		}
	}
	w.last = last
	return output
}

func (w *shellWalker) statement(stmt *syntax.Stmt) value {
	if !w.enter() {
		return unknown
	}
	outer := w.shellContext
	defer w.leave()
	for _, redirect := range stmt.Redirs {
		w.redirect(redirect)
	}
	if call, ok := stmt.Cmd.(*syntax.CallExpr); ok && len(call.Args) == 1 && call.Args[0].Lit() == "exec" {
		return unknown // its redirections stay
	}
	w.tested = w.tested || stmt.Negated || stmt.Background
	output := w.command(stmt)
	w.shellContext = outer
	return output
}

func (w *shellWalker) redirect(r *syntax.Redirect) {
	target := w.word(r.Word)
	stream := 0
	switch duplicates := r.Op == syntax.DplOut; {
	case duplicates && target.text == "1", target.text == "/dev/stdout":
		stream = w.stdout
	case duplicates && target.text == "2", target.text == "/dev/stderr":
		stream = w.stderr
	case duplicates:
		w.add(Step{Excerpt: w.excerpt(r), Kind: Run}) // another descriptor may be either stream
	}
	switch {
	case r.Op == syntax.WordHdoc:
		w.stdin = target
	case r.Hdoc != nil:
		w.stdin = w.word(r.Hdoc)
	case strings.HasPrefix(r.Op.String(), "<"):
		if target.text != "/dev/stdin" {
			w.stdin = unknown
		}
	case r.Op == syntax.RdrAll, r.Op == syntax.AppAll:
		w.stdout, w.stderr = 0, 0
	case r.N == nil || r.N.Value == "1":
		w.stdout = stream
	case r.N.Value == "2":
		w.stderr = stream
	}
}

func (w *shellWalker) command(stmt *syntax.Stmt) value {
	switch cmd := stmt.Cmd.(type) {
	case nil: // $(</dev/stdin)
		return w.input()
	case *syntax.CallExpr:
		return w.simple(stmt, cmd)
	case *syntax.BinaryCmd:
		return w.binary(cmd)
	case *syntax.Block:
		return w.list(cmd.Stmts)
	case *syntax.Subshell:
		w.hidden = w.tested && !w.exitsAfter(cmd)
		return w.list(cmd.Stmts)
	case *syntax.FuncDecl:
		if cmd.Name != nil {
			w.functions[cmd.Name.Value] = cmd.Body
		}
	case *syntax.DeclClause:
		w.assignments(cmd.Args)
	case *syntax.IfClause:
		w.conditional(cmd)
	case *syntax.CaseClause:
		w.word(cmd.Word)
		for _, item := range cmd.Items {
			branch := Branch{Test: w.excerpt(cmd.Word).Text}
			for _, pattern := range item.Patterns {
				branch.Test += " " + w.excerpt(pattern).Text
			}
			if branch.Events = eventsNamed(branch.Test); strings.HasSuffix(branch.Test, " *") {
				branch = branch.otherwise()
			}
			w.within(branch, func() { w.list(item.Stmts) })
		}
	case *syntax.WhileClause:
		w.condition(cmd.Cond)
		w.last = false
		w.within(Branch{}, func() { w.list(cmd.Do) })
	case *syntax.ForClause:
		w.substitutions(cmd.Loop)
		if loop, ok := cmd.Loop.(*syntax.WordIter); ok {
			w.assign(loop.Name.Value, unknown)
		}
		w.last = false
		w.within(Branch{}, func() { w.list(cmd.Do) })
	default:
		w.substitutions(cmd)
	}
	return unknown
}

// exitsAfter reports whether something after a subshell may pass its failure on.
func (w *shellWalker) exitsAfter(node syntax.Node) bool {
	rest := w.Text[w.excerpt(node).End:]
	return !strings.HasPrefix(strings.TrimLeft(rest, " "), "||") || strings.Count(rest, "exit") > strings.Count(rest, "exit 0")
}

// condition walks a test, and returns the branch that runs if it holds.
func (w *shellWalker) condition(test []*syntax.Stmt) (Branch, value) {
	if len(test) == 0 {
		return Branch{}, unknown
	}
	outer := w.shellContext
	w.tested, w.last = true, false
	output := w.list(test)
	w.shellContext = outer
	return branchOn(w.excerpt(test[len(test)-1]).Text), output
}

func (w *shellWalker) conditional(clause *syntax.IfClause) {
	if len(clause.Cond) == 0 {
		w.list(clause.Then)
		return
	}
	branch, _ := w.condition(clause.Cond)
	w.within(branch, func() { w.list(clause.Then) })
	if clause.Else != nil && w.enter() {
		w.within(branch.otherwise(), func() { w.conditional(clause.Else) })
		w.leave()
	}
}

func (w *shellWalker) binary(cmd *syntax.BinaryCmd) value {
	if cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll {
		outer := w.shellContext
		w.stdout, w.tested, w.last, w.subshell = 0, true, false, true
		outer.stdin = w.statement(cmd.X)
		w.shellContext = outer
		return w.statement(cmd.Y)
	}
	branch, output := w.condition([]*syntax.Stmt{cmd.X})
	if cmd.Op == syntax.OrStmt {
		branch = branch.otherwise()
	}
	w.within(branch, func() { w.statement(cmd.Y) })
	if cmd.Op == syntax.AndStmt || output.field == nil {
		return unknown
	}
	return output // $(cat || true)
}

func (w *shellWalker) assignments(assigns []*syntax.Assign) {
	for _, assign := range assigns {
		if assign.Name == nil {
			continue
		}
		w.use = assign.Name.Value
		v := w.word(assign.Value)
		if w.use = ""; assign.Append || assign.Value == nil {
			v = unknown
		}
		if !w.in.Lacks(Presence) || w.lookup(assign.Name.Value).field == nil { // else a stand-in for input that could not be read
			w.assign(assign.Name.Value, v)
		}
	}
}

// substitutions walks the commands inside the words of a node.
func (w *shellWalker) substitutions(node syntax.Node) {
	syntax.Walk(node, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Word:
			w.word(n)
		case *syntax.Stmt:
			w.statement(n)
		default:
			return true
		}
		return false
	})
}

func (w *shellWalker) word(word *syntax.Word) value {
	if word == nil {
		return value{}
	}
	return w.parts(word.Parts)
}

var escapes = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\$`, `$`, "\\`", "`")

func (w *shellWalker) parts(parts []syntax.WordPart) value {
	var joined strings.Builder
	for _, part := range parts {
		v := unknown
		switch part := part.(type) {
		case *syntax.Lit:
			if v.text = part.Value; strings.Contains(v.text, `\`) {
				v.text = escapes.Replace(v.text)
			}
		case *syntax.SglQuoted:
			v.text = part.Value
		case *syntax.DblQuoted:
			v = w.parts(part.Parts)
		case *syntax.ParamExp:
			v = w.parameter(part)
		case *syntax.CmdSubst:
			outer := w.shellContext
			w.stdout, w.subshell, w.tested, w.last = 0, true, true, false
			v = w.list(part.Stmts)
			w.shellContext = outer
		case *syntax.ProcSubst:
			w.ReadsInput = true
		}
		if !w.spend(1 + len(v.text)/bytesPerWord) {
			return unknown
		} else if len(parts) == 1 {
			return v
		}
		joined.WriteString(v.text)
	}
	return value{text: joined.String()}
}

func (w *shellWalker) parameter(p *syntax.ParamExp) value {
	if p.Param == nil || p.Length || p.Excl || p.Index != nil || p.Slice != nil || p.Repl != nil {
		return unknown
	}
	v := w.lookup(p.Param.Value)
	if i := slices.Index([]string{"1", "2", "3", "4"}, strings.Replace(strings.Replace(p.Param.Value, "*", "1", 1), "@", "1", 1)); i >= 0 && i < len(w.arguments) {
		v = w.arguments[i]
	}
	if p.Exp != nil {
		w.word(p.Exp.Word)
		return value{text: hole, field: v.field}
	}
	return v
}

// input returns standard input to a command that reads it.
func (w *shellWalker) input() value {
	w.ReadsInput = w.ReadsInput || w.stdin.field != nil
	return w.stdin
}
