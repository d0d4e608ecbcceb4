package shell

import (
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A reader fills a Line from its syntax tree.
type reader struct {
	*Line
	joined       []string
	stageStart   int
	variables    map[string]Word // set earlier in the line
	quotedBreaks int             // line breaks inside words
	chained      *syntax.Stmt    // the latest to follow &&, || or a pipe
	depth        int             // of substitutions and obstacles
	tooDeep      bool
}

// maxNesting bounds the work on one line, as each level repeats the text of those inside it.
const maxNesting = 16

func (r *reader) obstacle(what string) {
	if r.Obstacle == "" {
		r.Obstacle = what
	}
}

func (r *reader) join(text string) {
	if r.depth == 0 {
		r.joined = append(r.joined, text)
	}
}

func (r *reader) statements(statements []*syntax.Stmt) {
	for i, statement := range statements {
		if i > 0 {
			r.join(";")
		}
		r.statement(statement)
	}
}

func (r *reader) statement(statement *syntax.Stmt) {
	r.Background = r.Background || statement.Background
	r.Elaborate = r.Elaborate || statement.Negated || len(statement.Comments) > 0
	first, joined := len(r.Commands), len(r.joined)
	chained := statement == r.chained
	switch node := statement.Cmd.(type) {
	case nil:
		r.obstacle("a redirection without a command")
		r.add()
	case *syntax.CallExpr:
		r.call(r.add(), node)
	case *syntax.DeclClause:
		r.declaration(r.add(), node)
	case *syntax.TimeClause:
		r.timed(node)
	case *syntax.BinaryCmd:
		r.binary(node)
	case *syntax.Subshell, *syntax.Block:
		r.Grouped = true
		r.walk(node)
	case *syntax.IfClause, *syntax.WhileClause:
		r.Elaborate = true
		r.join("if")
		r.conditionally(func() { r.walk(node) })
	case *syntax.TestClause:
		r.test(r.add(), node)
	case *syntax.ForClause:
		r.loop(node)
	case *syntax.CoprocClause:
		r.obstacle("a coprocess")
	default:
		r.opaque(node, "a function, case or arithmetic command")
	}
	for i, redirect := range statement.Redirs {
		if first == len(r.Commands) {
			r.add()
		}
		switch { // after an operator, Claude Code's parser gives a redirection to the whole list (syntax/heredocs)
		case chained && i > 0 && (redirect.Op == syntax.Hdoc || redirect.Op == syntax.DashHdoc):
			r.obstacle("a redirection and a here-document after && or a pipe")
		case !chained && isCompound(statement.Cmd):
			r.obstacle("a redirected loop, condition or test")
		}
		r.redirect(r.Commands[first], redirect)
		if call, isCall := statement.Cmd.(*syntax.CallExpr); i == 0 && (statement.Cmd == nil || isCall && len(call.Args) == 0) {
			r.Commands[first].Redirection = r.Text[redirect.Pos().Offset():statement.Redirs[len(statement.Redirs)-1].Word.End().Offset()]
		}
		if r.Commands[first].interrupted && joined < len(r.joined) {
			r.joined[joined] = r.Commands[first].Text(0)
		}
		if redirect.Op == syntax.WordHdoc || r.Commands[first].Before != "" {
			r.join(r.plainWord(offsets(redirect)).Raw)
		}
	}
}

func isCompound(command syntax.Command) bool {
	switch node := command.(type) {
	case *syntax.IfClause, *syntax.WhileClause, *syntax.ForClause, *syntax.TestClause:
		return true
	case *syntax.CallExpr:
		return len(node.Args) > 0 && node.Args[0].Lit() == "["
	}
	return false
}

// conditionally reads something that may not run, so that what it sets is not known afterwards.
func (r *reader) conditionally(read func()) {
	known := maps.Clone(r.variables)
	read()
	r.variables = known
}

func (r *reader) add() *Command {
	command := &Command{source: r.Text}
	r.Commands = append(r.Commands, command)
	return command
}

// opaque records an obstacle, and the commands inside it.
func (r *reader) opaque(node syntax.Node, what string) {
	r.obstacle(what)
	r.inside(node)
}

func (r *reader) inside(node syntax.Node) {
	if r.depth == maxNesting {
		r.tooDeep = true
		return
	}
	r.depth++
	r.walk(node)
	r.depth--
}

// walk reads the outermost statements in node.
func (r *reader) walk(node syntax.Node) {
	syntax.Walk(node, func(inner syntax.Node) bool {
		statement, ok := inner.(*syntax.Stmt)
		if ok {
			r.statement(statement)
		}
		return !ok
	})
}

func (r *reader) binary(node *syntax.BinaryCmd) {
	r.statement(node.X)
	r.join(node.Op.String())
	if at := int(node.OpPos.Offset()); at >= r.stageStart && (node.Op == syntax.Pipe || node.Op == syntax.PipeAll) && (r.depth == 0 || r.Obstacle == "") {
		r.Stages = append(r.Stages, strings.TrimSpace(r.Text[r.stageStart:at]))
		r.stageStart = at + len(node.Op.String())
	}
	if r.chained = node.Y; node.Op == syntax.OrStmt {
		r.conditionally(func() { r.statement(node.Y) })
	} else {
		r.statement(node.Y)
	}
}

// loop accepts a for loop over fixed words; a use of its variable is an obstacle like any other.
func (r *reader) loop(node *syntax.ForClause) {
	items, ok := node.Loop.(*syntax.WordIter)
	if !ok || node.Select || steersShell(items.Name.Value) {
		r.opaque(node, "this kind of loop")
		return
	}
	r.Elaborate, r.Doubt = true, firstCommandDoubt
	for _, item := range items.Items {
		r.value(item)
	}
	r.join("for")
	r.statements(node.Do)
}

// timed reads "time" as the wrapper that Claude Code takes it for.
func (r *reader) timed(node *syntax.TimeClause) {
	if node.Stmt == nil {
		r.add().Words = []Word{r.plainWord(offsets(node))}
		return
	}
	r.Elaborate = true
	first, joined := len(r.Commands), len(r.joined)
	r.statement(node.Stmt)
	if first == len(r.Commands) || r.Commands[first].Text(0) == "" {
		return
	}
	start := int(node.Time.Offset())
	prefix := []Word{r.plainWord(start, start+len("time"))}
	if node.PosixFormat {
		start += strings.Index(r.Text[start:], "-p")
		prefix = append(prefix, r.plainWord(start, start+len("-p")))
	}
	command := r.Commands[first]
	command.Words, command.Assignments = append(prefix, command.Words...), 0
	if joined < len(r.joined) {
		r.joined[joined] = command.Text(0)
	}
}

func (r *reader) call(command *Command, node *syntax.CallExpr) {
	outer := len(r.Commands)
	for _, assignment := range node.Assigns {
		command.Words = append(command.Words, r.assignment(assignment))
	}
	command.Assignments = len(node.Assigns)
	if len(node.Args) == 0 {
		r.assign(command.Words)
	}
	for i, arg := range node.Args {
		word, ok := r.quotedMessage(arg, i > 1 && strings.HasPrefix(node.Args[i-1].Lit(), "-"))
		if !ok {
			word = r.word(arg)
		}
		switch {
		case word.Raw == "=" && node.Args[0].Lit() != "[":
			r.obstacle("a lone =")
		case word.Computed() && flagLike.In(word.Shape):
			r.Caveat = "an option with a computed value"
		}
		command.Words = append(command.Words, word)
	}
	command.Inner = r.Commands[outer:]
	r.join(command.Text(0))
}

// firstCommandDoubt describes what the case whole/first-command shows.
const firstCommandDoubt = "a loop or a lone assignment asks until the session has run its first shell command; after that the rules decide"

// assign reads assignments that stand without a command.
func (r *reader) assign(words []Word) {
	name, value, _ := strings.Cut(words[0].Value, "=")
	if len(words) > 1 || steersShell(name) {
		r.obstacle("an assignment that can change what later commands do")
	}
	r.Doubt = firstCommandDoubt
	if _, shape, _ := strings.Cut(words[0].Shape, "="); !strings.ContainsAny(value, " \t\n") || words[0].Expands {
		r.variables[name] = Word{Value: value, Shape: shape}
	}
}

func steersShell(variable string) bool {
	return slices.Contains([]string{"PATH", "HOME", "IFS", "CDPATH", "ENV", "BASH_ENV", "PS4"}, variable) || strings.HasPrefix(variable, "LD_")
}

// test reads [[ … ]] as a command whose arguments are the operands.
func (r *reader) test(command *Command, node *syntax.TestClause) {
	r.Elaborate = true
	start, end := offsets(node)
	command.Words = []Word{r.plainWord(start, start+len("[["))}
	syntax.Walk(node, func(inner syntax.Node) bool {
		word, ok := inner.(*syntax.Word)
		if ok {
			command.Words = append(command.Words, r.word(word))
		}
		return !ok
	})
	command.Words = append(command.Words, r.plainWord(end-len("]]"), end))
	r.join(command.Text(0))
}

func (r *reader) declaration(command *Command, node *syntax.DeclClause) {
	command.Words = []Word{r.plainWord(offsets(node.Variant))}
	for _, assignment := range node.Args {
		command.Words = append(command.Words, r.assignment(assignment))
	}
	if slices.ContainsFunc(command.Words, Word.Computed) {
		r.Caveat = "a declaration with a computed value"
	}
	r.join(command.Text(0))
}

func (r *reader) assignment(node *syntax.Assign) Word {
	r.Elaborate = true
	word := r.plainWord(offsets(node))
	switch {
	case node.Array != nil || node.Index != nil:
		r.opaque(node, "an array")
	case node.Name == nil: // export $(…)
		return r.word(node.Value)
	case node.Value != nil:
		value := r.value(node.Value)
		name := strings.TrimSuffix(word.Raw, value.Raw)
		word.Value, word.Shape, word.Expands = name+value.Value, name+value.Shape, value.Expands
	}
	return word
}

func (r *reader) redirect(command *Command, node *syntax.Redirect) {
	if n, at := len(command.Words), int(node.Pos().Offset()); n > 0 && at < command.Words[0].start {
		command.Before += r.plainWord(offsets(node)).Raw + " "
	} else if n > 0 && at < command.Words[n-1].start {
		r.obstacle("a redirection before the last argument")
		command.interrupted = true
	}
	target := r.word(node.Word)
	switch node.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		r.Elaborate = true
		if rest, _, _ := strings.Cut(r.Text[target.end:], "\n"); strings.TrimSpace(rest) != "" {
			r.obstacle("text after a here-document's delimiter")
		}
		if endsUnclearly(node, target.Value) {
			r.obstacle("a line in a here-document that starts like its end")
		}
		if target.Raw == target.Value {
			r.obstacle("a here-document with an unquoted delimiter")
			if node.Hdoc != nil {
				r.inside(node.Hdoc)
			}
		}
		return
	case syntax.WordHdoc:
		command.After = " <<< " + target.Raw
		r.Elaborate = true
		return
	}
	if strings.HasPrefix(strings.TrimLeft(r.Text[target.end:], " \t"), "#") {
		r.obstacle("a comment right after a redirection")
	}
	switch node.Op {
	case syntax.RdrInOut:
		r.obstacle("a read-write redirection")
	case syntax.DplIn, syntax.DplOut:
		if target.Raw == "-" {
			r.obstacle("a closed descriptor")
		}
		if strings.Trim(target.Raw, "0123456789-") == "" {
			return
		}
	}
	if target.Computed() {
		r.Caveat = "a redirection to a computed path"
	}
	r.Elaborate = r.Elaborate || node.Op != syntax.RdrIn && node.Op != syntax.RdrOut && node.Op != syntax.AppOut
	command.Redirects = append(command.Redirects, Redirect{Target: target, Writes: node.Op != syntax.RdrIn})
}

// endsUnclearly reports whether a line of a here-document could be taken for its delimiter and the end of a substitution.
func endsUnclearly(document *syntax.Redirect, delimiter string) bool {
	if document.Hdoc != nil {
		for line := range strings.Lines(document.Hdoc.Lit()) {
			if strings.HasPrefix(line, delimiter) && strings.Contains(line, ")") {
				return true
			}
		}
	}
	return false
}

func offsets(node syntax.Node) (start, end int) {
	return int(node.Pos().Offset()), int(node.End().Offset())
}
