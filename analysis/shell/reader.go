package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A reader fills a Line from its syntax tree.
type reader struct {
	*Line
	joined     []string
	stageStart int
	variables  map[string]string // set earlier in the line
	depth      int               // of obstacles
	tooDeep    bool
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
		r.walk(node)
	case *syntax.TestClause:
		r.test(r.add(), node)
	case *syntax.ForClause:
		r.loop(node)
	case *syntax.CoprocClause:
		r.obstacle("a coprocess")
	default:
		r.opaque(node, "a function, case or arithmetic command")
	}
	for _, redirect := range statement.Redirs {
		if first == len(r.Commands) {
			r.add()
		}
		r.redirect(r.Commands[first], redirect)
		if r.Commands[first].interrupted && joined < len(r.joined) {
			r.joined[joined] = r.Commands[first].Text(0)
		}
		if redirect.Op == syntax.WordHdoc || r.Commands[first].Before != "" {
			r.join(r.plainWord(offsets(redirect)).Raw)
		}
	}
}

func (r *reader) add() *Command {
	command := &Command{source: r.Text, Nested: r.depth > 0}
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
	if at := int(node.OpPos.Offset()); r.depth == 0 && (node.Op == syntax.Pipe || node.Op == syntax.PipeAll) {
		r.Stages = append(r.Stages, strings.TrimSpace(r.Text[r.stageStart:at]))
		r.stageStart = at + len(node.Op.String())
	}
	r.statement(node.Y)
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
		r.word(item)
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
	for _, assignment := range node.Assigns {
		command.Words = append(command.Words, r.assignment(assignment))
	}
	command.Assignments = len(node.Assigns)
	if len(node.Args) == 0 {
		r.assign(command.Words)
	}
	for i, arg := range node.Args {
		if message, ok := r.quotedMessage(arg, i > 1 && strings.HasPrefix(node.Args[i-1].Lit(), "-")); ok {
			r.Elaborate = true
			command.Words = append(command.Words, message)
			continue
		}
		command.Words = append(command.Words, r.word(arg))
	}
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
	if !strings.ContainsAny(value, " \t\n") || words[0].Expands {
		r.variables[name] = value
	}
}

func steersShell(variable string) bool {
	return slices.Contains([]string{"PATH", "HOME", "IFS", "CDPATH", "ENV", "BASH_ENV", "PS4"}, variable) || strings.HasPrefix(variable, "LD_")
}

// test reads [[ … ]] as a command of one word.
func (r *reader) test(command *Command, node *syntax.TestClause) {
	r.Elaborate = true
	command.Words = []Word{r.plainWord(offsets(node))}
	syntax.Walk(node, func(inner syntax.Node) bool {
		word, ok := inner.(*syntax.Word)
		if ok {
			r.word(word)
		}
		return !ok
	})
	r.join(command.Text(0))
}

func (r *reader) declaration(command *Command, node *syntax.DeclClause) {
	command.Words = []Word{r.plainWord(offsets(node.Variant))}
	for _, assignment := range node.Args {
		command.Words = append(command.Words, r.assignment(assignment))
	}
	r.join(command.Text(0))
}

func (r *reader) assignment(node *syntax.Assign) Word {
	r.Elaborate = true
	word := r.plainWord(offsets(node))
	switch {
	case node.Array != nil || node.Index != nil:
		r.opaque(node, "an array")
	case node.Value != nil && isSubstitution(node.Value):
		r.walk(node.Value)
		word.Expands = true
	case node.Value != nil:
		value := r.word(node.Value)
		word.Value = strings.TrimSuffix(word.Raw, value.Raw) + value.Value
		word.Expands = value.Expands
	}
	return word
}

func isSubstitution(word *syntax.Word) bool {
	_, ok := word.Parts[0].(*syntax.CmdSubst)
	return ok && len(word.Parts) == 1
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
	r.Elaborate = r.Elaborate || node.Op != syntax.RdrIn && node.Op != syntax.RdrOut && node.Op != syntax.AppOut
	command.Redirects = append(command.Redirects, Redirect{Target: target, Writes: node.Op != syntax.RdrIn})
}

func offsets(node syntax.Node) (start, end int) {
	return int(node.Pos().Offset()), int(node.End().Offset())
}
