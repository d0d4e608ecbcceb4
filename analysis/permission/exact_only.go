package permission

import (
	"path"
	"slices"
	"strings"

	"settings-ls/analysis/lazy"
	"settings-ls/analysis/shell"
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

// danger says why only an exact rule can approve the command; "" if a wildcard can.
func danger(command *shell.Command) string {
	words := operative(command)
	if len(words) == 0 {
		return ""
	}
	all := values(command.Words[:len(command.Words)-len(words)+min(2, len(words))])
	if at := slices.Index(all, "env"); at >= 0 && at+1 < len(all) && (all[at+1] == "-S" || all[at+1] == "-C") {
		return "env " + all[at+1]
	}
	args := values(words)
	if wrapperLength(args) < 0 {
		return args[0] + " with these options"
	}
	if args[0] == "cd" && slices.ContainsFunc(all, func(arg string) bool { return arg == "nice" || arg == "timeout" }) {
		return "cd behind a wrapper"
	}
	if args[0] == "xargs" && len(args) > 1 {
		words, args = words[1:], args[1:]
	}
	name := path.Base(args[0])
	if words[0].Expands && !strings.HasPrefix(args[0], "$HOME") {
		return "a variable as the program"
	}
	if schema.ProgramNamed(name).ExactOnly && (len(args) > 1 || !slices.Contains([]string{"watch", "script"}, name)) {
		return name
	}
	if (name == "test" || name == "[" || name == "[[") && isOddTest(name, command.Text(0)) {
		return "this kind of test"
	}
	for i, word := range words[1:] {
		switch arg := word.Value; {
		case (name == "find" || name == "awk") && word.Glob:
			return name + " with an unquoted glob"
		case (name == "awk" || name == "printf" || name == "find" && strings.HasPrefix(word.Shape, shell.Computed)) && word.Computed():
			return name + " with a computed argument"
		case name == "find" && findActions.Has(arg) && !findTests.Has(args[i]):
			return "find " + arg
		case name == "jq" && jqRunsCode.In(arg), name == "awk" && awkRunsCode.In(arg):
			return name + " with what could run or load other code"
		}
	}
	return ""
}

const (
	findActions schema.Words = "-delete -exec -execdir -ok -okdir -fls -fprint -fprint0 -fprintf"
	findTests   schema.Words = "-name -iname -path -ipath -regex -iregex -printf"
)

var (
	jqRunsCode  = lazy.Compile(`^(-[A-Za-z]*[fL]|--from-file|--rawfile|--slurpfile)$|\bsystem\s*\(|\b(include|import)\b`)
	awkRunsCode = lazy.Compile(`^-f|\bsystem\s*\(|(^|[^|])\|&?\s*("|getline)|@(load|include)`)
	comparison  = lazy.Compile(`(\S+) -(?:eq|ne|lt|le|gt|ge) (\S+)`)
	joinedTests = lazy.Compile(` -[ao] [-!]| \\\( `)
)

// isOddTest reports whether a test compares what are not numbers, or is one that Claude Code's parser stumbles over.
func isOddTest(name, text string) bool {
	return name == "[" && joinedTests.In(text) || slices.ContainsFunc(comparison().FindAllStringSubmatch(text, -1), func(operands []string) bool {
		return !onlyOf(operands[1]+operands[2], `"'-`+digits)
	})
}
