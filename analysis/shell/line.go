// Package shell takes command lines apart, for permission rules and for hooks.
// It never runs or expands anything.
package shell

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A Line is a command line as Claude Code's permission check sees it.
type Line struct {
	// Text is the line without surrounding blanks.
	Text string
	// Commands are the simple commands at every depth, outer ones first.
	Commands []*Command
	// Stages are the texts between the line's pipes, whatever other operators
	// they hold; nil if there is no pipe.
	Stages []string
	// Joined is the line without redirections and comments, with one space around each operator.
	Joined string
	// Obstacle names the first construct that Claude Code declines to analyse, if there is one.
	Obstacle string
	// Caveat names a construct that Claude Code analyses, paths included, and then treats as an obstacle.
	Caveat string
	// Doubt says why Claude Code may or may not analyse the line, if its text does not settle that.
	Doubt string
	// Elaborate is set if the line is more than plain words, operators and simple
	// redirections: it has several lines, a loop, comment, variable or the like.
	Elaborate bool
	// Broken is set if the line does not parse. Commands is then a rough split.
	Broken bool
	// Unbounded is set if a here-document in a substitution never ends, as when its delimiter is indented.
	Unbounded bool
	// Grouped is set for ( ) and { }, and Background for a trailing &.
	Grouped, Background bool
}

// A Command is one simple command.
type Command struct {
	// Words holds the leading assignments, then the program and its arguments.
	Words []Word
	// Assignments is the number of leading assignments.
	Assignments int
	Redirects   []Redirect
	// Inner are the commands of the substitutions in its words, at every depth.
	Inner []*Command
	// Before is a redirection ahead of the program, and After a here-string,
	// each with a space. Claude Code counts them as part of the command's text.
	Before, After string
	// Redirection is all the text of a command that has redirections and no program.
	Redirection string

	source      string
	interrupted bool // by a redirection between two words
}

// A Redirect connects a command to a file.
type Redirect struct {
	Target Word
	Writes bool
}

// Text returns the command as written from the given word on, without redirections.
func (c *Command) Text(from int) string {
	if from >= len(c.Words) {
		return ""
	}
	if c.interrupted {
		var raw []string
		for _, word := range c.Words[from:] {
			raw = append(raw, word.Raw)
		}
		return strings.Join(raw, " ")
	}
	return c.source[c.Words[from].start:c.Words[len(c.Words)-1].end]
}

// maxLength is the size above which Claude Code does not parse a command.
const maxLength = 10_000

// Parse takes a Bash command line apart. It always returns a line.
func Parse(text string) *Line {
	line := &Line{Text: strings.TrimSpace(text)}
	if len(line.Text) > maxLength {
		line.splitRoughly(line.Text, "more than 10,000 characters")
		return line
	}
	file, err := syntax.NewParser(syntax.KeepComments(true)).Parse(strings.NewReader(line.Text), "")
	if failure := (syntax.ParseError{}); errors.As(err, &failure) && failure.Incomplete {
		if before := line.Text[:min(int(failure.Pos.Offset()), len(line.Text))]; strings.HasPrefix(line.Text[len(before):], "$(cat <<") {
			line.Unbounded = true
			line.splitRoughly(before, "a here-document that does not end")
			return line
		}
	}
	if err != nil {
		line.splitRoughly(line.Text, "a syntax error")
		// Claude Code's parser forgives some errors, but not an unfinished line.
		if !syntax.IsIncomplete(err) && !strings.HasSuffix(line.Text, "&&") || strings.HasSuffix(line.Text, "|") {
			line.Obstacle, line.Doubt = "", "the command has a syntax error, which Claude Code's parser may overlook"
		}
		return line
	}
	line.Obstacle = textObstacle(line.Text)
	r := reader{Line: line, variables: map[string]Word{}}
	if r.statements(file.Stmts); r.tooDeep {
		rough := &Line{Text: line.Text}
		rough.splitRoughly(line.Text, cmp.Or(line.Obstacle, "deeply nested substitutions"))
		return rough
	}
	line.Elaborate = line.Elaborate || len(file.Last) > 0 || strings.Count(text, "\n") > r.quotedBreaks || strings.HasSuffix(line.Text, ";")
	line.Joined = strings.Join(r.joined, " ")
	if r.stageStart > 0 {
		line.Stages = append(line.Stages, strings.TrimSpace(line.Text[r.stageStart:]))
	}
	return line
}

// splitRoughly cuts a line that cannot be parsed at every operator, so that
// deny rules still see each of its commands once (bash/compound-exact/deny).
func (l *Line) splitRoughly(text, obstacle string) {
	l.Broken, l.Obstacle, l.Joined = true, obstacle, l.Text
	seen := map[string]bool{}
	for piece := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune(";&|()`\n", c) }) {
		if seen[piece] {
			continue
		}
		seen[piece] = true
		command, offset := &Command{source: piece}, 0
		for raw := range strings.FieldsSeq(piece) {
			offset += strings.Index(piece[offset:], raw)
			if len(command.Words) == 0 && slices.Contains([]string{"!", "if", "then", "elif", "else", "while", "until", "do"}, raw) {
				continue
			}
			if command.Assignments == len(command.Words) && strings.Contains(raw, "=") {
				command.Assignments++
			}
			value := strings.Trim(raw, `"'`)
			command.Words = append(command.Words, Word{Raw: raw, Value: value, Shape: value, start: offset, end: offset + len(raw)})
			offset += len(raw)
		}
		if len(command.Words) > 0 {
			l.Commands = append(l.Commands, command)
		}
	}
}
