package display

import (
	"strings"
	"unicode"
)

// Plain rewrites a message for a place that shows no Markdown: what Code put in backticks goes in quotation marks.
// A command substitution inside a quotation is the user's text, and keeps its backticks.
func Plain(message string) string {
	if !strings.Contains(message, "`") {
		return message
	}
	parts := strings.Split(message, "`")
	var out strings.Builder
	out.Grow(len(message) + len(parts)*len("’"))
	out.WriteString(parts[0])
	for quoting, i := false, 1; i < len(parts); i++ {
		switch following := len(parts) - 1 - i; {
		case quoting && following >= 2 && startsCommand(parts[i]):
			out.WriteString("`" + parts[i] + "`")
			i++
		case quoting:
			out.WriteString("’")
			quoting = false
		case following > 0:
			out.WriteString("‘")
			quoting = true
		default:
			out.WriteString("`")
		}
		out.WriteString(parts[i])
	}
	return out.String()
}

// startsCommand tells a command from what follows a quotation, which is a space or punctuation.
func startsCommand(text string) bool {
	return text != "" && (unicode.IsLetter(rune(text[0])) || text[0] == '$' || strings.HasPrefix(text, "./"))
}
