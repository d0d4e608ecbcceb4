package shell

import (
	"cmp"
	"path"
	"strings"

	"settings-ls/schema"
)

// ProgramName reduces /usr/bin/python3.12 and C:\Python\python.exe to python.
func ProgramName(word string) string {
	name := strings.TrimSuffix(path.Base(strings.ReplaceAll(word, `\`, "/")), ".exe")
	return cmp.Or(strings.TrimRight(name, "0123456789."), name)
}

// Unwrapped returns a command's words from the program that really runs, past sudo -u a, timeout 5 and the like.
// That is what happens, not what Claude Code's rules see through.
func Unwrapped[W any](words []W, text func(W) string) []W {
	for len(words) > 1 {
		wrapper := schema.ProgramNamed(path.Base(text(words[0])))
		if !wrapper.Wraps {
			break
		}
		for words = words[1:]; len(words) > 1; words = words[1:] {
			if word := text(words[0]); wrapper.Launches != nil && wrapper.Launches.Values.Has(word) && len(words) > 2 {
				words = words[1:]
			} else if strings.IndexAny(word, "-0123456789") != 0 && !strings.Contains(word, "=") {
				break
			}
		}
	}
	return words
}
