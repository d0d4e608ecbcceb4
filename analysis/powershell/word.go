package powershell

import (
	"strings"

	"settings-ls/analysis/lazy"
)

var (
	number              = lazy.Compile(`(?i)^\d[\d.+*/-]*([kmgt]b)?$`)
	scopedName          = lazy.Compile(`^@\w+[-/]`) // unlike @splat
	redirectionOperator = lazy.Compile(`^([2-6*]>&1|[1-6*]?>>?)`)
)

func isLetter(c byte) bool    { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool     { return '0' <= c && c <= '9' }
func isNameByte(c byte) bool  { return isLetter(c) || isDigit(c) || c == '_' || c >= 0x80 }
func isLineBreak(c byte) bool { return c == '\n' || c == '\r' }
func endsWord(c byte) bool    { return strings.IndexByte(" \t\r\n;|&(){},", c) >= 0 }

// wordFrom returns what has been read since start.
func (r *reader) wordFrom(start int, kind Kind, value string) Word {
	if kind != Literal {
		value = r.text[start:r.at]
	}
	return Word{kind, r.text[start:r.at], value}
}

// argument reads a word, or a list of them.
func (r *reader) argument() Word {
	start := r.at
	word := r.word()
	for {
		end := r.at
		if r.at += len(r.run(func(c byte) bool { return c == ' ' || c == '\t' })); !r.accept(",") {
			r.at = end
			return word
		}
		if r.skipLines(); r.ends() {
			r.fail()
			return word
		}
		kind := max(List, word.Kind, r.word().Kind)
		word = r.wordFrom(start, kind, "")
	}
}

// word reads one word of a command. It passes at least one byte.
func (r *reader) word() Word {
	start := r.at
	switch c := r.peek(0); {
	case c == '<':
		r.fail()
	case c == ',', r.sees("–"), r.sees("—"), r.sees("―"):
		r.doubt("a comma or typographic dash at the start of a word")
	case strings.IndexByte(`$'"({@`, c) < 0, c == '@' && scopedName.In(r.text[r.at:]):
		return r.bare()
	}
	word := r.operand()
	for r.sees("[") || r.sees("::") || r.sees(".") && isLetter(r.peek(1)) {
		r.obstacle("a .NET method or property")
		r.bare()
		word = r.wordFrom(start, Computed, "")
	}
	if word.Kind == Variable && !r.done() && !endsWord(r.peek(0)) {
		r.obstacle("a variable inside a word")
		r.bare()
		word = r.wordFrom(start, Computed, "")
	}
	return word
}

// operand reads a string, a variable or something in brackets.
func (r *reader) operand() Word {
	start, kind, value := r.at, Computed, ""
	switch {
	case r.accept("("), r.accept("$("), r.accept("@("):
		r.obstacle("code in parentheses")
		r.statements(')')
	case r.accept("{"):
		r.obstacle("a script block")
		r.statements('}')
	case r.accept("@{"):
		r.obstacle("a hash table")
		r.list('}', r.entry)
	case r.sees("'"), r.sees(`"`), r.sees("@'"), r.sees(`@"`):
		kind, value = r.quoted()
	case r.accept("@"):
		if r.obstacle("splatting"); r.run(isNameByte) == "" {
			r.fail()
		}
		r.at += len(r.run(isNameByte))
	case r.variable():
		kind = Variable
		if r.sees(".") && isLetter(r.peek(1)) {
			r.obstacle("a .NET method or property")
		}
	default:
		r.doubt("a $ that starts no variable")
	}
	return r.wordFrom(start, kind, value)
}

// variable passes a variable, if one is ahead.
func (r *reader) variable() bool {
	switch next := r.peek(1); {
	case !r.sees("$"):
		return false
	case next == '{':
		if r.at += len(r.run(func(c byte) bool { return c != '}' })); !r.accept("}") {
			r.fail()
		}
	case next == '?' || next == '$' || next == '^':
		r.at += 2
	case isNameByte(next) || next == ':':
		r.at++
		r.at += len(r.run(func(c byte) bool { return isNameByte(c) || c == ':' }))
	default:
		return false
	}
	return true
}

// expansion passes a variable or $(…) inside a word or string, if one is ahead.
func (r *reader) expansion() bool {
	if r.sees("$(") {
		r.operand()
	} else if !r.variable() {
		return false
	}
	r.obstacle("a variable inside a word or string")
	return true
}

// bare reads a word that starts without a quote. Its value keeps escapes as they are written.
func (r *reader) bare() Word {
	start, kind := r.at, Literal
	var value strings.Builder
	if name := r.run(func(c byte) bool { return isNameByte(c) || c == '-' }); len(name) > 1 && name[0] == '-' && isLetter(name[1]) && r.accept(name+":") {
		if r.ends() || r.sees(" ") || r.sees("-") {
			r.doubt("a parameter that ends in a colon")
		}
		attached := r.word()
		return r.wordFrom(start, attached.Kind, name+":"+attached.Value)
	}
	for !r.done() && !endsWord(r.peek(0)) {
		switch c := r.peek(0); {
		case c == '\'' || c == '"':
			quotedKind, text := r.quoted()
			kind = max(kind, quotedKind)
			value.WriteString(text)
		case c == '`' && r.peek(1) != 0 && !isLineBreak(r.peek(1)):
			value.WriteString(r.text[r.at : r.at+2])
			r.at += 2
		case c == '`':
			r.doubt("a backtick at the end of a word")
		case r.expansion():
			kind = Computed
		default:
			value.WriteByte(c)
			r.at++
		}
	}
	return r.wordFrom(start, kind, value.String())
}

// quoted reads a string or a here-string.
func (r *reader) quoted() (Kind, string) {
	here := r.accept("@")
	quote := r.text[r.at : r.at+1]
	r.at++
	closer := quote
	if here {
		closer = "\n" + quote + "@"
		if r.at += len(r.run(func(c byte) bool { return c == ' ' || c == '\t' || c == '\r' })); !r.sees("\n") {
			r.fail()
		}
	}
	kind := Literal
	var value strings.Builder
	for !r.done() {
		switch {
		case !here && r.accept(quote+quote):
			value.WriteString(quote)
		case r.accept(closer):
			if here {
				return kind, strings.TrimSuffix(strings.TrimPrefix(value.String(), "\n"), "\r")
			}
			return kind, value.String()
		case quote == `"` && r.sees("`") && r.peek(1) != 0:
			value.WriteByte(unescaped(r.peek(1)))
			r.at += 2
		case quote == `"` && r.expansion():
			kind = Computed
		default:
			value.WriteByte(r.peek(0))
			r.at++
		}
	}
	r.fail()
	return kind, value.String()
}

func unescaped(c byte) byte {
	if i := strings.IndexByte("0abefnrtv", c); i >= 0 {
		return "\x00\a\b\x1b\f\n\r\t\v"[i]
	}
	return c
}
