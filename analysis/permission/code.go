package permission

import (
	"strings"

	"settings-ls/analysis/shell"
	"settings-ls/schema"
)

// A Code says how much code the commands of a pattern can run.
type Code uint8

// The amounts of code.
const (
	NoCode      Code = iota
	ProjectCode      // a script or task of the project
	AnyCode          // whatever the arguments say
)

// buildSubcommands make a builder run the project's own code.
const buildSubcommands schema.Words = "build exec generate install run test"

// RunsCode says how much code a rule for a shell lets Claude choose.
func (p *Pattern) RunsCode() Code {
	if p.Dead() || p.Kind != Command && p.Kind != WholeTool {
		return NoCode
	}
	if p.leavesCodeOpen() == Yes {
		return AnyCode
	}
	command := string(p.fixed())
	program, _, _ := strings.Cut(command, " ")
	name := shell.ProgramName(strings.TrimSuffix(program, "*"))
	switch builds := schema.ProgramNamed(name).Builder; {
	case builds && program == command && p.Form != Exact:
		return AnyCode
	case builds && strings.Contains(command, " ") && buildSubcommands.Has(strings.TrimRight(strings.Fields(command + " a")[1], "*")),
		builds && (name == "make" || name == "just" || name == "pytest"), schema.ProgramNamed(name).Interpreter && !strings.Contains(command, " --version"), strings.HasPrefix(program, "./"):
		return ProjectCode
	}
	return NoCode
}
