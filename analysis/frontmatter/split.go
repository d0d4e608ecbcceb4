package frontmatter

import (
	"strings"

	"settings-ls/analysis/jsonc"
)

// Split turns a field's string, or list of strings, into a list with one element for each tool or
// rule. Commas and spaces part them, outside parentheses. The tree must not be shared yet.
func Split(field *jsonc.Node) {
	entries := field.Children
	switch field.Kind {
	case jsonc.String:
		whole := *field
		entries = []*jsonc.Node{&whole}
	case jsonc.Array:
	default:
		return
	}
	field.Kind, field.Text, field.Children = jsonc.Array, "", nil
	for _, entry := range entries {
		if entry.Kind != jsonc.String {
			field.Children = append(field.Children, entry)
			continue
		}
		parts := words(entry.Text)
		for i, span := range entry.SubSpans(parts) {
			text := entry.Text[parts[i][0]:parts[i][1]]
			field.Children = append(field.Children, &jsonc.Node{Kind: jsonc.String, Style: entry.Style, Text: text, Span: span, Parent: field})
		}
	}
}

func words(text string) (parts [][2]int) {
	start, inside := 0, false
	for i, r := range text + " " {
		switch {
		case r == '(' || r == ')':
			inside = r == '('
		case i == len(text) || !inside && (r == ',' || r == ' '):
			if word := strings.TrimLeft(text[start:i], space); word != "" {
				parts = append(parts, [2]int{i - len(word), i - len(word) + len(strings.TrimRight(word, space))})
			}
			start = i + 1
		}
	}
	return parts
}
