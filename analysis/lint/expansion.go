package lint

import (
	"iter"
	"strings"
)

// FirstExpansion returns the first part of a value that only a shell would replace; end is 0 if there is none.
func FirstExpansion(text string) (start, end int) {
	for start, end := range References(text) {
		return start, end
	}
	if start := strings.Index(text, "$("); start >= 0 && strings.Contains(text[start:], ")") {
		return start, strings.LastIndex(text, ")") + 1
	}
	for _, name := range []string{"%PATH%", "%USERPROFILE%", "%APPDATA%", "%LOCALAPPDATA%"} {
		if start := strings.Index(text, name); start >= 0 {
			return start, start + len(name)
		}
	}
	if start := strings.Index(":"+text, ":~/"); start >= 0 {
		return start, start + 1
	}
	return 0, 0
}

// References yields the bounds of each ${name} and $NAME in text. A dollar
// sign within a word, as in a password, is not one.
func References(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for start := 0; start < len(text); start++ {
			if text[start] != '$' {
				continue
			}
			rest := text[start+1:]
			length := len(rest) - len(strings.TrimLeft(rest, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789"))
			switch {
			case strings.HasPrefix(rest, "{"):
				length = strings.IndexByte(rest[:min(len(rest), 100)], '}') + 1
			case length == 0, rest[0] <= '9', start > 0 && !strings.ContainsRune(`:/= ;,"`, rune(text[start-1])):
				continue
			case length < len(rest) && 'a' <= rest[length] && rest[length] <= 'z':
				continue
			}
			if length > 1 && !yield(start, start+1+length) {
				return
			}
		}
	}
}
