package schema

import (
	_ "embed"
	"sync"
)

// A Variable is an environment variable that Claude Code reads, sets or guards.
type Variable struct {
	Name string
	// Description is set for the variables that people commonly use.
	Description string
	Kind        VariableKind
	// Values lists what the variable accepts, in any letter case, if that is a fixed set.
	Values []string
	Reach  VariableReach
	// ProjectMayDisable lets project and local files set it after all, but only to 0 or none.
	ProjectMayDisable bool
	// ProjectMinimum is the number below which project and local files are ignored.
	ProjectMinimum float64
	// Provided marks a variable that Claude Code itself sets for hooks.
	Provided bool
	// Removed marks a variable that no longer does anything.
	Removed bool
	// Successor replaces a deprecated variable that still works.
	Successor string
	// Safer is set for the few variables whose changes can be shown harmless.
	Safer Safer
}

// A VariableKind says how a variable's value is read; it is empty for free text.
type VariableKind string

// The kinds of variable.
const (
	SwitchVariable   VariableKind = "switch"   // on for 1, true, yes and on
	PresenceVariable VariableKind = "presence" // on for anything but "", even 0
	NumberVariable   VariableKind = "number"
	TimeoutVariable  VariableKind = "timeout" // milliseconds, for something that takes seconds
)

// A VariableReach says which files' env can set a variable.
type VariableReach string

// The reaches of a variable.
const (
	FromAnyFile        VariableReach = ""
	FromOutsideProject VariableReach = "outside-project" // user, --settings and managed files
	FromNoFile         VariableReach = "none"
)

//go:embed variables.json
var variablesJSON string

var variableTable = sync.OnceValue(func() *table[Variable] { return newTable[Variable](variablesJSON) })

// VariableNames returns the names of all variables, sorted. Callers must not change them.
func VariableNames() []string { return variableTable().names }

// LookupVariable returns the variable with exactly this name, or nil.
func LookupVariable(name string) *Variable {
	return variableTable().lookup(name, func(name, text string) *Variable { return decode(text, &Variable{Name: name}) })
}
