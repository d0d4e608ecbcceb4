// Package frontmatter reads the block of fields that opens a skill, a command or an agent.
package frontmatter

import (
	"iter"
	"strings"
)

// Fields yields each top-level key with the rest of its line, trimmed. It reads no other YAML.
func Fields(text string) iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		block, ok := strings.CutPrefix(text, "---")
		if !ok {
			return
		}
		block, _, _ = strings.Cut(block, "\n---")
		for line := range strings.Lines(block) {
			key, value, ok := strings.Cut(line, ":")
			if ok && !strings.ContainsAny(key, " \t#") && !yield(key, strings.TrimSpace(value)) {
				return
			}
		}
	}
}

// Name returns the field "name" without its quotes, or "".
func Name(text string) string {
	for key, value := range Fields(text) {
		if key == "name" {
			return strings.Trim(value, " \t\"'")
		}
	}
	return ""
}
