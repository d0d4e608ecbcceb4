package permission

import (
	"cmp"
	"slices"
	"strings"

	"settings-ls/schema"
)

// A Form is one of the three ways to write a command pattern.
type Form uint8

// The forms of a command pattern.
const (
	Exact    Form = iota // make lint
	Prefix               // make lint:*
	Wildcard             // make lint *, git * main
)

// compileCommand handles the specifier of Bash and PowerShell.
func (p *Pattern) compileCommand(list List) Problem {
	p.Kind = Command
	problem := p.compileForm(list)
	if before, _, _ := strings.Cut(p.Specifier, ":*"); problem == ColonStarInside && p.Tool == "PowerShell" && strings.HasPrefix(string(lastWord(glob(before))), "-") {
		return ColonStarInArgument // -Name:value is how PowerShell is written
	}
	if problem != NoProblem && problem <= lastDoubtful || p.Tool != "Bash" {
		return problem
	}
	return cmp.Or(p.syntaxProblem(list), problem)
}

func (p *Pattern) compileForm(list List) Problem {
	text := p.Specifier
	if p.Tool == "PowerShell" {
		head, open := strings.CutSuffix(text, ":*")
		if text = canonical(head); open {
			text += ":*"
		}
	}
	if prefix, ok := strings.CutSuffix(text, ":*"); ok && prefix != "" {
		p.Form, p.glob = Prefix, literal(collapseBlanks(prefix))+" *"
		switch {
		case strings.TrimRight(prefix, " \t") != prefix:
			return SpaceBeforeColonStar
		case strings.TrimLeft(prefix, " \t") != prefix:
			return PaddedCommand
		case indexUnescaped(prefix, '*') >= 0:
			return LiteralStar
		}
		return NoProblem
	}
	if indexUnescaped(text, '*') < 0 {
		p.Form, p.glob = Exact, literal(text)
		if strings.TrimSpace(text) != text {
			return PaddedCommand
		}
		return NoProblem
	}
	text = collapseBlanks(strings.TrimSpace(text))
	p.Form, p.glob = Wildcard, glob(text)
	if strings.Contains(text, `\`) {
		p.glob = glob(strings.NewReplacer(`\*`, literalStar, `\\`, `\`).Replace(text))
	}
	return wildcardProblem(text, list)
}

// optionalTail reports whether the pattern also matches without its final " *".
func (p *Pattern) optionalTail() bool {
	return strings.HasSuffix(string(p.glob), " *") && strings.IndexByte(string(p.glob), '*') == len(p.glob)-1
}

// fixed returns the pattern without an optional tail.
func (p *Pattern) fixed() glob {
	if p.optionalTail() {
		return p.glob[:len(p.glob)-len(" *")]
	}
	return p.glob
}

// equals reports whether the pattern names exactly this command. A prefix does
// so too, and Claude Code ranks such a match above one made by a wildcard.
func (p *Pattern) equals(command glob) bool { return p.Form != Wildcard && p.fixed() == command }

// containsCommand reports whether the pattern matches everything that command does.
func (p *Pattern) containsCommand(command glob) bool {
	if p.Form == Exact {
		return p.glob == command
	}
	command = glob(collapseBlanks(string(command)))
	return p.glob.contains(command) || p.fixed() == command
}

// fixedReading returns the parsed form of the pattern's text, taking any wildcard as a character.
func (p *Pattern) fixedReading() *reading {
	p.readHead.Do(func() { p.head = read(p.fixed().fill("*")) })
	return p.head
}

// syntaxProblem finds shell syntax that keeps a rule from matching what it seems to.
func (p *Pattern) syntaxProblem(list List) Problem {
	first, _, _ := strings.Cut(string(p.glob), " ")
	switch first {
	case "do", "done", "then", "else", "elif", "fi", "esac", "}", "EOF":
		return ShellFragment
	case "for", "while", "until", "if", "case":
		if p.Form != Wildcard && p.fixedReading().Broken {
			return ShellFragment
		}
	}
	if !strings.ContainsAny(string(p.glob), "|&;<>({") {
		return NoProblem
	}
	line := p.fixedReading()
	if line.Broken && p.optionalTail() {
		line = read(p.glob.fill("x")) // the wildcard may be what follows an operator
	}
	piped := line.Stages != nil
	switch {
	case piped && list != Allow:
		return PipeInRestriction
	case p.Form == Wildcard && !line.Broken && !line.Grouped && !strings.ContainsAny(line.Text, "$`") && !line.plain():
		return OperatorInPattern
	case list != Allow || p.Form != Exact || line.Obstacle != "" || strings.ContainsAny(line.Text, `'"\`) && line.Stages == nil:
		return NoProblem
	case piped && line.obstacle() == "":
		return PipeInAllow
	case (line.Grouped || line.Background) && line.obstacle() == "":
		return NeverApproved
	}
	return NoProblem
}

// collapseBlanks turns each run of spaces and tabs into one space.
func collapseBlanks(text string) string {
	text = strings.ReplaceAll(text, "\t", " ")
	for strings.Contains(text, "  ") {
		text = strings.ReplaceAll(text, "  ", " ")
	}
	return text
}

// wildcardProblem finds a wildcard in a place where it surprises.
func wildcardProblem(text string, list List) Problem {
	if strings.IndexByte(text, '*') == len(text)-1 {
		return NoProblem
	}
	if before, after, found := strings.Cut(text, ":*"); found {
		if strings.HasPrefix(after, " ") && !strings.ContainsAny(before, "/*") && !strings.HasSuffix(before, "localhost") {
			return ColonStarInside
		}
		return ColonStarInArgument
	}
	if list != Allow {
		return NoProblem
	}
	words := strings.Split(text, " ")
	isWild := func(word string) bool { return indexUnescaped(word, '*') >= 0 }
	program := slices.IndexFunc(words, func(word string) bool { return !strings.Contains(word, "=") })
	if program > 0 && words[program] != "*" && slices.ContainsFunc(words[:program], isWild) {
		return WildcardInVariable
	}
	if isWild(words[0]) {
		return NoProblem
	}
	wild := false
	for _, word := range words[1:] {
		switch {
		case isWild(word):
			wild = true
		case strings.ContainsAny(word[:1], "|&;<>") || strings.HasPrefix(word, "2>"):
			return NoProblem
		case word[0] == '-':
		case wild:
			return WildcardBeforeSubcommand
		default:
			return NoProblem
		}
	}
	return NoProblem
}

// approves reports whether an allow pattern matches a spelling of one command.
func (p *Pattern) approves(command glob) bool {
	return p.containsCommand(command) && !p.leavesScript(command)
}

// scriptWord returns the position of the word, such as test* in "npm run test*",
// that names a script with a wildcard after its first letters; 0 if there is none.
func (p *Pattern) scriptWord() int {
	before, _, _ := strings.Cut(string(p.glob), "*")
	if p.Form != Wildcard || strings.HasSuffix(before, " ") {
		return 0
	}
	words := strings.Fields(before)
	if len(words) < 2 || strings.HasPrefix(words[len(words)-1], "-") {
		return 0
	}
	at := len(words) - 1
	runner := slices.DeleteFunc(words[:at], func(word string) bool { return strings.HasPrefix(word, "-") })
	if !schema.ProgramNamed(strings.Join(runner, " ")).TakesScriptName {
		return 0
	}
	return at
}

// leavesScript reports whether a wildcard in a script's name would stand for
// another folder or package, or a tab hides where the name ends (bash/form-glued-star/allow).
func (p *Pattern) leavesScript(command glob) bool {
	if p.Form != Wildcard {
		return false
	}
	at, words := p.scriptWord(), strings.Fields(string(command))
	if at >= len(words) {
		return false
	}
	if at == 0 { // the script may be the program itself, as in ./scripts/*
		program, _, _ := strings.Cut(string(p.glob), " ")
		folder, _, wild := strings.Cut(program, "*")
		return wild && strings.Contains(folder, "/") && strings.Count(words[0], "../") > strings.Count(program, "../")
	}
	return strings.Contains(string(command), "\t") || strings.Contains(words[at]+"/", "/../") ||
		words[0] == "npx" && strings.Count(words[at], "/") > strings.Count(string(p.glob), "/")
}
