package script

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"settings-ls/analysis/shell"
)

// simple walks a simple command, and returns what is known of its output.
func (w *shellWalker) simple(stmt *syntax.Stmt, call *syntax.CallExpr) value {
	w.assignments(call.Assigns)
	words := shell.Unwrapped(call.Args, (*syntax.Word).Lit)
	if len(words) == 0 {
		return unknown
	}
	args := make([]value, len(words))
	for i, word := range words {
		args[i] = w.word(word)
	}
	program, whole := path.Base(args[0].text), w.excerpt(call)
	args, words = args[1:], words[1:]
	isOption := func(arg value) bool { return strings.HasPrefix(arg.text, "-") && !strings.Contains(arg.text, " ") }
	operands := slices.DeleteFunc(slices.Clone(args), isOption)
	first := append(slices.Clip(operands), value{})[0]
	decides := w.last || w.errexit && !w.tested
	if body := w.functions[program]; body != nil {
		w.arguments, w.last = args, false
		w.call(program, decides, func() { w.statement(body) })
		return unknown
	}
	output := unknown
	switch program {
	case "exit", "return", "false":
		step := Step{Excerpt: whole, Swallowed: w.hidden}
		if program == "return" {
			step.Kind = Return
		}
		if program == "false" {
			first.text = "1"
		}
		if !w.subshell && (program != "false" || decides) {
			w.exit(step, first)
		}
		return unknown
	case "echo", "printf":
		if output = formatted(program, operands); len(operands) > 0 {
			whole = w.excerpt(words[slices.IndexFunc(args, func(arg value) bool { return !isOption(arg) })])
		}
		if len(args) > 1 && args[0].text == "-v" {
			w.assign(args[1].text, unknown)
			return unknown
		}
	case "cat", "tee":
		if len(operands) == 0 || first.text == "/dev/stdin" || program == "tee" {
			output, whole = w.input(), w.excerpt(stmt)
		}
	case "jq":
		output = w.jq(words, args)
	case "read":
		for _, name := range operands {
			w.assign(name.text, value{text: hole})
		}
		if len(operands) > 0 && (len(operands) == 1 || first.text == "") {
			w.assign(operands[len(operands)-1].text, w.input())
		}
		w.input()
		return unknown
	case "set":
		w.errexit = slices.ContainsFunc(args, func(arg value) bool { return isOption(arg) && strings.Contains(arg.text, "e") }) || w.errexit && first.text != "+e"
		return unknown
	case "shift":
		w.arguments = nil
		return unknown
	case "cd", "pushd":
		w.moved = !ContainsAny(whole.Text, "PROJECT", "ROOT", "toplevel", "dirname")
		return unknown
	case "[", "test", ":", "true", "mkdir", "touch", "cp", "mv", "rm", "ln", "chmod", "sleep", "logger":
		return unknown
	default:
		w.other(call, program, words, args)
		return unknown
	}
	if w.stdout != 0 {
		w.print(whole, output, w.stdout == 2)
	}
	return output
}

// formatted returns what echo or printf prints.
func formatted(program string, operands []value) value {
	gaps := slices.Repeat([]string{" "}, len(operands)) // what follows each operand
	var out strings.Builder
	if program == "printf" && len(operands) > 0 {
		format := strings.TrimSuffix(operands[0].text, `\n`)
		if operands = operands[1:]; format == "%s" && len(operands) == 1 {
			return operands[0]
		}
		gaps = strings.SplitN(format, "%s", len(operands)+1)
		out.WriteString(gaps[0])
		gaps = gaps[1:]
	} else if len(operands) == 1 {
		return operands[0]
	}
	for i, gap := range gaps {
		out.WriteString(operands[i].text + gap)
	}
	return value{text: out.String()}
}

// other walks the call of a program whose output is not known.
func (w *shellWalker) other(call *syntax.CallExpr, program string, words []*syntax.Word, args []value) {
	whole := w.excerpt(call)
	if len(words) > 0 {
		if inner := w.outline.Nested[w.excerpt(words[min(1, len(words)-1)]).Start+1]; inner != nil {
			w.base = w.excerpt(words[min(1, len(words)-1)]).Start + 1
			w.list(inner.Stmts)
			return
		}
	}
	if python := strings.HasPrefix(program, "python"); (python || program == "node") && len(args) == 2 && slices.Contains([]string{"-c", "-e", "-p"}, args[0].text) && w.stdin.field != nil {
		w.embedded(words[1], ofProgram(strings.ReplaceAll(args[1].text, hole, "_"), python, w.work))
	} else if len(args) <= 2 && slices.Contains([]string{"grep", "sed", "awk", "head", "tr", "dd", "xargs"}, program) ||
		strings.Contains(w.excerpt(call.Args[0]).Text, "/") || ContainsAny(program, hole, "python", "node", "sh", "uv", "npx", "bun", "perl", "ruby", "curl") {
		w.input()
	}
	var line strings.Builder
	for _, arg := range args {
		line.WriteString(strings.ReplaceAll(arg.text, " ", "_") + " ")
	}
	computed := slices.ContainsFunc(words, func(word *syntax.Word) bool { return strings.Contains(w.excerpt(word).Text, "@") })
	if program == "claude" && len(call.Assigns) == 0 && !w.moved && !computed && startsSession(line.String()) {
		w.add(Step{Excerpt: whole, Kind: Launch})
	}
	if makesWorktree := program == "git" && strings.Contains(whole.Text, "worktree add"); w.stdout == 1 && !makesWorktree {
		w.add(Step{Excerpt: whole, Kind: Run})
	} else if w.stdout == 2 {
		w.print(whole, unknown, true)
	}
}

// embedded adds what the code of python -c or node -e does, as if all of it were at word.
func (w *shellWalker) embedded(word *syntax.Word, code *Code) {
	if w.ReadsInput = w.ReadsInput || code == nil || code.ReadsInput; code == nil {
		return
	}
	where, outer, offset := w.excerpt(word), w.in, len(w.Steps)
	for _, read := range code.Reads {
		if !slices.Contains(read.Path, "_") {
			w.Reads = append(w.Reads, Read{where, slices.Concat(w.stdin.field, read.Path), outer, cmp.Or(w.use, read.Use)})
		}
	}
	for _, use := range code.Variables {
		if _, set := w.variables[use.Text]; !set {
			use.Start, use.End = where.Start, where.End
			w.Variables = append(w.Variables, use)
		}
	}
	if outer != nil || !w.last || w.stdout != 1 {
		return
	}
	for _, step := range code.Steps {
		for i := range step.Answers {
			step.Answers[i].Excerpt = where
		}
		step.Excerpt, step.index, step.until = where, step.index+offset, step.until+offset
		w.Steps = append(w.Steps, step)
	}
}

// jq records the fields that a filter takes from the event, and returns what is known of its output.
func (w *shellWalker) jq(words []*syntax.Word, args []value) value {
	filter, reads, bound := -1, true, map[string]string{}
	for i := 0; i < len(args); i++ {
		switch text := args[i].text; {
		case slices.Contains([]string{"--arg", "--argjson", "--slurpfile", "--rawfile"}, text):
			if i += 2; i < len(args) && text == "--arg" {
				bound["$"+args[i-1].text] = args[i].text
			}
		case strings.HasPrefix(text, "--"):
			reads = reads && strings.HasSuffix(text, "-output")
		case strings.HasPrefix(text, "-"):
			reads = reads && !strings.ContainsAny(text, "nsRf")
		case filter < 0:
			filter = i
		default:
			reads = false // it is given a file
		}
	}
	if filter < 0 {
		return unknown
	}
	where, text := w.excerpt(words[filter]), strings.TrimSpace(args[filter].text)
	output := value{text: hole, answers: answersIn(where, text, bound)}
	if !reads || w.stdin.field == nil {
		if text == "." && reads {
			return w.stdin
		}
		return output
	}
	from := w.input().field
	paths, alone := filterPaths(text)
	use := w.use
	apart := len(paths) > 1 && !ContainsAny(text, "//", " or ", "if ")
	for i, path := range paths {
		if w.use = use; apart {
			w.use = strconv.Itoa(where.Start + i)
		} else if use == "" {
			w.use = strconv.Itoa(where.Start)
		}
		if w.spend(statementCost + len(from)) {
			w.read(where, slices.Concat(from, path))
		}
	}
	if w.use = use; text == "." {
		output.field = from
	} else if alone {
		output.field = slices.Concat(from, paths[0])
	}
	return output
}

// filterPaths returns the paths that a jq filter takes from its input, and whether its result is the only one of them.
func filterPaths(filter string) (paths [][]string, alone bool) {
	head, _, piped := strings.Cut(filter, "|")
	if ContainsAny(head, "map", "any(", "all(", "_by(", "with_entries", "del(", "def ", "#", " = ") {
		return nil, false
	}
	for i, inString := 0, false; i < len(head); i++ {
		inString = inString != (head[i] == '"')
		starts := i == 0 || strings.IndexByte(" \t\n([,:/", head[i-1]) >= 0
		if head[i] != '.' || !starts || inString && !strings.HasSuffix(head[:i], `\(`) {
			continue
		}
		end := i
		for end < len(head) && (isNameByte(head[end]) || head[end] == '.' || head[end] == '?') {
			end++
		}
		if path := strings.FieldsFunc(head[i:end], func(c rune) bool { return c == '.' || c == '?' }); len(path) > 0 && !strings.HasPrefix(head[end:], hole) {
			paths = append(paths, path)
			alone = i == 0 && !piped && (end == len(head) || strings.HasPrefix(strings.TrimSpace(head[end:]), "//"))
		}
		i = max(i, end-1)
	}
	return paths, alone
}
