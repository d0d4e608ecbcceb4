package permission

import (
	"path"
	"slices"
	"strings"

	"settings-ls/analysis/lazy"
	"settings-ls/analysis/shell"
	"settings-ls/schema"
)

func values(words []shell.Word) []string {
	args := make([]string, len(words))
	for i, word := range words {
		args[i] = word.Value
	}
	return args
}

func onlyOf(text, allowed string) bool { return text != "" && strings.Trim(text, allowed) == "" }

const digits = "0123456789"

// isSafeAssignment reports whether an allow rule matches past this assignment.
func isSafeAssignment(raw string) bool {
	_, value, _ := strings.Cut(raw, "=")
	return value != "" && !strings.ContainsFunc(value, func(c rune) bool { return !isNameChar(c) && !strings.ContainsRune("./:", c) }) && isSafeVariable(raw)
}

// isSafeVariable reports whether the assignment cannot change which code runs.
func isSafeVariable(assignment string) bool {
	name, value, _ := strings.Cut(assignment, "=")
	if localeVariables.Has(name) {
		return value == "C" || value == "POSIX" || strings.HasSuffix(strings.ReplaceAll(strings.ToLower(value), "-", ""), ".utf8")
	}
	return safeVariables.Has(name)
}

// wrapperLength returns how many words at the start of args are a wrapper that
// every rule sees through: 0 if there is none, and -1 if its options are not understood.
func wrapperLength(args []string) int {
	if len(args) == 0 {
		return 0
	}
	return namedWrapperLength(args[0], args)
}

func namedWrapperLength(name string, args []string) int {
	if len(args) < 2 {
		return 0
	}
	n := 1
	switch name {
	case "builtin", "noglob", "nohup", "time":
	case "command":
		if args[1] == "-p" || args[1] == "--" {
			n++
		} else if strings.HasPrefix(args[1], "-") {
			return 0
		}
	case "nice":
		if args[1] == "-n" && len(args) > 2 && onlyOf(args[2], "-"+digits) {
			n += 2
		} else if strings.HasPrefix(args[1], "-") && onlyOf(args[1][1:], digits) {
			n++
		}
	case "stdbuf":
		for n < len(args) && len(args[n]) > 2 && slices.Contains([]string{"-i", "-o", "-e"}, args[n][:2]) {
			n++
		}
		if n == 1 || n < len(args) && strings.HasPrefix(args[n], "-") {
			return 0
		}
	case "timeout":
		if n = timeoutLength(args); n < 0 {
			return n
		}
	default:
		return 0
	}
	switch {
	case n >= len(args):
		return 0
	case strings.HasPrefix(args[n], "-"):
		return -1
	}
	return n
}

func timeoutLength(args []string) int {
	for n := 1; n < len(args); n++ {
		switch flag, _, attached := strings.Cut(args[n], "="); flag {
		case "-v", "--verbose", "--foreground", "--preserve-status":
		case "-k", "-s", "--kill-after", "--signal":
			if !attached {
				n++
			}
		default:
			if !onlyOf(strings.TrimRight(args[n], "smhd"), "."+digits) {
				return -1
			}
			return n + 1
		}
	}
	return -1
}

// pastWrappers returns the position of the first word from start on that is not part of a wrapper.
func pastWrappers(args []string, start int) int {
	for n := wrapperLength(args[start:]); n > 0; n = wrapperLength(args[start:]) {
		start += n
	}
	return start
}

// allowStart returns the position of the word from which allow rules match.
func allowStart(command *shell.Command) int {
	start := 0
	for start < command.Assignments && isSafeAssignment(command.Words[start].Raw) {
		start++
	}
	if start < command.Assignments {
		return start
	}
	return pastWrappers(values(command.Words), start)
}

// launch returns how many words at the start of args only launch the rest, as
// far as ask and deny rules are concerned, or the command that one flag holds.
func launch(args []string) (n int, script string) {
	name := programOf(args[0])
	if variable, _, ok := strings.Cut(args[0], "="); ok && !strings.ContainsAny(variable, "/ ") {
		return 1, ""
	}
	if n := namedWrapperLength(name, args); n > 0 {
		return n, ""
	}
	if args[0] == "time" && len(args) > 1 && args[1] == "-p" {
		return 2, ""
	}
	known := schema.ProgramNamed(name).Launches
	if known == nil {
		return 0, ""
	}
	spec := *known
	for n = 1; n < len(args); n++ {
		switch {
		case spec.Script.Has(args[n]) && n+1 < len(args):
			return 0, args[n+1]
		case spec.Values.Has(args[n]):
			n++
		case strings.HasPrefix(args[n], "-"), name == "env" && strings.Contains(args[n], "="):
		case spec.Operands > 0:
			spec.Operands--
		default:
			return n, ""
		}
	}
	return 0, ""
}

// operative returns the words of the program that the command ends up running,
// as Claude Code sees them when it checks paths and dangerous programs.
func operative(command *shell.Command) []shell.Word {
	args := values(command.Words)
	start := pastWrappers(args, command.Assignments)
	for start < len(args) && args[start] == "env" {
		n, _ := launch(args[start:])
		if n == 0 {
			break
		}
		start = pastWrappers(args, start+n)
	}
	return command.Words[start:]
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

// These variables may be set before a command that an allow rule matches; the second kind only to a locale.
const (
	safeVariables schema.Words = "ANTHROPIC_API_KEY BLOCKSIZE BLOCK_SIZE CGO_ENABLED CHARSET CI CLICOLOR CLICOLOR_FORCE COLORTERM COLUMNS DEBIAN_FRONTEND " +
		"FORCE_COLOR GCC_COLORS GIT_TERMINAL_PROMPT GO111MODULE GOARCH GOEXPERIMENT GOOS GREP_COLOR GREP_COLORS LANGUAGE LC_TIME LINES " +
		"LSCOLORS LS_COLORS NODE_ENV NO_COLOR PYTEST_DEBUG PYTEST_DISABLE_PLUGIN_AUTOLOAD PYTHONDONTWRITEBYTECODE PYTHONUNBUFFERED " +
		"RUST_BACKTRACE RUST_LOG TERM TIME_STYLE TZ"
	localeVariables schema.Words = "LANG LC_ALL LC_CTYPE"
)
