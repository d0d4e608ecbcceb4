package script

import (
	"slices"
	"strings"

	"settings-ls/schema"
)

// A Branch is code that does not always run.
type Branch struct {
	Parent *Branch
	// Test is the text of the condition. It is empty for a loop or a callback.
	Test string
	// Negated is set if the branch runs when something does not hold or match.
	Negated bool
	// Otherwise marks an else, or the default of a case.
	Otherwise bool
	// Asks is what the test is about.
	Asks Question
	// Events are the hook events that the test names.
	Events []string

	exits bool
}

// A Question is a sort of condition.
type Question uint8

// The questions.
const (
	Anything Question = iota
	Presence          // whether there is a value or a file
	Setup             // whether the code can work at all: its programs, folder and input are sound
)

// onError is the branch of a handler of exceptions.
var onError = Branch{Asks: Setup, Negated: true}

// branchOn classifies a condition in any of the languages by its words.
func branchOn(test string) Branch {
	branch := Branch{Test: test, Asks: Setup, Events: eventsNamed(test)}
	for _, joint := range []string{"&&", " or ", " and ", " -o "} {
		test = strings.ReplaceAll(test, joint, "||")
	}
	for part := range strings.SplitSeq(test, "||") {
		asks, negated := classify(part)
		branch.Asks, branch.Negated = min(branch.Asks, asks), branch.Negated || negated
	}
	return branch
}

func eventsNamed(test string) (events []string) {
	for word := range strings.FieldsFuncSeq(test, func(c rune) bool { return c < 0x80 && !isNameByte(byte(c)) }) {
		if slices.Contains(schema.EventNames(), word) {
			events = append(events, word)
		}
	}
	return events
}

func classify(test string) (asks Question, negated bool) {
	for {
		test = strings.TrimPrefix(strings.TrimLeft(test, "[({ \t\n"), "test ")
		rest := strings.TrimPrefix(strings.TrimPrefix(test, "not "), "!")
		if rest == test {
			break
		}
		test, negated = rest, !negated
	}
	negated = negated != ContainsAny(test, "!=", " not in ", " is not ", " -ne ", "grep -v", "grep -qv")
	switch first, _, _ := strings.Cut(test, " "); first {
	case "cd", "pushd", "command", "which", "type", "hash", "source", ".":
		return Setup, negated
	case "-n", "-f", "-d", "-e", "-x", "-s", "-r":
		return Presence, negated
	case "-z":
		return Presence, !negated
	}
	switch {
	case ContainsAny(test, "which(", "jq empty", "jq -e . ", "jq . ", "=$(cat", "=$(jq", "$#", "len(sys.argv)", "isinstance("):
		return Setup, negated || ContainsAny(test, "$#", "len(")
	case ContainsAny(test, "exists(", "existsSync(", "is_file(", "isfile("):
		return Presence, negated
	case ContainsAny(test, " is None", " is not None", `= "null"`, "= null"):
		return Presence, !negated
	}
	return Anything, negated
}

// otherwise is the else of a branch.
func (b Branch) otherwise() Branch {
	b.Negated, b.Otherwise = !b.Negated, true
	return b
}

// Holds reports whether inner is b or lies in it. Nil is the whole code.
func (b *Branch) Holds(inner *Branch) bool {
	for inner != nil && inner != b {
		inner = inner.Parent
	}
	return inner == b
}

// Chain lists b and the branches around it, innermost first.
func (b *Branch) Chain() (chain []*Branch) {
	for ; b != nil; b = b.Parent {
		chain = append(chain, b)
	}
	return chain
}

// Lacks reports whether the branch runs because something is missing or broken, as far as a question of at least this sort tells.
func (b *Branch) Lacks(least Question) bool { return b != nil && b.Negated && b.Asks >= least }

// Before returns the steps that come earlier than step.
func (c *Code) Before(step *Step) []*Step { return c.Steps[:step.index] }

// Gates returns the earlier exits and returns that can keep a step from running.
func (c *Code) Gates(step *Step) (gates []*Step) {
	for _, earlier := range c.Before(step) {
		if earlier.Kind == Exit || earlier.Kind == Return && earlier.until > step.index {
			gates = append(gates, earlier)
		}
	}
	return gates
}

// LastWords returns the prints that lead up to an exit: those in its branch or, if that has none, in the nearest one around it.
func (c *Code) LastWords(exit *Step) (prints []*Step) {
	for _, scope := range append(exit.In.Chain(), nil) {
		for _, step := range c.Before(exit) {
			if step.Kind == Print && scope.Holds(step.In) && leadsTo(step, exit) {
				prints = append(prints, step)
			}
		}
		if prints != nil {
			break
		}
	}
	return prints
}

// leadsTo reports whether later can run after step.
func leadsTo(step, later *Step) bool {
	for b := step.In; !b.Holds(later.In); b = b.Parent {
		isOtherArm := func(arm *Branch) bool { return arm.Parent == b.Parent && arm.Otherwise && arm.Test == b.Test }
		if b.exits || slices.ContainsFunc(later.In.Chain(), isOtherArm) {
			return false
		}
	}
	return true
}

// ExitAfter returns the first exit that can follow a step, or nil.
func (c *Code) ExitAfter(step *Step) *Step {
	for _, later := range c.Steps[step.index+1:] {
		if later.Kind == Exit && leadsTo(step, later) {
			return later
		}
	}
	return nil
}
