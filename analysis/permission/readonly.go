package permission

import (
	"slices"
	"strings"

	"settings-ls/analysis/lazy"
	"settings-ls/analysis/shell"
	"settings-ls/schema"
)

// readsOnly reports whether Claude Code counts the command, with those inside it, as read-only.
func (j *judge) readsOnly(command *shell.Command) bool {
	return j.itselfReadsOnly(command) && !slices.ContainsFunc(command.Inner, func(inner *shell.Command) bool { return !j.itselfReadsOnly(inner) })
}

func (j *judge) itselfReadsOnly(command *shell.Command) bool {
	words := unprefixed(command)
	all := values(words)
	if hasSpecialParameter(command) || j.namesShare(command.Text(0)) {
		return false
	}
	for n := min(len(all), 3); n > 0; n-- {
		name := strings.Join(all[:n], " ")
		program := schema.ProgramNamed(name).ReadOnly
		if program == nil || strings.Contains(all[0], " ") {
			continue
		}
		if program.SameAs != "" {
			program = schema.ProgramNamed(program.SameAs).ReadOnly
		}
		args := all[n:]
		if slices.ContainsFunc(words[n:], func(word shell.Word) bool {
			return word.Glob && !program.Globs || word.Computed() && program.NoComputed
		}) {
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

// unprefixed returns the command's words past the variables and wrappers that
// approvals without a rule see through; nil if another variable is set.
func unprefixed(command *shell.Command) []shell.Word {
	all, start := values(command.Words), command.Assignments
	if slices.ContainsFunc(all[:start], func(assignment string) bool { return !isSafeVariable(assignment) }) {
		return nil
	}
	for start < len(all) && schema.Words("timeout command builtin noglob").Has(all[start]) {
		n := wrapperLength(all[start:])
		if n <= 0 {
			return nil
		}
		start += n
	}
	return command.Words[start:]
}

var (
	specialParameter = lazy.Compile(`\$[?$#-]`)
	namedVariable    = lazy.Compile(`\$[A-Za-z_]`)
	jqSuspect        = lazy.Compile(`\benv\b|\$ENV\b|\x60`)
	printfText       = lazy.Compile(`^([^%]|%%|%[-\d.]*s)*$`)
	printfNumbers    = lazy.Compile(`^([^%]|%%|%[-\d.]*[defgiosuxX])*$`)
)

// hasSpecialParameter reports whether the command uses $? or its like. A named variable
// or a line break hides that, as Claude Code then judges the words and not the text (syntax/substitutions).
func hasSpecialParameter(command *shell.Command) bool {
	return slices.ContainsFunc(command.Words, func(word shell.Word) bool { return word.Expands && specialParameter.In(word.Raw) }) &&
		!namedVariable.In(command.Text(0)) && !strings.Contains(command.Text(0), "\n")
}

// checkFlags reports whether every flag is a harmless one, and returns the other arguments.
func (j *judge) checkFlags(name string, program *schema.ReadOnlyForms, args []string) (operands []string, ok bool) {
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
		case program.Flags.Has(flag):
			if attached {
				return nil, false
			}
		case program.Numbers.Has(flag) || program.Values.Has(flag):
			if !attached {
				if i++; i == len(args) {
					return nil, false
				}
				value = args[i]
			}
			if flag == "--format" && (name == "git tag" || name == "git for-each-ref") && !strings.Contains(value, "%") {
				return nil, false
			}
			if strings.HasPrefix(value, "-") && (flag != "--sort" || !attached || !strings.HasPrefix(name, "git ")) || program.Numbers.Has(flag) && !onlyOf(value, digits) {
				return nil, false
			}
		case flag[1] == '-':
			if program.Refused.Has(flag) || !j.perhaps(UnmeasuredOption, name+" "+flag) {
				return nil, false
			}
		case strings.HasPrefix(name, "git ") && onlyOf(flag[1:], digits):
		case (strings.HasSuffix(name, "grep") && name != "git grep" || name == "rg") && program.Numbers.Has(flag[:2]) && onlyOf(flag[2:], digits):
		case attached || strings.ContainsFunc(flag[1:], func(c rune) bool { return !program.Flags.Has("-" + string(c)) }):
			return nil, false
		}
	}
	return operands, true
}

// mayExpand reports whether an argument, though quoted, looks like something that a shell would expand.
func mayExpand(arg string) bool {
	return strings.ContainsAny(arg, "$`\n") || strings.Contains(arg, "{") && (strings.Contains(arg, ",") || strings.Contains(arg, ".."))
}

// formReadsOnly holds the conditions that particular programs add.
func (j *judge) formReadsOnly(name string, args, operands []string) bool {
	some := slices.ContainsFunc[[]string]
	hasFlag := func(flags schema.Words) bool {
		return some(args, func(arg string) bool { flag, _, _ := strings.Cut(arg, "="); return flags.Has(flag) })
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
	case "git remote show":
		return hasFlag("-n") && len(operands) == 1
	case "git reflog":
		return len(operands) == 0 || operands[0] == "show"
	case "git log", "git show", "git for-each-ref":
		return !some(args, func(arg string) bool { return strings.Contains(arg, "%G") || strings.Contains(arg, "%(signature") })
	case "ss":
		return !some(operands, func(arg string) bool { return strings.Contains(arg, ".") })
	case "history":
		return len(operands) == 0 || len(operands) == 1 && onlyOf(operands[0], digits)
	case "ifconfig":
		return len(operands) == 0 || len(operands) == 1 && !onlyOf(operands[0], digits)
	case "jq":
		return some(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") }) && !some(args, jqSuspect.In)
	case "man":
		return !some(operands, func(arg string) bool { return strings.Contains(arg, "/") })
	case "printf":
		return len(args) == 0 || args[0] == "--" || !strings.HasPrefix(args[0], "-") &&
			(len(args) < 2 || printfText.In(args[0]) || printfNumbers.In(args[0]) && onlyOf(strings.Join(args[1:], ""), "."+digits))
	case "ps":
		return !some(operands, func(arg string) bool { return strings.Contains(arg, "e") })
	case "sed":
		return sedReadsOnly(args)
	case "test":
		return !hasFlag("-a -o -v -R") && !some(args, func(arg string) bool { return strings.HasPrefix(arg, "--") })
	case "[", "[[":
		return !some(args, namedVariable.In)
	case "tput":
		return !hasFlag("init reset clear")
	case "uniq":
		return !some(args, func(arg string) bool {
			return !strings.HasPrefix(arg, "-") && (args[0] == arg || !onlyOf(arg, digits)) || arg != "" && arg[0] == '-' && strings.ContainsAny(arg, digits)
		})
	case "xargs":
		if j.onWindows() {
			return false // windows/bash/default
		}
		n, _ := launch(append([]string{name}, args...))
		if n == 0 {
			return len(args) == 0 || len(args) == 2 && args[0] == "-n"
		}
		own := args[:n-1]
		replaces := slices.Index(own, "-I")
		_, ok := j.checkFlags(name, schema.ProgramNamed(name).ReadOnly, own)
		return ok && (replaces < 0 || own[replaces+1] == "{}") && !some(args, mayExpand) && schema.Words("echo printf grep head tail wc").Has(args[n-1])
	}
	return true
}
