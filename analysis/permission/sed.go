package permission

import (
	"slices"
	"strings"

	"settings-ls/analysis/lazy"
	"settings-ls/schema"
)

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
func onlyFlags(flags []string, allowed schema.Words) bool {
	return !slices.ContainsFunc(flags, func(flag string) bool {
		return !allowed.Has(flag) && strings.ContainsFunc(flag[1:], func(c rune) bool { return !allowed.Has("-" + string(c)) })
	})
}

// sedReadsOnly recognises printing lines by number, and one substitution on standard input.
func sedReadsOnly(args []string) bool {
	flags, script, files := splitSed(args)
	if isSubstitution(script) {
		return len(files) == 0 && !mayExpand(script) && onlyFlags(flags, "-E -r --regexp-extended --posix")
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

// sedEditsSimply recognises the one substitution that acceptEdits mode approves.
func sedEditsSimply(args []string) bool {
	flags, script, files := splitSed(args)
	// BSD's sed would take the script for a suffix, and the first file for the script.
	if at := slices.Index(args, script); at > 0 && strings.HasSuffix(args[at-1], "i") && len(files) > 0 && couldBeSedCommand(files[0]) {
		return false
	}
	return isSubstitution(script) && onlyFlags(flags, "-i --in-place -E -r --regexp-extended --posix")
}

// Claude Code asks wherever text might hold a sed command that writes or runs something (syntax/sed).
var (
	sedWriteOrRun = lazy.Compile(`^(/[^/]*/|\d+)?[wWe]|^[ax]$|^y\.`)
	sedSuspect    = lazy.Compile(`[^ -~\t]|[{};]|[^s]#|[/\d$]!|\d~\d|,\s*[+-]|\\[|%@]|s\\|\s[wWeE]|y[^\\].*[wWeE]|y[wWeE]|[wWeE].*y[^\\]`)
)

func couldBeSedCommand(file string) bool {
	return sedWriteOrRun.In(file) || sedSuspect.In(file) || strings.ContainsAny(substitutionFlags(file), "wWeE")
}

// substitutionFlags returns what follows the first s command that text could hold, with any delimiter: index.ts in packages/core/src/index.ts.
func substitutionFlags(text string) string {
	for i := range len(text) - 1 {
		if text[i] != 's' {
			continue
		}
		if pieces := strings.SplitN(text[i+2:], text[i+1:i+2], 3); len(pieces) == 3 {
			return pieces[2]
		}
	}
	return ""
}

// isSubstitution recognises s/a/b/ with flags that neither write nor run anything.
func isSubstitution(script string) bool {
	pieces := strings.Split(script, "/")
	return len(pieces) == 4 && pieces[0] == "s" && strings.Trim(pieces[3], "gpimIM"+digits) == "" && !sedSuspect.In(script)
}
