package shell

import (
	"slices"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"
)

// A Word is one word of a command.
type Word struct {
	// Raw is the word as written. Value is the same without quotes and escapes; expansions stay as
	// written, unless the line itself sets the variable.
	Raw, Value string
	// Glob is set for an unquoted *, ? or [.
	Glob bool
	// Expands is set if the word holds a variable or arithmetic.
	Expands bool
	// Variable and Substitution are set if the word is nothing but one of those, unquoted.
	Variable, Substitution bool

	start, end int
}

// quotableVariables are those that Claude Code accepts beside other text in double quotes.
var quotableVariables = []string{
	"PWD", "OLDPWD", "USER", "LOGNAME", "SHELL", "HOSTNAME", "UID", "EUID", "PPID", "RANDOM",
	"SECONDS", "LINENO", "TMPDIR", "BASH_VERSION", "SHLVL", "IFS", "?", "$", "#",
}

func (r *reader) plainWord(start, end int) Word {
	end = min(end, len(r.Text))
	return Word{Raw: r.Text[start:end], Value: r.Text[start:end], start: start, end: end}
}

func (r *reader) word(node *syntax.Word) Word {
	word := r.plainWord(offsets(node))
	var value, bare strings.Builder
	for _, part := range node.Parts {
		switch part := part.(type) {
		case *syntax.Lit:
			r.unquoted(part, &word, &value, &bare)
		case *syntax.SglQuoted:
			if part.Dollar {
				r.obstacle("$'…' quoting")
				value.WriteByte('$')
			}
			value.WriteString(part.Value)
		case *syntax.DblQuoted:
			r.doubleQuoted(part, &word, &value)
		default:
			_, isVariable := part.(*syntax.ParamExp)
			word.Variable, word.Substitution = isVariable && len(node.Parts) == 1, !isVariable && len(node.Parts) == 1
			value.WriteString(r.expansion(part, &word, false))
		}
	}
	word.Value = value.String()
	r.Elaborate = r.Elaborate || strings.HasPrefix(word.Raw, "~")
	_, braced, _ := strings.Cut(bare.String(), "{")
	braced, _, closed := strings.Cut(braced, "}")
	switch {
	case closed && (strings.Contains(braced, ",") || strings.Contains(braced, "..")):
		r.obstacle("brace expansion")
	case word.Raw == "=" || word.Raw == "==":
		r.Doubt = "Claude Code declines to analyse some commands with a lone " + word.Raw + ", and asks"
	case strings.HasPrefix(word.Raw, "="):
		r.obstacle("a word that starts with =")
	case hidesComment(word.Value):
		r.obstacle("a comment sign after a line break in quotes")
	case strings.Contains(word.Value, "/proc/") && strings.Contains(word.Value, "/environ"):
		r.obstacle("a path to a process's environment")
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

// unquoted adds text outside quotes to value, and its unescaped characters to bare.
func (r *reader) unquoted(node *syntax.Lit, word *Word, value, bare *strings.Builder) {
	text := node.Value
	if strings.Contains(strings.TrimSuffix(r.plainWord(offsets(node)).Raw, "\\\n"), "\\\n") {
		r.obstacle("a line break inside a word")
	}
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case c == '\\' && i+1 < len(text):
			i++
			if c = text[i]; c == ' ' || c == '\t' {
				r.obstacle("an escaped space")
			}
		case c == '$':
			r.obstacle("a stray $")
		default:
			word.Glob = word.Glob || c == '*' || c == '?' || c == '[' && strings.Contains(text[i:], "]")
			r.Elaborate = r.Elaborate || c >= utf8.RuneSelf || strings.IndexByte("!{}[]", c) >= 0
			bare.WriteByte(c)
		}
		value.WriteByte(c)
	}
}

func (r *reader) doubleQuoted(node *syntax.DblQuoted, word *Word, value *strings.Builder) {
	if node.Dollar {
		r.obstacle(`$"…" quoting`)
		value.WriteByte('$')
	}
	for _, part := range node.Parts {
		if text, ok := part.(*syntax.Lit); ok {
			value.WriteString(withoutEscapes(text.Value, true))
		} else {
			value.WriteString(r.expansion(part, word, len(node.Parts) > 1))
		}
	}
}

// expansion returns the text of a part whose value is known only when it runs.
func (r *reader) expansion(node syntax.WordPart, word *Word, besideText bool) string {
	text := r.plainWord(offsets(node)).Raw
	word.Expands, r.Elaborate = true, true
	switch node := node.(type) {
	case *syntax.ParamExp:
		value, isSet := r.variables[text[1:]]
		computed := strings.ContainsAny(value, "$`")
		switch {
		case text == "$HOME":
		case besideText && (computed || text == "$PATH"):
			r.Doubt = "Claude Code follows " + text + " in some strings only, and asks otherwise"
		case !besideText || !slices.Contains(quotableVariables, text[1:]):
			r.opaque(node, "the variable "+text)
		}
		if isSet && !computed {
			return value
		}
	case *syntax.ArithmExp:
		if strings.Trim(text[1:], "0123456789+-*/%() ") != "" {
			r.opaque(node, "arithmetic on variables")
		}
	case *syntax.ExtGlob:
		r.obstacle("an extended glob")
	default:
		r.opaque(node, "a command substitution")
	}
	return text
}

// quotedMessage recognises "$(cat <<'EOF' … EOF)". Claude Code reads it as
// plain text if it is the value of a flag or has several lines.
func (r *reader) quotedMessage(node *syntax.Word, afterFlag bool) (Word, bool) {
	word := r.plainWord(offsets(node))
	flag, message, _ := strings.Cut(word.Raw, `"$(cat <<`)
	quoted, ok := node.Parts[len(node.Parts)-1].(*syntax.DblQuoted)
	if !ok || len(quoted.Parts) != 1 || message == "" || message[0] != '\'' && message[0] != '"' || strings.ContainsAny(flag, "$`") {
		return word, false
	}
	substitution, ok := quoted.Parts[0].(*syntax.CmdSubst)
	if !ok || len(substitution.Stmts) != 1 || len(substitution.Stmts[0].Redirs) != 1 {
		return word, false
	}
	statement := substitution.Stmts[0]
	if call, ok := statement.Cmd.(*syntax.CallExpr); !ok || len(call.Args) != 1 || statement.Redirs[0].Hdoc == nil {
		return word, false
	}
	word.Value = flag + strings.TrimSuffix(statement.Redirs[0].Hdoc.Lit(), "\n")
	return word, afterFlag || strings.HasPrefix(flag, "-") || strings.Contains(word.Value, "\n")
}
