package settings

import (
	"settings-ls/analysis/jsonc"
	"settings-ls/schema"
	"settings-ls/schema/constraint"
)

// A Fault is one value that Claude Code does not accept, with its true consequence.
// Syntax faults are in the document's Tree, and malformed rules in its Rules.
type Fault struct {
	Problem Problem
	// Node is the value at fault; for MissingField, the object that lacks it.
	Node *jsonc.Node
	// Key says what Node should have been. It is nil for NotAnObject and StrayHook.
	Key *schema.Key
	// Fields are the members that MissingField and NotExactlyOne are about.
	Fields []string

	Cost schema.Cost
	// Lost is what is skipped or replaced: Node, or a value around it.
	Lost *jsonc.Node
	// Becomes is the value used instead of Lost, when the cost is CostCoerced.
	Becomes *Value
	// Withheld are the grants that the file loses along with a restriction.
	Withheld []*jsonc.Node
}

// A Problem is what is wrong with a value.
type Problem uint8

// The problems. The first five are those of constraint.Violation.
const (
	WrongType  = Problem(constraint.WrongType)
	NotInEnum  = Problem(constraint.NotInEnum)
	OutOfRange = Problem(constraint.OutOfRange)
	Empty      = Problem(constraint.Empty)
	Malformed  = Problem(constraint.Malformed)

	MissingField  = Malformed + iota // an object lacks required members
	NotExactlyOne                    // an object has none or several of the members that exclude each other
	NameMismatch                     // an inline marketplace's name is not that of its entry
	OfficialName                     // an inline marketplace has the name of one of Anthropic's
	Repeated                         // a variable fills two slots of awsPairs
	NotAnObject                      // the file holds a list or a scalar
	UnknownEvent                     // a member of "hooks" is not an event
	StrayHook                        // what may be a guard hook is where no hook is read
)

// Fatal reports whether the fault costs the whole file, or the start.
func (f *Fault) Fatal() bool { return f.Cost == schema.CostFile || f.Cost == schema.CostStart }
