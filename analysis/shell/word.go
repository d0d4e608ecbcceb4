package shell

import (
	"slices"
	"strings"
	"unicode/utf8"

	"settings-ls/analysis/lazy"

	"mvdan.cc/sh/v3/syntax"
)

// A Word is one word of a command.
type Word struct {
	// Raw is the word as written. Value is the same without quotes and escapes; expansions stay as
	// written, unless the line itself sets the variable.
	Raw, Value string
	// Shape is Value with [Computed] for each part that Claude Code accepts without knowing it.
	Shape string
	// Glob is set for an unquoted *, ? or [.
	Glob bool
	// Expands is set if the word holds a variable or arithmetic.
	Expands bool
	// Variable and Substitution are set if the word is nothing but one of those, unquoted.
	Variable, Substitution bool

	start, end int
}

// Computed stands in a word's Shape for text that is known only when the command runs.
const Computed = "‹…›"

// Computed reports whether a part of the word is known only when the command runs.
func (w Word) Computed() bool { return strings.Contains(w.Shape, Computed) }

// quotableVariables are those that Claude Code accepts beside other text in double quotes.
var quotableVariables = []string{
	"PWD", "OLDPWD", "PATH", "USER", "LOGNAME", "SHELL", "HOSTNAME", "UID", "EUID", "PPID", "RANDOM",
	"SECONDS", "LINENO", "TMPDIR", "BASH_VERSION", "SHLVL", "IFS", "?", "$", "#", "-",
}

var (
	flagLike    = lazy.Compile(`^--?[A-Za-z0-9]`)
	braceList   = lazy.Compile(`\{\S*(,|\.\.)\S*\}`)
	zshModifier = lazy.Compile(`^(\[|:[A-Za-z&])`)
	// A message that holds one of these is no longer plain text to Claude Code.
	suspectMessage = lazy.Compile(`^--?[A-Za-z0-9]|\bsystem\s*\(|/proc/.*/environ`)
)

func (r *reader) plainWord(start, end int) Word {
	end = min(end, len(r.Text))
	text := r.Text[start:end]
	return Word{Raw: text, Value: text, Shape: text, start: start, end: end}
}

// A wordText collects a word's Value and Shape.
type wordText struct{ value, shape strings.Builder }

func (t *wordText) add(value, shape string) {
	t.value.WriteString(value)
	t.shape.WriteString(shape)
}

// value reads a word that is assigned or looped over, where an expansion may stand alone.
func (r *reader) value(node *syntax.Word) Word {
	switch node.Parts[0].(type) {
	case *syntax.CmdSubst, *syntax.ParamExp:
		if word := r.plainWord(offsets(node)); len(node.Parts) == 1 {
			word.Value, word.Shape = r.expansion(node.Parts[0], &word, true)
			return word
		}
	}
	return r.word(node)
}

func (r *reader) word(node *syntax.Word) Word {
	word := r.plainWord(offsets(node))
	var text wordText
	bareBrace, quoted := false, false
	for _, part := range node.Parts {
		switch part := part.(type) {
		case *syntax.Lit:
			bareBrace = r.unquoted(part.Value, &word, &text) || bareBrace
		case *syntax.SglQuoted:
			if quoted = true; part.Dollar {
				r.obstacle("$'…' quoting")
				text.add("$", "$")
			}
			text.add(part.Value, part.Value)
		case *syntax.DblQuoted:
			quoted = true
			r.doubleQuoted(part, &word, &text)
		default:
			_, isVariable := part.(*syntax.ParamExp)
			word.Variable, word.Substitution = isVariable && len(node.Parts) == 1, !isVariable && len(node.Parts) == 1
			text.add(r.expansion(part, &word, false))
		}
	}
	word.Value, word.Shape = text.value.String(), text.shape.String()
	r.quotedBreaks += strings.Count(word.Value, "\n")
	r.Elaborate = r.Elaborate || strings.HasPrefix(word.Raw, "~") || strings.HasPrefix(word.Raw, "=")
	switch {
	case bareBrace && (strings.Contains(word.Value, ",") || strings.Contains(word.Value, "..")),
		(!quoted || len(node.Parts) > 1) && strings.Contains(word.Raw, "{") && braceList.In(word.Raw):
		r.obstacle("brace expansion") // or what looks like it: @{u}..HEAD, --include='*.{a,b}' (syntax/words)
	case hidesComment(word.Shape):
		r.Caveat = "a comment sign after a line break in quotes"
	case strings.Contains(word.Value, "/proc/") && strings.Contains(word.Value, "/environ"):
		r.Caveat = "a path to a process's environment"
	}
	return word
}

func hidesComment(value string) bool {
	_, later, _ := strings.Cut(value, "\n")
	for line := range strings.Lines(later) {
		if strings.HasPrefix(strings.TrimLeft(line, " \t"), "#") {
			return true
		}
	}
	return false
}

// unquoted adds text from outside quotes, and reports whether it opens a brace.
func (r *reader) unquoted(raw string, word *Word, text *wordText) (bareBrace bool) {
	for i := 0; i < len(raw); i++ {
		switch c := raw[i]; {
		case c == '\\' && i+1 < len(raw):
			i++
		case c == '$':
			r.obstacle("a stray $")
		default:
			word.Glob = word.Glob || c == '*' || c == '?' || c == '[' && strings.Contains(raw[i:], "]")
			r.Elaborate = r.Elaborate || c >= utf8.RuneSelf || strings.IndexByte("!{}[]", c) >= 0
			bareBrace = bareBrace || c == '{'
		}
		text.add(raw[i:i+1], raw[i:i+1])
	}
	return bareBrace
}

func (r *reader) doubleQuoted(node *syntax.DblQuoted, word *Word, text *wordText) {
	if node.Dollar {
		r.obstacle(`$"…" quoting`)
		text.add("$", "$")
	}
	// Computed parts need two known characters beside them: "v$(a)" asks, and "v-$(a)" does not (syntax/substitutions).
	known := 0
	for _, part := range node.Parts {
		if literal, ok := part.(*syntax.Lit); ok {
			known += utf8.RuneCountInString(withoutEscapes(literal.Value, true))
		} else if r.plainWord(offsets(part)).Raw == "$HOME" {
			known += len("$HOME")
		}
	}
	for _, part := range node.Parts {
		if literal, ok := part.(*syntax.Lit); ok {
			value := withoutEscapes(literal.Value, true)
			text.add(value, value)
			continue
		}
		written := r.plainWord(offsets(part))
		_, isVariable := part.(*syntax.ParamExp)
		switch _, isArithmetic := part.(*syntax.ArithmExp); {
		case isVariable && zshModifier.In(r.Text[written.end:]):
			r.obstacle("a variable that zsh would modify")
		case isArithmetic && known < 2:
			r.obstacle("quoted arithmetic")
		}
		text.add(r.expansion(part, word, known >= 2 && !strings.Contains(written.Raw, "<<")))
	}
}

// expansion returns the value and shape of a part that the shell computes. Most
// are obstacles, except where Claude Code accepts text that it does not know.
func (r *reader) expansion(node syntax.WordPart, word *Word, accepted bool) (value, shape string) {
	text := r.plainWord(offsets(node)).Raw
	word.Expands, r.Elaborate = true, true
	switch node := node.(type) {
	case *syntax.ParamExp:
		set, isSet := r.variables[text[1:]]
		if text == "$HOME" || text == "$PWD" && accepted {
			return text, text
		}
		if accepted && (set.Shape == Computed || !isSet && slices.Contains(quotableVariables, text[1:])) {
			return text, Computed
		}
		if isSet && !strings.ContainsAny(set.Value, "$`") {
			r.Caveat = "the variable " + text
			return set.Value, set.Value
		}
		r.opaque(node, "the variable "+text)
	case *syntax.ArithmExp:
		if strings.Trim(text[1:], "0123456789+-*/%() ") == "" {
			return text, Computed
		}
		r.opaque(node, "arithmetic on variables")
	case *syntax.ExtGlob:
		r.obstacle("an extended glob")
	case *syntax.CmdSubst:
		if accepted && !slices.ContainsFunc(node.Stmts, func(s *syntax.Stmt) bool { return s.Semicolon.IsValid() }) {
			r.inside(node)
			return text, Computed
		}
		r.opaque(node, "a command substitution")
	default:
		r.opaque(node, "a process substitution")
	}
	return text, text
}

// quotedMessage recognises "$(cat <<'EOF' … EOF)". Claude Code reads it as
// plain text if it is the value of a flag or has several lines.
func (r *reader) quotedMessage(node *syntax.Word, afterFlag bool) (Word, bool) {
	word := r.plainWord(offsets(node))
	quoted, ok := node.Parts[len(node.Parts)-1].(*syntax.DblQuoted)
	if !ok || len(quoted.Parts) != 1 {
		return word, false
	}
	substitution, ok := quoted.Parts[0].(*syntax.CmdSubst)
	if !ok || len(substitution.Stmts) != 1 || len(substitution.Stmts[0].Redirs) != 1 {
		return word, false
	}
	call, ok := substitution.Stmts[0].Cmd.(*syntax.CallExpr)
	document := substitution.Stmts[0].Redirs[0]
	prefix := r.Text[word.start:quoted.Pos().Offset()]
	if !ok || len(call.Args) != 1 || call.Args[0].Lit() != "cat" || document.Op != syntax.Hdoc || document.Hdoc == nil ||
		document.Word.Lit() != "" || strings.ContainsAny(prefix, "$`") || endsUnclearly(document, r.word(document.Word).Value) {
		return word, false
	}
	message := strings.TrimRight(document.Hdoc.Lit(), "\n")
	word.Value, word.Shape, r.Elaborate = prefix+message, prefix+message, true
	if strings.Contains(message, "\n") {
		word.Shape = prefix + Computed
	}
	return word, !suspectMessage.In(message) && (afterFlag || prefix != "" || word.Computed())
}
