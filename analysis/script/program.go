package script

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"settings-ls/analysis/shell"
)

// A program walks the statements of Python or JavaScript.
type program struct {
	builder
	python    bool
	functions map[string]function
	returned  value // by the function being walked
	exiting   bool  // the expression being walked is the exit status
	// tested holds the variables of which Python code asks whether they are set.
	tested map[string]bool
}

type function struct {
	parameters []token
	body       []statement
}

func ofProgram(text string, python bool, work *int) *Code {
	tokens, ok := tokenize(strings.Replace(text, "\ufeff", "   ", 1), python)
	if !ok {
		return nil
	}
	p := &program{builder: builder{Code: Code{Text: text}, variables: map[string]value{}, work: work}, python: python, functions: map[string]function{}}
	p.spend(len(text) / 4)
	p.ReadsInput = mentionsInput(text) || ContainsAny(text, "input()", "fileinput")
	p.Borrows = ContainsAny(text, "dotenv", "environ.update", "environ.setdefault")
	if python {
		p.tested = testedVariables(text)
		p.block(pythonStatements(tokens))
	} else {
		p.block(javaScriptStatements(tokens))
	}
	return p.result()
}

// testedVariables returns the names that are written as "NAME" in os.environ.
func testedVariables(text string) map[string]bool {
	names, pieces := map[string]bool{}, strings.Split(text, " in os.environ")
	for _, before := range pieces[:len(pieces)-1] {
		if name := strings.TrimRight(before, `"'`); name != before {
			names[name[strings.LastIndexAny(name, `"'`)+1:]] = true
		}
	}
	return names
}

func mentionsInput(text string) bool {
	return ContainsAny(text, "stdin", "Stdin", "readFileSync(0", "open(0")
}

func (p *program) excerpt(tokens []token) shell.Excerpt {
	if len(tokens) == 0 {
		return shell.Excerpt{}
	}
	return p.between(tokens[0].Start, tokens[len(tokens)-1].End)
}

func (p *program) block(statements []statement) {
	if !p.spend(len(statements)) {
		return
	}
	for _, s := range statements {
		if parameters := indexOf(signature(s.head), "("); s.keyword == "def" && parameters > 0 {
			p.functions[s.head[0].Text] = function{s.head[parameters].inner, s.body}
		}
	}
	outer, last := p.in, Branch{}
	for _, s := range statements {
		if !p.enter() {
			break
		}
		if s.keyword == "elif" || s.keyword == "else" {
			otherwise := last.otherwise()
			otherwise.Parent, p.in = p.in, &otherwise
		} else {
			p.in = outer
		}
		last = p.statement(s)
		p.leave()
	}
	p.in = outer
}

// statement returns the branch that an else after it would be the opposite of.
func (p *program) statement(s statement) (branch Branch) {
	head, body := p.excerpt(s.head), func() { p.block(s.body) }
	p.use = strconv.Itoa(head.Start)
	switch s.keyword {
	case "":
		p.simple(s.head)
	case "def":
	case "else", "try", "finally", "class", "do":
		body()
	case "except", "catch":
		p.within(onError, body)
		return onError
	case "if", "elif", "case":
		if strings.HasPrefix(head.Text, "__name__") || strings.HasPrefix(head.Text, "require.main") {
			body()
			break
		}
		branch = branchOn(head.Text)
		if tested := p.lookup(at(s.head, len(s.head)-1).Text); len(s.head) <= 2 && len(tested.field) > 0 {
			branch.Asks = Presence
		} else if len(s.head) <= 2 && (tested.field != nil || tested.unparsed) {
			branch.Asks = Setup
		} else if s.keyword == "case" && (head.Text == "" || head.Text == "_") {
			branch = branch.otherwise()
		}
		p.evaluate(s.head)
		p.within(branch, body)
	case "for", "while":
		p.evaluate(s.head)
		p.forget(s.head[:max(indexOf(s.head, "in", "of"), 0)])
		p.within(branch, body)
		if mentionsInput(head.Text) && len(s.body) > 0 {
			p.collectInput(s.body[0].head)
			for _, inner := range s.body[0].body {
				p.collectInput(inner.head)
			}
		}
	default:
		p.evaluate(s.head)
		body()
	}
	return branch
}

func (p *program) forget(names []token) {
	p.spend(len(names))
	for _, name := range names {
		delete(p.variables, name.Text)
		p.forget(name.inner)
	}
}

// collectInput notes the variables to which code appends chunks of standard input.
func (p *program) collectInput(tokens []token) {
	p.spend(len(tokens))
	for i, t := range tokens {
		if at(tokens, i+1).is("+=") || at(tokens, i+2).is("push") {
			p.assign(t.Text, value{text: hole, unparsed: true})
		}
		p.collectInput(t.inner)
	}
}

func (p *program) simple(tokens []token) {
	if at(tokens, 0).is("const", "let", "var") {
		tokens = tokens[1:]
	}
	switch equals := indexOf(tokens, "=", "+="); {
	case at(tokens, 0).is("import", "from"):
	case at(tokens, 0).is("return"):
		result := p.evaluate(tokens[1:])
		if p.returned.field == nil && !p.returned.unparsed {
			p.returned.field, p.returned.unparsed = result.field, result.unparsed
		}
		p.returned.answers = p.bothAnswers(p.returned.answers, result.answers)
		if len(tokens) == 1 {
			result.text = "0"
		}
		p.exit(Step{Excerpt: p.excerpt(tokens), Kind: Return}, result)
	case equals > 0:
		p.assignment(tokens, equals)
	default:
		p.evaluate(tokens)
		if mentionsInput(p.excerpt(tokens).Text) {
			p.collectInput(tokens)
		}
	}
}

func (p *program) assignment(tokens []token, equals int) {
	target, source := tokens[:equals], tokens[equals+1:]
	name := target[0].Text
	if f, length := p.functionAt(source); length > 0 && length == len(source) {
		p.functions[name] = f
		return
	}
	p.use = p.excerpt(target).Text
	v := p.evaluate(source)
	switch {
	case p.use == "process.exitCode":
		p.exit(Step{Excerpt: p.excerpt(tokens)}, v)
	case strings.HasPrefix(p.use, "os.environ"), strings.HasPrefix(p.use, "process.env"):
		p.Borrows = true
	case target[0].is("{"):
		p.destructure(target[0], v, p.excerpt(source).Text == "process.env")
	case at(target, 1).is("[", "."):
		p.change(name)
	case tokens[equals].is("+="):
		p.assign(name, value{text: hole, unparsed: p.lookup(name).unparsed})
	case len(target) > 1 && !target[1].is(":") || target[0].kind != nameToken:
		p.forget(target)
	case p.in.Lacks(Presence) && p.lookup(name).field != nil: // a stand-in for input that could not be read
	default:
		p.assign(name, v)
	}
}

// change notes that a variable's object gets other members.
func (p *program) change(name string) {
	v := p.lookup(name)
	for _, answer := range v.answers {
		if p.spend(len(answer.Text) / 4) {
			answer.Object.open()
		}
	}
	v.field = nil
	p.variables[name] = v
}

func (p *program) destructure(pattern token, from value, environment bool) {
	for _, member := range split(pattern.inner, ",") {
		key, v := member[0], unknown
		if environment {
			p.variable(key.Excerpt, key.Text)
		} else if from.field != nil && key.kind == nameToken && p.spend(len(from.field)) {
			v.field, p.use = append(slices.Clone(from.field), key.Text), key.Text
			p.read(key.Excerpt, v.field)
		}
		if at(member, 1).is(":") {
			key = at(member, 2)
		}
		if key.is("{") {
			p.destructure(key, v, false)
		} else {
			p.assign(key.Text, v)
		}
	}
}

func (p *program) variable(where shell.Excerpt, name string) {
	required := p.python && strings.HasSuffix(where.Text, "]") && !p.tested[name]
	where.Text = name
	p.Variables = append(p.Variables, shell.VariableUse{Excerpt: where, Optional: !required})
}

// signature returns as many tokens as can come before the body of a function, class or case.
func signature(tokens []token) []token { return tokens[:min(len(tokens), 64)] }

// functionAt reads a function expression of JavaScript, and returns how many tokens it takes.
func (p *program) functionAt(tokens []token) (f function, length int) {
	body := func(braces token) []statement {
		p.spend((braces.End - braces.Start) / 8)
		return javaScriptStatements(braces.inner)
	}
	if at(tokens, 0).is("async") {
		length++
	}
	switch first := at(tokens, length); {
	case first.is("function"):
		parameters, brace := indexOf(signature(tokens), "("), indexOf(signature(tokens), "{")
		if 0 < parameters && parameters < brace {
			return function{tokens[parameters].inner, body(tokens[brace])}, brace + 1
		}
	case at(tokens, length+1).is("=>"):
		if f.parameters = first.inner; first.kind == nameToken {
			f.parameters = []token{first}
		}
		if braces := at(tokens, length+2); braces.is("{") {
			f.body = body(braces)
			return f, length + 3
		}
		f.body = []statement{{head: tokens[length+2:]}}
		return f, len(tokens)
	}
	return f, 0
}

// invoke walks a function with these arguments, and returns what is known of its result.
func (p *program) invoke(name string, f function, args []value) value {
	variables, returned, use, exiting := p.variables, p.returned, p.use, p.exiting
	p.variables, p.returned, p.exiting = maps.Clone(variables), unknown, false
	p.spend(len(variables) + len(f.parameters))
	for _, parameter := range split(f.parameters, ",") {
		if p.forget(parameter[:1]); len(args) > 0 && !parameter[0].is("self", "cls") {
			p.assign(parameter[0].Text, args[0])
			args = args[1:]
		}
	}
	p.call(name, exiting, func() { p.block(f.body) })
	result := p.returned
	p.variables, p.returned, p.use, p.exiting = variables, returned, use, exiting
	return result
}
