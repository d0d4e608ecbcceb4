package shell

import (
	"regexp"
	"strings"
	"sync"
)

// A Regexp is compiled when it is first used, which most runs never do.
type Regexp func() *regexp.Regexp

// Lazy returns the Regexp for an expression.
func Lazy(expression string) Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// In reports whether the expression matches somewhere in text.
func (r Regexp) In(text string) bool { return r().MatchString(text) }

// textObstacles count anywhere in a line, even in quotes, comments and here-documents (syntax/heredocs).
var textObstacles = []struct {
	needs   string // spares most lines the search
	pattern Regexp
	what    string
}{
	{`\`, Lazy(`\\[ \t]`), "an escaped space"},
	{`\`, Lazy(`(^|[^ \t\\])(\\\\)*\\\n|[^\\](\\\\)*\\$`), "an escaped line break inside a word or beside a pipe"},
	{"=", Lazy(`(^|[\s;&|])=[A-Za-z_]`), "a word that starts with ="},
	{"~[", Lazy(`~\[`), "~[, which zsh expands"},
	{"<", Lazy(`<\d*-\d*>`), "<n-m>, which zsh expands"},
}

var quoteInBraces = Lazy(`\{[^}]*['"]`)

// textObstacle names what Claude Code declines before it parses a line; "" if nothing.
func textObstacle(text string) string {
	for _, obstacle := range textObstacles {
		if strings.Contains(text, obstacle.needs) && obstacle.pattern.In(text) {
			return obstacle.what
		}
	}
	if strings.Contains(text, "{") && quoteInBraces.In(withoutQuotedBraces(text)) {
		return "a quote inside braces"
	}
	return ""
}

// withoutQuotedBraces blanks each { in quotes. Like Claude Code, it takes a here-document's body for shell text.
func withoutQuotedBraces(text string) string {
	masked := []byte(text)
	var closers []byte // of the quotes or the comment that are open
	for i := 0; i < len(text); i++ {
		var closer byte
		if len(closers) > 0 {
			closer = closers[len(closers)-1]
		}
		switch c := text[i]; {
		case closer != 0 && c == closer:
			closers = closers[:len(closers)-1]
		case closer == '\n':
		case c == '\\' && closer != '\'' && i+1 < len(text) && text[i+1] != '{':
			i++
		case closer != 0 && c == '{':
			masked[i] = ' '
		case closer == 0 && (c == '\'' || c == '"'), c == '`' && closer != '\'':
			closers = append(closers, c)
		case closer == 0 && c == '#' && (i == 0 || strings.IndexByte(" \t\n;&|()<>", text[i-1]) >= 0):
			closers = append(closers, '\n')
		}
	}
	return string(masked)
}
