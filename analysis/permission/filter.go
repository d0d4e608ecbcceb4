package permission

import (
	"slices"
	"strings"

	"settings-ls/analysis/shell"
)

// A hook's "if" is written like a rule, but matches in its own way.

// CommandPasses reports whether a command line gets through the filter Bash(specifier).
// What Claude Code cannot analyse gets through any, so decided is false where that is open (hook/filter/commands).
func CommandPasses(specifier, text string) (passes, decided bool) {
	p := &Pattern{Specifier: specifier}
	p.compileForm(Deny)
	line := shell.Parse(text)
	switch {
	case slices.ContainsFunc(line.Commands, p.passes), line.Broken && line.Doubt == "":
		return true, true
	case isAnalysed(line):
		return false, true
	case onlyArgumentsAreComputed(line): // a pattern that looks past the program's name might match
		return p.Form == Exact || strings.ContainsAny(strings.TrimSuffix(string(p.fixed()), "*"), " *"), true
	}
	return false, false
}

func isAnalysed(line *shell.Line) bool {
	return line.Obstacle == "" && line.Doubt == "" && !line.Grouped
}

// passes tries a command, and each one that it launches. Unlike a deny rule, rm * misses /bin/rm.
func (p *Pattern) passes(command *shell.Command) bool {
	args := values(command.Words)
	for start, level := 0, 0; start < len(args) && level < maxLaunchers; level++ {
		if p.containsCommand(literal(command.Text(start))) || p.containsCommand(literal(strings.Join(args[start:], " "))) {
			return true
		}
		n, _ := launch(args[start:])
		if n == 0 {
			break
		}
		start += n
	}
	return false
}

// onlyArgumentsAreComputed reports whether the line would be analysed but for arguments such as $X and $(x).
func onlyArgumentsAreComputed(line *shell.Line) bool {
	if len(line.Commands) > maxLaunchers {
		return false
	}
	texts := []string{line.Text}
	var computed []string
	for _, command := range line.Commands {
		texts = append(texts, command.Text(0))
		words := command.Words[command.Assignments:]
		for i, word := range words {
			if i > 0 && (word.Variable || word.Substitution) && strings.ContainsAny(word.Raw[:1], "$`") {
				if n, _ := launch(values(words)); n == 0 {
					computed = append(computed, " "+word.Raw, " x")
				}
			}
		}
	}
	fixed := strings.NewReplacer(computed...)
	return !slices.ContainsFunc(texts, func(text string) bool { return !isAnalysed(shell.Parse(fixed.Replace(text))) })
}

// PathPasses reports whether an absolute path gets through a file tool's filter. In every layer, "/" is the start
// folder; and the whole path passes a pattern that equals it, or that starts with * and matches it (hook/filter/leading-star).
func (p *Policy) PathPasses(specifier, path string) bool {
	rule := &Rule{Pattern: Parse("Edit("+specifier+")", Allow).On(p.OS), List: Allow, Anchor: p.Dir}
	alone := p.With([]*Rule{rule}, p.Mode)
	return specifier == path || slices.ContainsFunc(p.spellingsOfPath(path), func(path string) bool {
		return rule.Kind == Path && alone.matchesPath(rule, path) || specifier[0] == '*' && glob(p.OS.Paths().ToSlash(specifier)).contains(literal(p.OS.Paths().ToSlash(path)))
	})
}
