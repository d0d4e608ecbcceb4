package permission

import (
	"slices"
	"strings"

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

// These variables may be set before a command that an allow rule matches; the second kind only to a locale.
const (
	safeVariables schema.Words = "ANTHROPIC_API_KEY BLOCKSIZE BLOCK_SIZE CGO_ENABLED CHARSET CI CLICOLOR CLICOLOR_FORCE COLORTERM COLUMNS DEBIAN_FRONTEND " +
		"FORCE_COLOR GCC_COLORS GIT_TERMINAL_PROMPT GO111MODULE GOARCH GOEXPERIMENT GOOS GREP_COLOR GREP_COLORS LANGUAGE LC_TIME LINES " +
		"LSCOLORS LS_COLORS NODE_ENV NO_COLOR PYTEST_DEBUG PYTEST_DISABLE_PLUGIN_AUTOLOAD PYTHONDONTWRITEBYTECODE PYTHONUNBUFFERED " +
		"RUST_BACKTRACE RUST_LOG TERM TIME_STYLE TZ"
	localeVariables schema.Words = "LANG LC_ALL LC_CTYPE"
)
