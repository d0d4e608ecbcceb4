package shell

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// maxOutlined bounds the parser's recursion; longer commands get an empty outline.
const maxOutlined = 64 << 10

// An Outline is what can be told about a hook's command without running it.
// It includes the commands inside sh -c '…'.
type Outline struct {
	// Invalid is the syntax error, if there is one; nothing else is then set.
	Invalid *Excerpt
	// Tree is nil if the command is invalid or too long. Nested holds the trees of sh -c '…', by where their text starts.
	Tree    *syntax.File
	Nested  map[int]*syntax.File
	Scripts []Script
	// Variables are the uses of variables that the command does not set itself.
	Variables []VariableUse
	// Arguments are the uses of $1 to $9 that mean the command's own arguments.
	Arguments []Excerpt
	// Backslashed are Windows paths whose separators the shell removes.
	Backslashed []Excerpt
	// Nuls are the redirections' targets that mean Windows's NUL device.
	Nuls []Excerpt
	// Bashisms are the constructs that a plain POSIX /bin/sh lacks.
	Bashisms []Excerpt
	// Downloads are the calls of curl and wget whose result is run as code.
	Downloads []Excerpt
	// Sources is set if the command loads other shell code, which may set any variable.
	Sources bool
}

// An Excerpt is a half-open range of bytes in a command, and what is there.
type Excerpt struct {
	Start, End int
	Text       string
}

// A VariableUse is one expansion of the variable that Text names.
type VariableUse struct {
	Excerpt
	// Quoted is set inside double quotes.
	Quoted bool
	// Splits is set if spaces in the value would break an argument in two.
	Splits bool
	// Optional is set if a default applies when the variable is unset.
	Optional bool
}

// OutlineOf parses a command line.
func OutlineOf(command string) *Outline {
	o := &outliner{text: command, mayDownload: strings.Contains(command, "curl") || strings.Contains(command, "wget")}
	if len(command) <= maxOutlined {
		o.parse(0, len(command), false)
	}
	if o.Invalid != nil {
		return &Outline{Invalid: o.Invalid}
	}
	o.Variables = slices.DeleteFunc(o.Variables, func(use VariableUse) bool { return slices.Contains(o.assigned, use.Text) })
	o.Scripts = slices.DeleteFunc(o.Scripts, func(s Script) bool { return slices.Contains(o.assigned, s.Variable) })
	return &o.Outline
}

// An outliner walks one command line in the order of its text.
type outliner struct {
	Outline
	text        string
	base        int           // where the code being walked starts in text
	underSh     bool          // the code being walked is run by /bin/sh
	parents     []syntax.Node // of the node being visited, outermost first
	assigned    []string
	moved       bool    // a cd came before
	folder      Operand // where that went, if it starts with a variable
	tested      bool    // a test for a file or program came before
	argued      bool    // a set came before, which may have given arguments
	mayDownload bool
	// saved holds the downloads so far, by the name of their file.
	saved map[string]*syntax.CallExpr
}

// parsers saves a parser's buffers, which cost more than parsing a short command.
var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

// parse outlines text[start:end].
func (o *outliner) parse(start, end int, byBash bool) {
	parser := parsers.Get().(*syntax.Parser)
	file, err := parser.Parse(strings.NewReader(o.text[start:end]), "")
	parsers.Put(parser)
	if err != nil && strings.Contains(o.text[start:end], "((") {
		// Shells read ((a) || b) as two subshells, where Bash's grammar here expects arithmetic.
		if posix, failure := syntax.NewParser(syntax.Variant(syntax.LangPOSIX)).Parse(strings.NewReader(o.text[start:end]), ""); failure == nil {
			file, err = posix, nil
		} else if _, failure := syntax.NewParser().Parse(strings.NewReader(strings.ReplaceAll(o.text[start:end], "((", "( (")), ""); failure == nil {
			return // valid, but its tree would have other offsets
		}
	}
	if err != nil {
		o.Invalid = &Excerpt{start, end, "syntax that no POSIX shell accepts"}
		if failure, ok := errors.AsType[syntax.ParseError](err); ok {
			o.Invalid = &Excerpt{min(start+int(failure.Pos.Offset()), end-1), end, failure.Text}
		}
		return
	}
	if start == 0 {
		o.Tree, o.Nested = file, map[int]*syntax.File{}
	} else {
		o.Nested[start] = file
	}
	base, underSh := o.base, o.underSh
	o.base, o.underSh = start, !byBash
	syntax.Walk(file, o.visit)
	o.base, o.underSh = base, underSh
}

func (o *outliner) visit(node syntax.Node) bool {
	if node == nil {
		o.parents = o.parents[:len(o.parents)-1]
		return true
	}
	if name := bashism(node); name != "" && o.underSh {
		o.Bashisms = append(o.Bashisms, o.excerpt(node, name))
	}
	switch node := node.(type) {
	case *syntax.Assign:
		if node.Name != nil && !o.keepsValue(node) {
			o.assigned = append(o.assigned, node.Name.Value)
		}
	case *syntax.WordIter:
		o.assigned = append(o.assigned, node.Name.Value)
	case *syntax.TestClause:
		o.tested = true
	case *syntax.Redirect:
		if name := node.Word.Lit(); strings.EqualFold(name, "nul") && node.Hdoc == nil && node.Op != syntax.RdrIn && node.Op != syntax.WordHdoc {
			o.Nuls = append(o.Nuls, o.excerpt(node.Word, name))
		}
	case *syntax.ParamExp:
		o.variable(node)
	case *syntax.CallExpr:
		o.call(node)
	}
	o.parents = append(o.parents, node)
	return true
}

// keepsValue reports whether an assignment only gives a variable an empty default.
func (o *outliner) keepsValue(node *syntax.Assign) bool {
	if node.Value == nil {
		return false
	}
	value := o.excerpt(node.Value, "")
	return strings.Trim(o.text[value.Start:value.End], `"${:-}`) == node.Name.Value
}

func (o *outliner) excerpt(node syntax.Node, text string) Excerpt {
	return Excerpt{o.base + int(node.Pos().Offset()), o.base + int(node.End().Offset()), text}
}

// parent returns the enclosing node that many levels up, from 1, or nil.
func (o *outliner) parent(level int) syntax.Node {
	if level > len(o.parents) {
		return nil
	}
	return o.parents[len(o.parents)-level]
}

func (o *outliner) variable(node *syntax.ParamExp) {
	if node.Param == nil {
		return
	}
	if name := node.Param.Value; !syntax.ValidName(name) {
		inFunction := slices.ContainsFunc(o.parents, func(n syntax.Node) bool { _, ok := n.(*syntax.FuncDecl); return ok })
		if "1" <= name && name <= "9" && o.base == 0 && !inFunction && !o.argued && (!hasDefault(node) || node.Exp.Word == nil) {
			o.Arguments = append(o.Arguments, o.excerpt(node, name))
		}
		return
	}
	_, quoted := o.parent(1).(*syntax.DblQuoted)
	_, argument := o.parent(2).(*syntax.CallExpr)
	o.Variables = append(o.Variables, VariableUse{o.excerpt(node, node.Param.Value), quoted, argument, hasDefault(node)})
}

func hasDefault(node *syntax.ParamExp) bool {
	return node.Exp != nil && slices.Contains([]syntax.ParExpOperator{
		syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull,
		syntax.AlternateUnset, syntax.AlternateUnsetOrNull,
	}, node.Exp.Op)
}

func (o *outliner) call(node *syntax.CallExpr) {
	if len(node.Args) == 0 {
		return
	}
	words := make([]Operand, len(node.Args))
	for i, arg := range node.Args {
		words[i] = o.operand(arg)
		if losesBackslashes(arg, words[i]) {
			o.Backslashed = append(o.Backslashed, words[i].Excerpt)
		}
	}
	switch program, args := words[0].constant(), words[1:]; program[strings.LastIndex(program, "/")+1:] {
	case "cd", "pushd":
		o.moved, o.folder = true, Operand{}
		if len(args) == 1 && args[0].Exact && !args[0].Defaulted {
			o.folder = args[0]
		}
	case "test", "[", "which", "type":
		o.tested = true
	case "command":
		o.tested = o.tested || len(args) > 0 && args[0].Text == "-v"
	case "eval", "source", ".":
		o.Sources = true
	case "set":
		o.argued = true
	case "read", "mapfile", "readarray", "printf":
		for _, arg := range args {
			o.assigned = append(o.assigned, arg.Text)
		}
	}
	if o.mayDownload {
		o.noteDownloads(node, words)
	}
	script, inline, found := findScript(words)
	if script.Interpreter != "" && strings.Contains(words[0].Text, "/") && !strings.HasPrefix(words[0].constant(), "/") {
		o.record(Script{Operand: words[0]}) // .venv/bin/python is a file of the project too
	}
	switch {
	case found && inline:
		o.nested(script)
	case found:
		script.Argued = script.End < words[len(words)-1].End
		o.record(script)
	}
}

func (o *outliner) record(script Script) {
	if text := script.constant(); !script.Moved && o.folder.Variable != "" && text != "" && !strings.ContainsAny(text[:1], "/~$%") && !strings.Contains(text, ":") {
		script.Variable, script.Text = o.folder.Variable, o.folder.Text+"/"+text
	} else {
		script.Moved = script.Moved || o.moved
	}
	script.Optional, script.Last, script.Diverted = o.tested || o.hasFallback(0), o.isLast(), o.isDiverted()
	o.Scripts = append(o.Scripts, script)
}

// nested outlines the argument of sh -c, if the inner shell sees it as it is written.
func (o *outliner) nested(code Script) {
	written := o.text[code.Start:code.End]
	if code.Exact && code.Variable == "" && len(written) == len(code.Text)+2 && written[1:len(written)-1] == code.Text {
		o.parse(code.Start+1, code.End-1, code.Interpreter != "sh" && code.Interpreter != "dash")
	}
}

// hasFallback reports whether the node that many levels up is on the left of an ||.
func (o *outliner) hasFallback(level int) bool {
	for level++; level < len(o.parents); level++ {
		if or, ok := o.parent(level + 1).(*syntax.BinaryCmd); ok && or.Op == syntax.OrStmt && or.X == o.parent(level) {
			return true
		}
	}
	return false
}

// isLast reports whether the status of the call being visited can be that of the whole command.
func (o *outliner) isLast() bool {
	for level := 1; level < len(o.parents); level++ {
		switch outer := o.parent(level + 1).(type) {
		case *syntax.File:
			stmt := outer.Stmts[len(outer.Stmts)-1]
			return stmt == o.parent(level) && !stmt.Background && !stmt.Negated
		case *syntax.BinaryCmd:
			if outer.Op != syntax.AndStmt && outer.X == o.parent(level) {
				return false
			}
		case *syntax.Stmt:
		default:
			return false
		}
	}
	return false
}

// isDiverted reports whether the call being visited has another input or output than the whole command.
func (o *outliner) isDiverted() bool {
	return slices.ContainsFunc(o.parents, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Stmt:
			return slices.ContainsFunc(node.Redirs, func(r *syntax.Redirect) bool { return r.N == nil || r.N.Value != "2" })
		case *syntax.BinaryCmd:
			return node.Op == syntax.Pipe
		}
		_, substituted := node.(*syntax.CmdSubst)
		return substituted
	})
}
