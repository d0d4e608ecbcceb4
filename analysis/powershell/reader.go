package powershell

import (
	"cmp"
	"strings"

	"settings-ls/schema"
)

// maxDepth bounds the nesting that is followed.
const maxDepth = 64

const (
	blockKeywords   schema.Words = "if for foreach while do switch try trap function filter param begin process end"
	clauseKeywords  schema.Words = "else elseif catch finally until"
	leavingKeywords schema.Words = "return throw exit break continue"
	unreadKeywords  schema.Words = "class enum using data configuration workflow parallel sequence inlinescript dynamicparam clean from define var"
)

type reader struct {
	Line
	text      string
	at, depth int
}

func (r *reader) done() bool { return r.at >= len(r.text) }

// peek returns the byte n places ahead, or 0.
func (r *reader) peek(n int) byte {
	if r.at+n < len(r.text) {
		return r.text[r.at+n]
	}
	return 0
}

func (r *reader) sees(text string) bool { return strings.HasPrefix(r.text[r.at:], text) }

func (r *reader) accept(text string) bool {
	seen := r.sees(text)
	if seen {
		r.at += len(text)
	}
	return seen
}

// run returns the bytes ahead that pass a test.
func (r *reader) run(passes func(byte) bool) string {
	end := r.at
	for end < len(r.text) && passes(r.text[end]) {
		end++
	}
	return r.text[r.at:end]
}

func (r *reader) obstacle(what string) { r.Obstacle = cmp.Or(r.Obstacle, what) }

// doubt and fail end the reading.
func (r *reader) doubt(what string) {
	if !r.Broken {
		r.Doubt = cmp.Or(r.Doubt, what)
	}
	r.at = len(r.text)
}

func (r *reader) fail() { r.Broken, r.at = r.Doubt == "", len(r.text) }

// skipBlanks passes spaces, comments and escaped line breaks.
func (r *reader) skipBlanks() {
	for {
		switch {
		case r.accept(" "), r.accept("\t"), r.accept("`\r\n"), r.accept("`\n"):
		case strings.EqualFold(r.text[r.at:min(r.at+len("#requires"), len(r.text))], "#requires"), r.sees("<#"):
			r.doubt("a block comment or #requires")
		case r.sees("#"):
			r.at += len(r.run(func(c byte) bool { return !isLineBreak(c) }))
		default:
			return
		}
	}
}

func (r *reader) skipLines() {
	for r.skipBlanks(); isLineBreak(r.peek(0)); r.skipBlanks() {
		r.at++
	}
}

// ends reports whether a command or expression ends here.
func (r *reader) ends() bool { return r.done() || strings.IndexByte(";\r\n|&)}", r.peek(0)) >= 0 }

// statements reads up to and past closer, which is 0 for the end of the text.
func (r *reader) statements(closer byte) { r.list(closer, r.statement) }

func (r *reader) list(closer byte, item func()) {
	for {
		switch r.skipLines(); {
		case r.accept(";"):
		case r.done():
			if closer != 0 {
				r.fail()
			}
			return
		case r.peek(0) == closer:
			r.at++
			return
		case r.sees(")"), r.sees("}"):
			r.fail()
		default:
			item()
		}
	}
}

// entry reads one key and value of a hash table.
func (r *reader) entry() {
	defer r.descend()()
	r.at += len(r.run(isNameByte))
	r.expression()
	if r.sees("|") || r.sees("&") {
		r.fail()
	}
}

// descend counts a level of nesting, until the function that it returns is called.
func (r *reader) descend() func() {
	if r.depth++; r.depth > maxDepth {
		r.doubt("such deep nesting")
	}
	return func() { r.depth-- }
}

func (r *reader) statement() {
	defer r.descend()()
	start, before := r.at, len(r.Commands)
	switch keyword := r.keyword(); {
	case unreadKeywords.Has(keyword), clauseKeywords.Has(keyword):
		r.doubt("this use of " + keyword)
	case blockKeywords.Has(keyword):
		earlier := r.Obstacle
		r.obstacle("a command inside " + keyword)
		if r.block(keyword); len(r.Commands) == before {
			r.Obstacle, r.Expressions = earlier, append(r.Expressions, r.text[start:r.at])
		}
	case leavingKeywords.Has(keyword):
		r.at += len(keyword)
		if r.skipBlanks(); !r.ends() {
			r.chain()
		}
		if len(r.Commands) > before {
			r.obstacle("a command after " + keyword)
		}
		r.Expressions = append(r.Expressions, strings.TrimSpace(r.text[start:r.at]))
	default:
		r.chain()
	}
}

// keyword returns the letters ahead in lower case, if they are a whole word.
func (r *reader) keyword() string {
	word := r.run(isLetter)
	if next := r.peek(len(word)); next != 0 && !endsWord(next) {
		return ""
	}
	return strings.ToLower(word)
}

// block reads a statement such as if or try, with its conditions and further clauses.
func (r *reader) block(keyword string) {
	for first := keyword; ; {
		r.at += len(keyword)
		for r.skipLines(); !r.sees("{"); r.skipLines() {
			switch {
			case r.ends():
				r.fail()
				return
			case r.sees("("):
				if r.word(); keyword == "param" || keyword == "until" || keyword == "while" && first == "do" {
					return
				}
			default: // a function's name, an option of switch, or the types of catch
				r.at += max(1, len(r.run(func(c byte) bool { return !endsWord(c) })))
			}
		}
		r.at++
		r.statements('}')
		end := r.at
		r.skipLines()
		if keyword = r.keyword(); !clauseKeywords.Has(keyword) && (keyword != "while" || first != "do") {
			r.at = end
			return
		}
	}
}

// chain reads pipelines that are joined by && and ||.
func (r *reader) chain() {
	for r.pipeline(); r.accept("&&") || r.accept("||"); r.pipeline() {
		r.obstacle("commands joined by && or ||")
		r.skipLines()
	}
	if r.accept("&") {
		r.obstacle("a background job")
	}
}

func (r *reader) pipeline() {
	next := &Command{}
	if r.startsExpression() {
		next.Input = new(r.expression())
	} else {
		r.command(next)
		next = &Command{After: next}
	}
	for ; r.pipe(); next = (&Command{After: next}) {
		if r.skipLines(); r.startsExpression() {
			r.fail()
		}
		r.command(next)
	}
	if next.Input != nil {
		r.Expressions = append(r.Expressions, next.Input.Raw)
	}
}

// pipe passes a pipe, which may start the next line.
func (r *reader) pipe() bool {
	end := r.at
	if r.skipLines(); r.sees("|") && !r.sees("||") {
		r.at++
		return true
	}
	if r.Doubt == "" {
		r.at = end
	}
	return false
}

func (r *reader) startsExpression() bool {
	if isDigit(r.peek(0)) { // unlike 7z
		return number.In(r.run(func(c byte) bool { return !endsWord(c) }))
	}
	return strings.IndexByte(`$'"([{@-+!,`, r.peek(0)) >= 0
}

// expression reads operands and operators. It does not check that they alternate.
func (r *reader) expression() Word {
	start, count := r.at, 0
	var last Word
	for r.skipBlanks(); !r.ends(); r.skipBlanks() {
		switch c := r.peek(0); {
		case c == '=', c == 'i' && r.keyword() == "in":
			r.assignment()
		case strings.IndexByte(`$'"({@`, c) >= 0:
			last = r.operand()
		case c == '[':
			r.at++
			r.obstacle("a .NET type or an index")
		case r.redirection() != "":
			r.output()
		default:
			r.at += max(1, len(r.run(isNameByte)))
		}
		count++
	}
	if raw := strings.TrimSpace(r.text[start:r.at]); count != 1 || last.Raw == "" {
		return Word{Computed, raw, raw}
	}
	return last
}

// assignment reads = or in, and the statement after it.
func (r *reader) assignment() {
	r.at += max(1, len(r.run(isLetter)))
	commands, expressions := len(r.Commands), len(r.Expressions)
	if r.skipLines(); r.ends() && !r.sees("&") {
		r.fail()
	}
	r.statement()
	if r.Expressions = r.Expressions[:expressions]; len(r.Commands) > commands {
		r.obstacle("a command whose output is assigned")
	}
}

func (r *reader) command(c *Command) {
	start := r.at
	if c.Called = r.sees("&") && !r.sees("&&") || r.sees(".") && strings.IndexByte(" \t'\"$({", r.peek(1)) >= 0; c.Called {
		r.at++
		r.skipBlanks()
	}
	if r.ends() {
		r.fail()
		return
	}
	if r.redirection() != "" {
		r.doubt("a redirection before a command")
		return
	}
	r.Commands = append(r.Commands, c)
	if c.Name = r.word(); c.Name.Kind != Literal {
		r.obstacle("a command whose name is computed")
	}
	c.Name.Value = strings.ReplaceAll(c.Name.Value, "`", "")
	end := r.at
	for r.skipBlanks(); !r.ends(); r.skipBlanks() {
		if r.redirection() != "" {
			r.output()
		} else if c.Args = append(c.Args, r.argument()); c.Args[len(c.Args)-1].Raw == "--%" {
			r.obstacle("--%")
			r.at += len(strings.TrimRight(r.run(func(c byte) bool { return !isLineBreak(c) && c != '|' }), " \t"))
		}
		end = r.at
	}
	c.Text = r.text[start:end]
}

// redirection returns the operator ahead, such as 2>&1 or >>.
func (r *reader) redirection() string {
	ahead := r.text[r.at:min(r.at+len("2>&1"), len(r.text))]
	if !strings.Contains(ahead, ">") { // only for speed
		return ""
	}
	return redirectionOperator().FindString(ahead)
}

// output reads a redirection.
func (r *reader) output() {
	operator := r.redirection()
	if r.at += len(operator); strings.Contains(operator, "&") {
		return
	}
	if r.skipBlanks(); r.ends() {
		r.fail()
	} else if file := r.word(); !strings.EqualFold(file.Raw, "$null") {
		r.Outputs = append(r.Outputs, file)
	}
}
