package script

import (
	"slices"
	"strconv"
	"strings"

	"settings-ls/analysis/shell"
)

// What a statement and a text count against maxWork.
const (
	statementCost = 8
	bytesPerWord  = 32
)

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
