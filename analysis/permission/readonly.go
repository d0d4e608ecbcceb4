package permission

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"settings-ls/analysis/shell"
)

// A readOnlyProgram says in which forms a program runs without a rule.
type readOnlyProgram struct {
	SameAs string
	// AnyFlags is set if flags are not checked. Otherwise Flags take no value,
	// Numbers a number and Values anything; Refused are the long flags known to ask.
	AnyFlags                        bool
	Flags, Numbers, Values, Refused flagSet
	NoOperands                      bool
	// Globs is set if arguments may be unquoted globs.
	Globs bool
}

//go:embed readonly.json
var readOnlyJSON []byte

var readOnlyPrograms = sync.OnceValue(func() map[string]readOnlyProgram {
	return *mustDecode[map[string]readOnlyProgram](readOnlyJSON)
})

// readsOnly reports whether Claude Code counts the command as read-only.
func (j *judge) readsOnly(command *shell.Command) bool {
	words := command.Words[command.Assignments:]
	all := values(words)
	for len(words) > 0 && slices.Contains([]string{"timeout", "command", "builtin", "noglob"}, words[0].Value) {
		n := wrapperLength(all[len(all)-len(words):])
		if n <= 0 {
			return false
		}
		words = words[n:]
	}
	all = all[len(all)-len(words):]
	for n := min(len(all), 3); n > 0; n-- {
		name := strings.Join(all[:n], " ")
		program, ok := readOnlyPrograms()[name]
		if !ok || strings.Contains(all[0], " ") {
			continue
		}
		if program.SameAs != "" {
			program = readOnlyPrograms()[program.SameAs]
		}
		args := all[n:]
		if slices.ContainsFunc(words[n:], func(word shell.Word) bool { return word.Glob && !program.Globs }) {
			return false
		}
		operands, ok := args, true
		if !program.AnyFlags {
			operands, ok = j.checkFlags(name, program, args)
		}
		return ok && (!program.NoOperands || len(operands) == 0) && j.formReadsOnly(name, args, operands)
	}
	return false
}

// checkFlags reports whether every flag is a harmless one, and returns the other arguments.
func (j *judge) checkFlags(name string, program readOnlyProgram, args []string) (operands []string, ok bool) {
	if slices.ContainsFunc(args, mayExpand) {
		return nil, false
	}
	for i := 0; i < len(args); i++ {
		flag, value, attached := strings.Cut(args[i], "=")
		switch {
		case args[i] == "--":
			return append(operands, args[i+1:]...), true
		case len(flag) < 2 || flag[0] != '-':
			operands = append(operands, args[i])
		case program.Flags.has(flag):
			if attached {
				return nil, false
			}
		case program.Numbers.has(flag) || program.Values.has(flag):
			if !attached {
				if i++; i == len(args) {
					return nil, false
				}
				value = args[i]
			}
			if strings.HasPrefix(value, "-") && flag != "--sort" || program.Numbers.has(flag) && !onlyOf(value, digits) {
				return nil, false
			}
		case flag[1] == '-':
			if program.Refused.has(flag) || !j.perhaps(UnmeasuredOption, name+" "+flag) {
				return nil, false
			}
		case strings.HasPrefix(name, "git ") && onlyOf(flag[1:], digits):
		case (strings.HasSuffix(name, "grep") && name != "git grep" || name == "rg") && program.Numbers.has(flag[:2]) && onlyOf(flag[2:], digits):
		case attached || strings.ContainsFunc(flag[1:], func(c rune) bool { return !program.Flags.has("-" + string(c)) }):
			return nil, false
		}
	}
	return operands, true
}

// mayExpand reports whether an argument, though quoted, looks like something that a shell would expand.
func mayExpand(arg string) bool {
	return strings.ContainsAny(arg, "$\n") || strings.Contains(arg, "{") && (strings.Contains(arg, ",") || strings.Contains(arg, ".."))
}

// formReadsOnly holds the conditions that particular programs add.
func (j *judge) formReadsOnly(name string, args, operands []string) bool {
	some := slices.ContainsFunc[[]string]
	hasFlag := func(flags flagSet) bool {
		return some(args, func(arg string) bool { flag, _, _ := strings.Cut(arg, "="); return flags.has(flag) })
	}
	switch name {
	case "cd":
		return len(args) < 2
	case "date":
		return !some(operands, func(arg string) bool { return !strings.HasPrefix(arg, "+") })
	case "docker ps", "docker images":
		return !hasFlag("-H -c --host --context --config --url --connection")
	case "git branch", "git tag":
		return len(operands) == 0 || hasFlag("-l --list") || len(operands) == 1 && hasFlag("--merged --no-merged")
	case "git reflog":
		return len(operands) == 0 || operands[0] == "show"
	case "git log", "git show":
		return !some(args, func(arg string) bool { return strings.Contains(arg, "%G") })
	case "history", "ss":
		return len(operands) == 0 || len(operands) == 1 && onlyOf(operands[0], digits)
	case "ifconfig":
		return len(operands) == 0 || len(operands) == 1 && !onlyOf(operands[0], digits)
	case "jq":
		return len(args) > 0 && !some(args, func(arg string) bool { return strings.Contains(arg, "env") || strings.Contains(arg, "$ENV") })
	case "man":
		return !some(operands, func(arg string) bool { return strings.Contains(arg, "/") })
	case "printf":
		return len(args) == 0 || args[0] == "--" || !strings.HasPrefix(args[0], "-") &&
			(len(args) < 2 || !strings.Contains(strings.ReplaceAll(args[0], "%s", ""), "%") || j.perhaps(UnmeasuredFormat))
	case "ps":
		return !some(operands, func(arg string) bool { return strings.Contains(arg, "e") })
	case "sed":
		return sedReadsOnly(args)
	case "test":
		return !hasFlag("! -a -o -v -R") && !some(args, func(arg string) bool { return strings.HasPrefix(arg, "--") })
	case "tput":
		return !hasFlag("init reset clear")
	case "uniq":
		return !some(args, func(arg string) bool {
			return !strings.HasPrefix(arg, "-") && (args[0] == arg || !onlyOf(arg, digits)) || arg != "" && arg[0] == '-' && strings.ContainsAny(arg, digits)
		})
	case "xargs":
		n, _ := launch(append([]string{name}, args...))
		return len(args) == 0 || n > 0 && flagSet("echo printf grep head tail wc").has(args[n-1]) &&
			!some(args[:n-1], func(arg string) bool { return strings.HasPrefix(arg, "-") && len(arg) > 2 })
	}
	return true
}

// splitSed separates sed's flags, script and files.
func splitSed(args []string) (flags []string, script string, files []string) {
	for _, arg := range args {
		if strings.HasPrefix(arg, "-") {
			flags = append(flags, arg)
		} else {
			files = append(files, arg)
		}
	}
	if len(files) == 0 {
		return flags, "", nil
	}
	return flags, files[0], files[1:]
}

// onlyFlags reports whether each flag, or each letter of a group, is allowed.
func onlyFlags(flags []string, allowed flagSet) bool {
	return !slices.ContainsFunc(flags, func(flag string) bool {
		return !allowed.has(flag) && strings.ContainsFunc(flag[1:], func(c rune) bool { return !allowed.has("-" + string(c)) })
	})
}

// sedReadsOnly recognises printing lines by number, and one substitution on standard input.
func sedReadsOnly(args []string) bool {
	flags, script, files := splitSed(args)
	if isSubstitution(script) {
		return len(files) == 0 && !mayExpand(script) && !strings.Contains(script, "{") && onlyFlags(flags, "-E -r --regexp-extended --posix")
	}
	for command := range strings.SplitSeq(script, ";") {
		if lines, ok := strings.CutSuffix(strings.TrimSpace(command), "p"); !ok || lines != "" && !onlyOf(lines, ","+digits) {
			return false
		}
	}
	quiet := slices.ContainsFunc(flags, func(flag string) bool {
		return flag == "--quiet" || flag == "--silent" || onlyOf(flag[1:], "nErz") && strings.Contains(flag, "n")
	})
	return quiet && onlyFlags(flags, "-n -E -r -z --quiet --silent --regexp-extended --posix")
}

// isSubstitution recognises s/a/b/ with flags that neither write nor run anything.
func isSubstitution(script string) bool {
	pieces := strings.Split(script, "/")
	return len(pieces) == 4 && pieces[0] == "s" && strings.Trim(pieces[3], "gpimIM"+digits) == ""
}
