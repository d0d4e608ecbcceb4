package script

import (
	"slices"
	"strconv"
	"strings"
)

// evaluate walks an expression of Python or JavaScript. Of alternatives, as in `a or b`, it returns the first.
func (p *program) evaluate(tokens []token) value {
	if !p.enter() {
		return unknown
	}
	defer p.leave()
	for at(tokens, 0).is("await", "raise", "new") {
		tokens = tokens[1:]
	}
	if loop := indexOf(tokens, "for", "lambda"); loop >= 0 && p.python {
		p.forget(tokens[loop+1 : loop+1+lengthUntil(tokens[loop+1:], func(t token) bool { return t.is("in", ":") })])
	}
	result, outer := unknown, p.in
	for i := 0; i < len(tokens) && p.spend(1); {
		if tokens[i].is("&&", "||", "?", "and", "or") {
			p.in = &Branch{Parent: outer}
		}
		v, length := p.operand(tokens[i:])
		switch next := at(tokens, length); {
		case at(tokens, i-1).is("?"):
			result.field = v.field
		case i > 0:
			result.unparsed = result.unparsed || v.unparsed
		case length == len(tokens):
			result = v
		case next.is("+", "%") || next.kind == stringToken:
			result.text = v.text + hole
		case next.is("or", "||", "??", "if", "as"):
			result.field, result.unparsed = v.field, v.unparsed
		}
		i += length
	}
	p.in = outer
	return result
}

// operand walks the first value with its members and calls, and returns how many tokens that is.
func (p *program) operand(tokens []token) (value, int) {
	if f, length := p.functionAt(tokens); length > 0 {
		return p.invoke(strconv.Itoa(tokens[0].Start), f, nil), length
	}
	first, v, name := tokens[0], unknown, ""
	switch {
	case first.kind == markToken:
		return v, 1
	case first.kind == stringToken, '0' <= first.Text[0] && first.Text[0] <= '9':
		v.text = first.Text
	case first.kind == nameToken:
		v, name = p.lookup(first.Text), first.Text
	case first.is("("):
		v = p.evaluate(first.inner)
	default:
		use := p.use
		for _, element := range split(first.inner, ",") {
			p.use = use + strconv.Itoa(element[0].Start)
			p.evaluate(element)
		}
		if p.use = use; first.is("{") && len(first.inner) > 0 {
			v.answers = []Answer{{p.excerpt(tokens[:1]), objectOf(first, p.python, p.lookup), p.in}}
		}
	}
	var field []string // the longest that the chain reads
	length := 1
	for ; length < len(tokens) && p.spend(1+len(name)/bytesPerWord+len(v.field)); length++ {
		key, next := hole, tokens[length]
		switch {
		case next.is(".", "?.") && at(tokens, length+1).kind == nameToken:
			length++
			if name += "." + tokens[length].Text; at(tokens, length+1).is("(") {
				continue
			} else if !p.python {
				key = tokens[length].Text
			}
		case next.is("["):
			key = p.evaluate(next.inner).text
			name += "." + key
		case next.is("(") && strings.HasSuffix(name, ".get"), next.is("(") && strings.HasSuffix(name, "getenv"):
			for i, arg := range split(next.inner, ",") {
				if text := p.evaluate(arg).text; i == 0 {
					key = text
				}
			}
			name = strings.Replace(strings.TrimSuffix(name, ".get"), "getenv", "environ", 1) + "." + key
		case next.is("("):
			v, name = p.callOf(name, v, tokens[:length+1]), ""
			continue
		default:
			tokens = tokens[:length]
			length--
			continue
		}
		p.external(name, key, tokens[:length+1])
		if v = (value{text: hole, field: v.field}); v.field == nil || strings.Contains(key, hole) {
			v.field = nil
		} else {
			v.field = append(slices.Clone(v.field), key)
			field = v.field
		}
	}
	whole := p.excerpt(tokens)
	if field != nil {
		p.read(whole, field)
	}
	v.unparsed = v.unparsed || v.field == nil && mentionsInput(whole.Text)
	return v, length
}

// external records a use of the environment or of an argument.
func (p *program) external(name, key string, tokens []token) {
	switch strings.TrimSuffix(name, "."+key) {
	case "os.environ", "environ", "process.env":
		p.variable(p.excerpt(tokens), key)
	case "sys.argv", "process.argv":
		if name == "sys.argv.1" || name == "process.argv.2" {
			p.Arguments = append(p.Arguments, p.excerpt(tokens))
		}
	}
}

// callOf walks a call: the last token holds its arguments. receiver is the value before the last dot.
func (p *program) callOf(name string, receiver value, tokens []token) value {
	whole, written := p.excerpt(tokens), split(tokens[len(tokens)-1].inner, ",")
	method := name[strings.LastIndex(name, ".")+1:]
	exits := slices.Contains([]string{"sys.exit", "exit", "quit", "os._exit", "SystemExit", "process.exit", "Deno.exit"}, name)
	exiting := p.exiting
	p.exiting = exits
	args := p.arguments(method, written, receiver)
	p.exiting = exiting
	first := append(args, value{})[0]
	if f, defined := p.functions[method]; defined && !exits && (name == method || p.python && !ContainsAny(name, "json.", "subprocess.", "sys.")) {
		return p.invoke(method, f, args)
	}
	switch name {
	case "json.load", "json.loads", "JSON.parse":
		if first.unparsed {
			return value{text: hole, field: []string{}}
		}
	case "json.dumps", "JSON.stringify":
		return value{text: hole, answers: first.answers}
	case "json.dump", "print", "console.log", "console.info", "console.error", "console.warn", "sys.stdout.write", "sys.stderr.write", "process.stdout.write", "process.stderr.write":
		stderr := ContainsAny(whole.Text, "sys.stderr", "process.stderr", "=stderr") || name == "console.error" || name == "console.warn"
		if elsewhere := name == "json.dump" || strings.Contains(whole.Text, "file="); stderr || !elsewhere || strings.Contains(whole.Text, "stdout") {
			p.print(whole, first, stderr)
		}
	default:
		_, rest, named := strings.Cut(strings.NewReplacer("'", `"`, "`", `"`).Replace(p.Text[tokens[len(tokens)-1].Start:whole.End]), `"claude`)
		starts := strings.HasPrefix(name, "subprocess.") || name == "os.system" || strings.HasPrefix(method, "exec") || strings.HasPrefix(method, "spawn")
		switch {
		case exits && len(written) == 1 && written[0][0].kind == stringToken && p.python:
			p.print(whole, first, true)
			p.add(Step{Excerpt: whole, Kind: Exit, Status: 1})
		case exits && (len(written) == 0 || p.functions[written[0][0].Text].body != nil): // its returns are the exits
			p.add(Step{Excerpt: whole, Kind: Exit})
		case exits:
			p.exit(Step{Excerpt: whole}, first)
		case starts && named && strings.IndexAny(rest, `" `) == 0 && startsSession(rest):
			p.add(Step{Excerpt: whole, Kind: Launch})
		case starts && !strings.Contains(whole.Text, "git"), name == method && !isBuiltIn(name), method == "write" && strings.Contains(name, "std"):
			p.add(Step{Excerpt: whole, Kind: Run})
		case slices.Contains([]string{"update", "setdefault", "pop"}, method):
			p.change(tokens[0].Text)
		case name == "Object.assign" && len(written) > 0:
			p.change(written[0][0].Text)
		}
		return value{text: hole, unparsed: receiver.unparsed || first.unparsed}
	}
	return unknown
}

func isBuiltIn(name string) bool {
	return slices.Contains([]string{"", "open", "str", "len", "int", "Path", "require", "String", "Date"}, name)
}

// arguments evaluates those of a call. A function among them runs always, on an error, or perhaps, by the method that it is given to.
func (p *program) arguments(method string, written [][]token, receiver value) (args []value) {
	for _, arg := range written {
		if !p.spend(1) {
			break
		}
		f, length := p.functionAt(arg)
		if named, ok := p.functions[arg[0].Text]; ok && len(arg) == 1 && arg[0].kind == nameToken {
			f, length = named, 1
		}
		if length == 0 {
			args = append(args, p.evaluate(arg))
			continue
		}
		args = append(args, unknown)
		walk := func(args ...value) { p.invoke(strconv.Itoa(arg[0].Start), f, args) }
		switch event := written[0][0].Text; {
		case method == "then":
			walk(receiver)
		case event == "end":
			walk()
		case method == "catch", method == "setTimeout", event == "error", event == "uncaughtException", event == "unhandledRejection":
			p.within(onError, func() { walk() })
		default:
			p.within(Branch{}, func() { walk() })
		}
	}
	return args
}
