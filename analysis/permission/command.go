package permission

import (
	"slices"
	"strings"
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
	text := p.Specifier
	if p.Tool == "PowerShell" {
		text = strings.ToLower(text)
	}
	if prefix, ok := strings.CutSuffix(text, ":*"); ok && prefix != "" {
		p.Form, p.glob = Prefix, literal(collapseBlanks(prefix))+" *"
		switch {
		case indexUnescaped(prefix, '*') >= 0:
			return LiteralStar
		case strings.HasSuffix(prefix, " "):
			return SpaceBeforeColonStar
		case strings.HasPrefix(prefix, " "):
			return PaddedCommand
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
