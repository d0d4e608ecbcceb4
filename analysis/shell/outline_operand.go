package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// An Operand is one word of a command: a leading variable, if any, then Text without its quotes.
type Operand struct {
	Excerpt
	// Index is the word's place in a command that has args; 0 is the command itself.
	Index int
	// Variable starts the word. A tilde that the shell expands counts as HOME.
	Variable string
	// Defaulted is set if Variable has a fallback, as in ${DIR:-.}.
	Defaulted bool
	// Exact is set if nothing after Variable is expanded.
	Exact bool
}

// constant returns the word's text if nothing in it is expanded, else "".
func (w Operand) constant() string {
	if w.Variable != "" || !w.Exact {
		return ""
	}
	return w.Text
}

func (o *outliner) operand(word *syntax.Word) Operand {
	w := Operand{Excerpt: o.excerpt(word, ""), Exact: true}
	w.add(word.Parts, false)
	return w
}

func (w *Operand) add(parts []syntax.WordPart, quoted bool) {
	for _, part := range parts {
		first := w.Text == "" && w.Variable == "" && w.Exact
		switch part := part.(type) {
		case *syntax.Lit:
			text := part.Value
			if first && !quoted && (text == "~" || strings.HasPrefix(text, "~/")) {
				w.Variable, text = "HOME", text[1:]
			}
			w.Exact = w.Exact && (quoted || text == "[" || !strings.ContainsAny(text, "*?[{~"))
			w.Text += withoutEscapes(text, quoted)
		case *syntax.SglQuoted:
			w.Text += part.Value
			w.Exact = w.Exact && !part.Dollar
		case *syntax.DblQuoted:
			w.add(part.Parts, true)
		case *syntax.ParamExp:
			plain := part.Exp == nil && part.Repl == nil && part.Slice == nil && part.Index == nil && !part.Length && !part.Excl
			if first && part.Param != nil && syntax.ValidName(part.Param.Value) && (plain || hasDefault(part)) {
				w.Variable, w.Defaulted = part.Param.Value, !plain
			} else {
				w.Exact = false
			}
		default:
			w.Exact = false
		}
	}
}

// withoutEscapes removes the backslashes that protect punctuation. Those before
// a name stay, so that a Windows path is still recognisable.
func withoutEscapes(text string, quoted bool) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	escapable := "$`\"\\"
	if !quoted {
		escapable += " '()&;|<>#!"
	}
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && strings.IndexByte(escapable, text[i+1]) >= 0 {
			i++
		}
		plain.WriteByte(text[i])
	}
	return plain.String()
}

// losesBackslashes reports whether a word is a Windows path with an unquoted separator.
func losesBackslashes(word *syntax.Word, w Operand) bool {
	for i, part := range word.Parts {
		lit, ok := part.(*syntax.Lit)
		if !ok || !strings.Contains(lit.Value, `\`) {
			continue
		}
		single := strings.ReplaceAll(lit.Value, `\\`, "/")
		before, after, found := strings.Cut(single, `\`)
		if !found || after == "" || withoutEscapes(single, false) != single && !strings.Contains(withoutEscapes(single, false), `\`) {
			continue
		}
		drive := len(before) == 2 && before[1] == ':'
		rooted := before == "~" || before == "." || before == ".claude" || strings.HasSuffix(before, "%") || i > 0 && before == "" && w.Variable != ""
		if drive && len(after) > 2 || rooted || before != "" && after[0] != '.' && HasScriptSuffix(w.Text) {
			return true
		}
	}
	return false
}
