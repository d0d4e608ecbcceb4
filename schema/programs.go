package schema

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// A Program is what is known of a shell command, or of one with its subcommand.
type Program struct {
	// What Claude Code makes of it, as measured.

	// ReadOnly is set if it runs without a rule in some forms.
	ReadOnly *ReadOnlyForms
	// Files says which of its arguments are checked as paths.
	Files FileArguments
	// Launches is set if it runs its arguments as a command, which ask and deny rules see.
	Launches *Launch
	// ExactOnly is set if only a rule for the exact command approves it.
	ExactOnly bool
	// TakesScriptName is set if a wildcard may not lead its first argument out of a folder.
	TakesScriptName bool
	// Auto mode sets aside rules that leave open what an Interpreter is given, or what a
	// PackageManager is told to run. It looks past a program that PassesOn the rest of the line.
	Interpreter, PackageManager, PassesOn bool

	// What it does.

	// RunsCode is set if it runs what it is given, directly or after one of CodeAfter.
	RunsCode  bool
	CodeAfter Words
	// Wraps is set if it runs the rest of the line with its own input, output and exit status.
	Wraps bool
	// Starts is set if one of its arguments names the script that it runs.
	Starts *ScriptStart
	// Builder is set if it can run the project's code, or any that an argument holds.
	Builder bool
	// Risky is set if it does so much by its arguments that only an exact rule is suggested.
	Risky bool
	// Harmless is set if no argument makes it run code, overwrite, delete, send or publish. git log is not: it has --output.
	Harmless bool
	// Subcommands is set if its first operand is a subcommand, and never a file.
	Subcommands bool
	// UnixOnly is set if Windows lacks it outside Git Bash, and Builtin if only a POSIX shell has it.
	UnixOnly, Builtin bool
	// TaskFiles are the files that it reads without being told to.
	TaskFiles []string
	// Example holds usual operands, for a command whose flags people restrict and which takes them in any place.
	// Synonyms are groups of its flags that mean the same, separated by commas.
	Example, Synonyms string
}

// ReadOnlyForms says in which forms a program runs without a rule.
type ReadOnlyForms struct {
	SameAs string
	// AnyFlags is set if flags are not checked. Otherwise Flags take no value,
	// Numbers a number and Values anything; Refused are the long flags known to ask.
	AnyFlags                        bool
	Flags, Numbers, Values, Refused Words
	NoOperands                      bool
	// Globs is set if arguments may be unquoted globs.
	Globs bool
	// NoComputed is set if they may not hold the output of another command.
	NoComputed bool
}

// FileArguments says how to find the paths among a program's arguments.
type FileArguments struct {
	Access  string // "read" or "write"; "" if none is checked
	Default string // the path that it uses when given none
	Values  Words  // flags whose value is not a path
	Script  Words  // if set, the first operand is a script or pattern, unless one of these flags gives it
	Since   string // the first release that checks them, if the oldest does not
}

// A Launch says where the command starts among a launcher's arguments.
type Launch struct {
	Values   Words // flags that take a value
	Script   Words // flags whose value is the command
	Operands int   // words between the flags and the command
}

// A ScriptStart says where the script stands among a program's arguments.
type ScriptStart struct {
	TakesFile bool
	Inline    string // the letters of the options that give it code or a module instead
	Skipped   Words  // may come before what it runs
}

// Words are flags or names, separated by spaces.
type Words string

// Has reports whether word is one of them.
func (w Words) Has(word string) bool {
	words := string(w)
	for rest := words; word != ""; {
		before, after, found := strings.Cut(rest, word)
		if !found {
			break
		}
		at := len(words) - len(rest) + len(before)
		if (at == 0 || words[at-1] == ' ') && (after == "" || after[0] == ' ') {
			return !strings.Contains(word, " ")
		}
		rest = after
	}
	return false
}

//go:embed programs.json
var programsJSON string

var programs = sync.OnceValue(func() *table[Program] { return newTable[Program](programsJSON) })

var unknownProgram = new(Program)

// ProgramNamed returns the facts on a program, which are all unset for an unknown one.
func ProgramNamed(name string) *Program {
	if program := programs().lookup(name, decoded); program != nil {
		return program
	}
	return unknownProgram
}

// AnyProgram reports whether a program whose name starts this way passes a test.
func AnyProgram(start string, test func(*Program) bool) bool {
	return slices.ContainsFunc(programs().names, func(name string) bool { return strings.HasPrefix(name, start) && test(ProgramNamed(name)) })
}
