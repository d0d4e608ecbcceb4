package shell

import (
	"strings"

	"settings-ls/analysis/lazy"
)

// textObstacles count anywhere in a line, even in quotes, comments and here-documents (syntax/heredocs).
var textObstacles = []struct {
	needs   string // spares most lines the search
	pattern lazy.Regexp
	what    string
}{
	{`\`, lazy.Compile(`\\[ \t]`), "an escaped space"},
	{`\`, lazy.Compile(`(^|[^ \t\\])(\\\\)*\\\n|[^\\](\\\\)*\\$`), "an escaped line break inside a word or beside a pipe"},
	{"=", lazy.Compile(`(^|[\s;&|])=[A-Za-z_]`), "a word that starts with ="},
	{"~[", lazy.Compile(`~\[`), "~[, which zsh expands"},
	{"<", lazy.Compile(`<\d*-\d*>`), "<n-m>, which zsh expands"},
}

var quoteInBraces = lazy.Compile(`\{[^}]*['"]`)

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
