// Package script tells what a hook's code does, without running it: how it ends, what it
// prints and what it reads. Shell, Python and JavaScript all come out as the same steps.
package script

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"settings-ls/analysis/shell"
)

// Limits, beyond which nothing is said about code.
const (
	MaxSize  = 64 << 10
	maxDepth = 100
	maxWork  = 500_000 // words and tokens; a function's count at every call
	maxSteps = 1000
)

// What other things cost, in words.
const (
	statementCost = 8
	bytesPerWord  = 32
)

// Code is what is known about a command or a script.
type Code struct {
	Text string
	// Steps are in the order in which they run. A function's are there once for each call.
	Steps []*Step
	// Reads are the fields taken from the event on standard input.
	Reads []Read
	// Variables are the uses of environment variables that the code does not set itself.
	Variables []shell.VariableUse
	// Arguments are the uses of its own arguments.
	Arguments []shell.Excerpt
	// Downloads are the fetches whose result it runs. Only shell code is searched for them.
	Downloads []shell.Excerpt
	// ReadsInput is set if anything may read standard input.
	ReadsInput bool
	// Borrows is set if it loads other code, which may set any variable.
	Borrows bool
}

// A Kind is a sort of step.
type Kind uint8

// The kinds of step.
const (
	Exit   Kind = iota
	Return      // from a function
	Print
	Run    // of something else, whose standard output is the hook's
	Launch // of another Claude Code session, with the same settings
)

// UnknownStatus is the Status of an exit that computes it.
const UnknownStatus = -1

// A Step is one thing that code does.
type Step struct {
	shell.Excerpt
	Kind Kind
	// In is nil outside all branches.
	In     *Branch
	Status int
	// Swallowed marks an exit that ends only a subshell, whose failure || then hides.
	Swallowed bool
	// Stderr, Words and Answers belong to a print. Words are its constant text.
	Stderr bool
	Words  string
	// Answers are the JSON objects of which it prints one.
	Answers []Answer

	index int
	until int // for a return, the index of the first step after its function
}

// A Read takes a field from the event.
type Read struct {
	shell.Excerpt
	Path []string
	In   *Branch
	// Use is shared by reads that may stand in for each other: it is their variable, or their statement.
	Use string
}

// Parse analyses a script. interpreter is as in [shell.Script]. It returns nil
// for another language, and for text that is too large, too deep or malformed.
func Parse(name, interpreter, text string) *Code {
	if len(text) > MaxSize || strings.Contains(text, "\x00") {
		return nil
	}
	if first, _, _ := strings.Cut(text, "\n"); interpreter == "" && strings.HasPrefix(first, "#!") {
		interpreter = first
	} else if interpreter == "" && slices.Contains([]string{"", ".sh", ".bash"}, path.Ext(name)) {
		interpreter = "sh"
	}
	for _, word := range strings.FieldsFunc(interpreter, func(c rune) bool { return strings.ContainsRune("#!/ \t\r", c) }) {
		switch strings.TrimRight(word, "0123456789.") {
		case "sh", "bash", "dash", "ksh", "zsh", "source", "":
			return OfShell(text, shell.OutlineOf(text))
		case "python", "py", "uv":
			return ofProgram(text, true, new(int))
		case "node", "bun", "deno", "tsx", "ts-node":
			return ofProgram(text, false, new(int))
		}
	}
	return nil
}

// A builder collects the steps of code in any language.
type builder struct {
	Code
	in        *Branch
	variables map[string]value
	calling   []string // the functions being walked, outermost first
	use       string   // for the reads of the statement being walked
	work      *int     // shared with embedded code
	depth     int
}

// A value is what is known about a variable or an expression.
type value struct {
	// field is the part of the event that it holds. It is empty for the whole, and nil for anything else.
	field []string
	// unparsed marks the text of the event in Python and JavaScript.
	unparsed bool
	// text holds a hole for each part that is not known.
	text    string
	answers []Answer
	in      *Branch
	// earlier are the values that a variable still has if that branch was not taken.
	earlier []value
}

const hole = "\x00"

var unknown = value{text: hole}

// spend counts work, and reports whether any is left.
func (b *builder) spend(work int) bool {
	*b.work += work
	return *b.work <= maxWork
}

// between returns an excerpt. That counts as work, since its text is then searched.
func (b *builder) between(start, end int) shell.Excerpt {
	b.spend((end - start) / bytesPerWord)
	return shell.Excerpt{Start: start, End: end, Text: b.Text[start:end]}
}

// enter reports whether there is room to walk one more statement. If so, leave must follow.
func (b *builder) enter() bool {
	if b.depth > maxDepth || len(b.Steps) > maxSteps || len(b.Reads) > maxSteps {
		b.spend(maxWork)
	}
	if !b.spend(statementCost) {
		return false
	}
	b.depth++
	return true
}

func (b *builder) leave() { b.depth-- }

func (b *builder) result() *Code {
	if !b.spend(0) {
		return nil
	}
	return &b.Code
}

// bothAnswers joins two lists, while there is work left.
func (b *builder) bothAnswers(first, second []Answer) []Answer {
	if !b.spend((len(first) + len(second)) * statementCost) {
		return nil
	}
	return slices.Concat(first, second)
}

func (b *builder) add(step Step) {
	step.In, step.index = b.in, len(b.Steps)
	if step.Kind == Exit && b.in != nil {
		b.in.exits = true
	}
	b.Steps = append(b.Steps, &step)
}

// exit adds an exit or a return. A status that branches have put in a variable counts as one in each of them.
func (b *builder) exit(step Step, status value) {
	in := b.in
	for _, option := range status.earlier {
		if step.Status = statusOf(option); step.Status != 0 && option.in != nil {
			b.in = new(*option.in)
			b.in.Parent = option.in
			b.add(step)
		}
	}
	if b.in, step.Status = in, statusOf(status); len(status.earlier) > 1 {
		step.Status = statusOf(status.earlier[0])
	}
	b.add(step)
}

func statusOf(v value) int {
	if status, err := strconv.Atoi(v.text); err == nil {
		return status
	}
	return UnknownStatus
}

func (b *builder) read(at shell.Excerpt, path []string) {
	b.Reads = append(b.Reads, Read{at, path, b.in, b.use})
}

func (b *builder) print(at shell.Excerpt, printed value, stderr bool) {
	if b.spend(len(printed.text)/4 + len(printed.answers)*statementCost); printed.answers == nil {
		printed.answers = answersIn(at, printed.text, nil)
	}
	b.add(Step{Excerpt: at, Kind: Print, Stderr: stderr, Words: strings.TrimSpace(strings.ReplaceAll(printed.text, hole, "")), Answers: printed.answers})
}

// within walks code that runs only in a branch.
func (b *builder) within(branch Branch, walk func()) {
	branch.Parent, b.in = b.in, &branch
	walk()
	b.in = branch.Parent
}

// call walks a function's body in the place of its call. If its result is the exit status, its returns are exits.
func (b *builder) call(name string, exits bool, walk func()) {
	if slices.Contains(b.calling, name) {
		return
	}
	first := len(b.Steps)
	b.calling = append(b.calling, name)
	walk()
	b.calling = b.calling[:len(b.calling)-1]
	for _, step := range b.Steps[first:] {
		if step.Kind != Return || step.until != 0 {
			continue
		}
		if step.until = len(b.Steps); exits && step.Status != 0 {
			if step.Kind = Exit; step.In != nil {
				step.In.exits = true
			}
		}
	}
}

// assign keeps a variable's earlier values if the new one does not always replace them.
func (b *builder) assign(name string, v value) {
	if old, known := b.variables[name]; known && !b.in.Holds(old.in) && len(old.earlier)+len(old.answers) < maxDepth {
		v.answers, v.earlier = b.bothAnswers(old.answers, v.answers), append(slices.Clip(old.earlier), old)
	}
	v.in = b.in
	b.variables[name] = v
}

// lookup forgets text that was assigned in a branch that has ended.
func (b *builder) lookup(name string) value {
	v, known := b.variables[name]
	if known && !v.in.Holds(b.in) {
		v.earlier, v.text = append(slices.Clip(v.earlier), v), hole
	} else if v.earlier = nil; !known || len(v.text) > MaxSize/16 {
		v.text = hole
	}
	return v
}

// startsSession reports whether the words after "claude" start a session that loads the usual hooks.
func startsSession(words string) bool {
	fields := strings.FieldsFunc(words, func(c rune) bool { return strings.ContainsRune(" \t\n\"'`,[]()=", c) })
	has := func(flags ...string) bool {
		return slices.ContainsFunc(fields, func(field string) bool { return slices.Contains(flags, field) })
	}
	return has("-p", "--print") && !has("--bare", "--safe-mode", "--settings", "--setting-sources", "env", "env:", "cwd", "cwd:")
}

// ContainsAny reports whether a text holds one of the parts.
func ContainsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
