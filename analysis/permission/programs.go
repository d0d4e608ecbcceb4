package permission

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"sync"
)

// programTable is what Claude Code knows about programs, as measured.
type programTable struct {
	// SafeVariables may be set before a command that an allow rule matches.
	// LocaleVariables may too, if the value is a locale.
	SafeVariables, LocaleVariables []string
	// ExactOnly programs are approved only by a rule for the exact command.
	ExactOnly []string
	// ScriptRunners take the name of a script, which a wildcard may not lead out of its folder.
	ScriptRunners []string
	// Interpreters run arbitrary code, so auto mode sets aside rules that leave it open.
	// So do PackageManagers, after one of RunSubcommands. PassOn programs run the rest of the line.
	Interpreters, PackageManagers, RunSubcommands, PassOn []string
	// Builders run code that an argument names or holds, and the project's own after one of BuildSubcommands.
	Builders, BuildSubcommands []string
	// Risky commands do so much by their arguments that only an exact rule is suggested.
	Risky, WithSubcommands []string
	// Launchers run their arguments as a command, which ask and deny rules see.
	Launchers map[string]launcher
	// Files are the programs whose arguments are checked as paths.
	Files map[string]fileProgram
}

type launcher struct {
	Values   flagSet // flags that take a value
	Script   flagSet // flags whose value is the command
	Operands int     // words between the flags and the command
}

type fileProgram struct {
	Access  string  // "read" or "write"
	Default string  // the path that it uses when given none
	Values  flagSet // flags whose value is not a path
	Script  flagSet // if set, the first operand is a script or pattern, unless one of these flags gives it
}

// A flagSet is flags separated by spaces.
type flagSet string

func (s flagSet) has(flag string) bool {
	return slices.Contains(strings.Fields(string(s)), flag)
}

//go:embed programs.json
var programsJSON []byte

var programs = sync.OnceValue(func() *programTable { return mustDecode[programTable](programsJSON) })

func mustDecode[T any](data []byte) *T {
	table := new(T)
	if err := json.Unmarshal(data, table); err != nil {
		panic("permission: embedded table: " + err.Error())
	}
	return table
}
