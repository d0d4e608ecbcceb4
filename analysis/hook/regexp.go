package hook

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A translator checks a JavaScript regular expression without flags and rewrites
// it for package regexp. The dialects differ in what they reject: (?i)bash is
// invalid in JavaScript, and \A is a letter (hook/matcher/regex-dialect).
type translator struct {
	rest       string
	out        strings.Builder
	depth      int
	repeatable bool // a quantifier may come next
	foreign    bool // it uses something that regexp lacks, such as a look-ahead
}

// translate returns the Go form of an expression, with ok false if there is none.
func translate(expression string) (translated string, ok bool, err error) {
	t := &translator{rest: expression}
	for t.rest != "" && err == nil {
		err = t.term()
	}
	if err == nil && t.depth > 0 {
		err = errors.New("a ( is not closed")
	}
	return t.out.String(), err == nil && !t.foreign, err
}

func (t *translator) next() rune {
	c, size := utf8.DecodeRuneInString(t.rest)
	t.rest = t.rest[size:]
	return c
}

func (t *translator) skip(prefix string) (found bool) {
	t.rest, found = strings.CutPrefix(t.rest, prefix)
	return found
}

func (t *translator) emit(text string, repeatable bool) {
	t.out.WriteString(text)
	t.repeatable = repeatable
}

func (t *translator) term() error {
	switch c := t.next(); c {
	case '^', '$', '|':
		t.emit(string(c), false)
	case '.':
		t.emit(".", true)
	case '*', '+', '?':
		return t.quantifier(string(c))
	case '{':
		return t.braces()
	case '[':
		return t.class()
	case '(':
		return t.group()
	case ')':
		if t.depth--; t.depth < 0 {
			return errors.New("a ) closes nothing")
		}
		t.emit(")", true)
	case '\\':
		if t.rest == "" {
			return errors.New("it ends in a backslash")
		}
		escape, _ := t.escape()
		t.emit(escape, escape != `\b` && escape != `\B`)
	default:
		t.emit(regexp.QuoteMeta(string(c)), true)
	}
	return nil
}

func (t *translator) quantifier(text string) error {
	if !t.repeatable {
		return fmt.Errorf("%s has nothing to repeat", text)
	}
	t.skip("?") // laziness does not change whether there is a match
	t.emit(text, false)
	return nil
}

// braces reads a count such as {1,3}; any other brace stands for itself.
func (t *translator) braces() error {
	rest, closed := strings.CutPrefix(strings.TrimLeft(t.rest, "0123456789,"), "}")
	count := strings.TrimSuffix(t.rest[:len(t.rest)-len(rest)], "}")
	low, high, _ := strings.Cut(count, ",")
	least, lowErr := strconv.ParseUint(low, 10, 64)
	most, highErr := strconv.ParseUint(high, 10, 64)
	if !closed || lowErr != nil || high != "" && highErr != nil {
		t.emit(`\{`, true)
		return nil
	}
	if high != "" && most < least {
		return errors.New("a count runs backwards")
	}
	t.rest = rest
	return t.quantifier("{" + count + "}")
}

// escape reads what follows a backslash. single is the one character that it means, or -1.
func (t *translator) escape() (text string, single rune) {
	switch c := t.next(); {
	case strings.ContainsRune("bBdDsSwWfnrtv", c):
		return `\` + string(c), -1
	case strings.ContainsRune("0123456789ckux", c):
		t.foreign = true
		return "", -1
	default:
		return codePoint(c), c
	}
}

func codePoint(c rune) string { return `\x{` + strconv.FormatInt(int64(c), 16) + `}` }

func (t *translator) classMember() (text string, single rune) {
	c := t.next()
	if c == '\\' {
		return t.escape()
	}
	return codePoint(c), c
}

func (t *translator) class() error {
	negated := t.skip("^")
	var members strings.Builder
	for !t.skip("]") {
		if t.rest == "" {
			return errors.New("a [ is not closed")
		}
		text, low := t.classMember()
		members.WriteString(text)
		if low < 0 || strings.HasPrefix(t.rest, "-]") || !t.skip("-") {
			continue
		}
		switch text, high := t.classMember(); {
		case high < 0:
			members.WriteString(codePoint('-') + text)
		case high < low:
			return errors.New("a range runs backwards")
		default:
			members.WriteString("-" + text)
		}
	}
	if members.Len() == 0 { // [] matches nothing and [^] anything
		members.WriteString(`\s\S`)
		negated = !negated
	}
	t.out.WriteByte('[')
	if negated {
		t.out.WriteByte('^')
	}
	t.emit(members.String()+"]", true)
	return nil
}

func (t *translator) group() error {
	t.depth++
	opening := "(?:"
	switch {
	case !t.skip("?"), t.skip(":"):
	case t.skip("="), t.skip("!"), t.skip("<="), t.skip("<!"):
		t.foreign = true
	case t.skip("<"):
		name, rest, closed := strings.Cut(t.rest, ">")
		if !closed || name == "" {
			return errors.New("a group's name is not closed")
		}
		t.rest = rest
	default:
		flags, rest, found := strings.Cut(t.rest, ":")
		if !found || strings.Trim(flags, "ims-") != "" {
			return errors.New("JavaScript has no such (? group")
		}
		t.rest, opening = rest, "(?"+flags+":"
	}
	t.emit(opening, false)
	return nil
}

// fitsName reports whether the expression can match within a tool's name.
func fitsName(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpNoMatch:
		return false
	case syntax.OpLiteral:
		return isName(string(re.Rune))
	case syntax.OpCharClass:
		for bounds := range slices.Chunk(re.Rune, 2) {
			if strings.ContainsFunc(nameCharacters, func(c rune) bool { return bounds[0] <= c && c <= bounds[1] }) {
				return true
			}
		}
		return false
	case syntax.OpAlternate:
		return slices.ContainsFunc(re.Sub, fitsName)
	case syntax.OpStar, syntax.OpQuest:
		return true
	case syntax.OpRepeat:
		return re.Min == 0 || fitsName(re.Sub[0])
	}
	return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !fitsName(sub) })
}
