// Package powershell reads PowerShell command lines far enough to find their commands.
//
// It is strict about plain commands, which rules can approve. In other syntax it
// only looks for the commands inside, and it says so where it may have missed one.
package powershell

import "strings"

// A Line is what one call of the PowerShell tool runs.
type Line struct {
	// Commands are all its commands, at any depth, in the order in which they start.
	Commands []*Command
	// Outputs are the files that it redirects to, without $null.
	Outputs []Word
	// Obstacle names the first construct that is more than commands joined by pipes, semicolons and line breaks.
	Obstacle string
	// Expressions are the statements that run no command, such as $x = 1 and exit 0.
	Expressions []string
	// Broken is set if PowerShell rejects the line.
	Broken bool
	// Doubt names the syntax at which reading stopped.
	Doubt string
}

// A Command is a cmdlet or program with its arguments.
type Command struct {
	// Text is the command as written, with its call operator and redirections.
	Text string
	Name Word
	// Called is set after & or a dot.
	Called bool
	Args   []Word
	// After is the command, or Input the expression, that is piped into it.
	After *Command
	Input *Word
}

// A Word is a name or an argument.
type Word struct {
	Kind Kind
	Raw  string
	// Value is a Literal without its quotes. For the other kinds it is Raw.
	Value string
}

// A Kind says how much of a word's value the text shows.
type Kind uint8

// The kinds of word, plainest first.
const (
	Literal  Kind = iota // a, 'a b', -Force
	List                 // a,b
	Variable             // $x
	Computed             // "a $x", (Get-Date), { a }
)

// Parameter splits -Name and -Name:value. The name is in lower case, and "" for any other word.
func (w Word) Parameter() (name string, value *Word) {
	if len(w.Raw) < 2 || w.Raw[0] != '-' || !isLetter(w.Raw[1]) {
		return "", nil
	}
	name, raw, attached := strings.Cut(w.Raw, ":")
	if attached {
		_, text, _ := strings.Cut(w.Value, ":")
		value = &Word{w.Kind, raw, text}
	}
	return strings.ToLower(name), value
}

// Parse reads a command line. Every text parses.
func Parse(text string) *Line {
	r := &reader{text: text}
	if strings.ContainsFunc(text, isTypographic) {
		r.doubt("typographic quotes or unusual spaces")
	}
	r.statements(0)
	return &r.Line
}

// isTypographic recognises the further characters that PowerShell takes for quotes and spaces.
func isTypographic(c rune) bool {
	return '\u2018' <= c && c <= '\u201e' || '\u2000' <= c && c <= '\u200a' || strings.ContainsRune("\x00\v\f\u0085\u00a0\u1680\u2028\u2029\u202f\u205f\u3000", c)
}

// Plain reports whether the line is only commands, joined by pipes, semicolons and line breaks.
func (l *Line) Plain() bool {
	return l.Obstacle == "" && len(l.Expressions) == 0 && !l.Broken && l.Doubt == ""
}
