package schema

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"
)

// A Cmdlet is what Claude Code makes of a command of its PowerShell tool, as measured.
// Parameters and aliases are in lower case.
type Cmdlet struct {
	Name string `json:"-"`
	// Aliases are those that Claude Code knows, which are not all of PowerShell's.
	Aliases Words
	// ReadOnly is set if it runs without a rule. Accepted is set if it does so in acceptEdits mode.
	ReadOnly, Accepted bool
	// Access is "read" or "write" if its arguments are checked as paths: those without a
	// parameter, unless NamedPathsOnly is set, and the values of -Path, -LiteralPath and Paths.
	Access         string
	Paths          Words
	NamedPathsOnly bool
	// Switches take no value, and Values one that is no path. With one of Refused, it is not ReadOnly.
	Switches, Values, Refused Words
	// AnyParameters is set if they make no difference, and AnyOperands if a program's other arguments do not.
	AnyParameters, AnyOperands bool
	// Feeds are the cmdlets with an Access into which it may be piped.
	Feeds Words
	// Alone is set if it asks beside any other command, as it changes folder or unpacks files.
	Alone bool
	// Unapprovable is set if only a bare rule approves it. Wary is set if that may hang on its arguments.
	Unapprovable, Wary bool
	// AsksWith are the arguments that make it Unapprovable.
	AsksWith Words
	// RunsCode is set if auto mode sets aside a rule that leaves its arguments open.
	RunsCode bool
	// Counterparts are the Unix programs that do its job.
	Counterparts Words
}

//go:embed cmdlets.json
var cmdletsJSON string

var cmdlets = sync.OnceValue(func() map[string]*Cmdlet {
	byName := map[string]*Cmdlet{}
	for name, cmdlet := range *decode(cmdletsJSON, new(map[string]*Cmdlet)) {
		cmdlet.Name, byName[strings.ToLower(name)] = name, cmdlet
		for alias := range strings.FieldsSeq(string(cmdlet.Aliases)) {
			byName[alias] = cmdlet
		}
	}
	return byName
})

var unknownCmdlet = new(Cmdlet)

// CmdletNamed returns the facts on a command by its name or an alias, in any letter case. They are all unset for an unknown one.
func CmdletNamed(name string) *Cmdlet {
	if cmdlet := cmdlets()[strings.ToLower(name)]; cmdlet != nil {
		return cmdlet
	}
	return unknownCmdlet
}

// CmdletsLike returns the names of the cmdlets that do a Unix program's job, sorted. Callers must not change them.
func CmdletsLike(program string) []string { return cmdletsByProgram()[program] }

var cmdletsByProgram = sync.OnceValue(func() map[string][]string {
	byProgram := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(cmdlets())) {
		if cmdlet := cmdlets()[name]; strings.EqualFold(name, cmdlet.Name) { // no alias
			for program := range strings.FieldsSeq(string(cmdlet.Counterparts)) {
				byProgram[program] = append(byProgram[program], cmdlet.Name)
			}
		}
	}
	return byProgram
})
