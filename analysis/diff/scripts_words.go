package diff

import (
	"iter"
	"path"
	"slices"
	"strings"
	"unicode"

	"settings-ls/analysis/lazy"
	"settings-ls/schema"
)

// A word is a piece of a command or script that may name a file.
type word struct {
	// text has slashes between its parts, and a * for each variable but a leading one.
	text string
	// module is set if an interpreter would complete it to the name of a file.
	module bool
}

var (
	// remark matches the lines that run nothing: comments, and messages that go to no program or file.
	remark = lazy.Compile(`^[ \t]*(?:#(?:[^!\n].*)?|//.*|@?(?:echo|printf) (?:[^\n;|&<>$` + "`" + `\\]|\$[\w{]|>&2|\\.)*)\r?\n?$`)
	// caseLabel matches the patterns of a shell's case, which test a name and open no file.
	caseLabel    = lazy.Compile(`(?m)(?:^|\bin |;;)[ \t]*[\w./|*-]*[*|][\w./|*-]*\)`)
	wildcard     = lazy.Compile(`\{[\w.,-]*\}|\[[\w!^-]+\]|\?`)
	unquote      = strings.NewReplacer(`"`, "", `'`, "")
	importedList = lazy.Compile(`import\s*\([\w\s,]*\)`)
	variable     = lazy.Compile(`\$\{\w+\}|\$(?:env:)?\w+|%\w+%`)
	// quoted matches a name that tokensOf would cut up. Quotes cannot be paired in an unknown language, so any will do.
	quoted          = lazy.Compile(`["'][^"'\n]*[^\pL\pN_@+./\\*"'\n-][^"'\n]*\.\w+["']|(?:[^\s"']*\\ )+[^\s"']+`)
	quotedExtension = lazy.Compile(`\.\w+["']`)
)

// isLoader reports whether the word after a token names a module.
func isLoader(token string) bool {
	const loaders schema.Words = "-m from import require require_relative use node tsx ts-node bun run"
	name := path.Base(strings.ReplaceAll(token, `\`, "/"))
	return loaders.Has(name) || strings.TrimRight(name, "0123456789.") == "python"
}

func tokensOf(line string) []string {
	return strings.FieldsFunc(line, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !strings.ContainsRune(`_@+./\*-`, r)
	})
}

// replaceIn spares the expression a line without any of the characters that it needs: a whole code base may be read.
func replaceIn(line, needed string, expression lazy.Regexp, replacement string) string {
	if !strings.ContainsAny(line, needed) {
		return line
	}
	return expression().ReplaceAllString(line, replacement)
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// placesOf yields the offsets at which one of some names stands as a whole word, in any case. An expression is far slower.
func placesOf(text string, names ...string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for start, end := 0, 0; start < len(text); start = end + 1 {
			for end = start; end < len(text) && isWordByte(text[end]); {
				end++
			}
			for _, name := range names {
				if len(name) == end-start && strings.EqualFold(name, text[start:end]) && !yield(start) {
					return
				}
			}
		}
	}
}

func isWordByte(b byte) bool {
	return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' || b == '_'
}

func withoutRemarks(text string) string {
	var kept strings.Builder
	kept.Grow(len(text))
	for line := range strings.Lines(text) {
		if start := strings.TrimLeft(line, " \t@"); hasAnyPrefix(start, "#", "//", "echo ", "printf ") && remark.In(line) {
			line = line[len(strings.TrimSuffix(line, "\n")):]
		}
		kept.WriteString(line)
	}
	return kept.String()
}

// longestPath keeps the endings of a path few, whatever its length.
const longestPath = 256

func wordsOf(text string) []word {
	var words []word
	seen := map[word]bool{}
	add := func(text string, module bool) {
		text = strings.TrimLeft(strings.ReplaceAll(text, `\`, "/"), "@-")
		if strings.HasPrefix(text, "*/") {
			text = text[1:]
		}
		if w := (word{text, module}); strings.Trim(text, "*/") != "" && !seen[w] {
			seen[w], words = true, append(words, w)
		}
	}
	inContainer := strings.Contains(text, "docker") || strings.Contains(text, "podman")
	text = importedList().ReplaceAllStringFunc(withoutRemarks(text), func(list string) string { return strings.Join(strings.Fields(list), " ") })
	for line := range strings.Lines(text) {
		if strings.Contains(line, ")") {
			line = replaceIn(line, "*|", caseLabel, " ")
		}
		line = replaceIn(line, "$%", variable, "*")
		tokens := tokensOf(line)
		loads := false
		for _, t := range tokens {
			add(t, loads || tokens[0] == "import" || tokens[0] == "from")
			// The checkout may be mounted anywhere. Elsewhere than in a container, a base name alone says too little.
			for rest := t; t[0] == '/' && strings.Contains(rest, "/"); {
				if _, rest, _ = strings.Cut(rest, "/"); !strings.HasPrefix(rest, "*") && (inContainer || strings.Contains(rest, "/")) && len(rest) < longestPath {
					add(rest, loads)
				}
			}
			if len(t) > 2 && t[0] == '-' && t[1] != '-' {
				add(t[2:], false) // as in -fFILE
			}
			loads = isLoader(t) || loads && t[0] == '-'
		}
		if strings.Contains(line, "/") && strings.ContainsAny(line, `"'{[?`) {
			for _, joined := range tokensOf(replaceIn(unquote.Replace(line), "{[?", wildcard, "*")) {
				if strings.Contains(joined, "/") {
					add(joined, false)
				}
			}
		}
		if strings.Contains(line, `\ `) || strings.ContainsAny(line, `"'`) && quotedExtension.In(line) {
			for _, name := range quoted().FindAllString(line, -1) {
				add(strings.ReplaceAll(strings.Trim(name, `"'`), `\ `, " "), false)
			}
		}
	}
	return words
}
