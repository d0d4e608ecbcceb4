package permission

import (
	"strings"

	"settings-ls/schema"
)

// NeedsExactRule names what keeps an allow pattern with a wildcard from
// approving the commands that it matches, such as "find -exec"; "" if nothing
// does (mistake/wildcard-needs-exact).
func (p *Pattern) NeedsExactRule() string {
	if p.Kind != Command || p.Form == Exact || p.Tool != "Bash" {
		return ""
	}
	// Only these are worth parsing: a file may have thousands of rules.
	program, _, _ := strings.Cut(string(p.glob), " ")
	if program != "find" && !strings.HasPrefix(program, "$") && !schema.ProgramNamed(program).ExactOnly {
		return ""
	}
	if line := read(p.glob.fill("x")); len(line.Commands) == 1 && !line.Broken {
		return danger(line.Commands[0])
	}
	return ""
}
