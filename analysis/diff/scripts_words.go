package diff

import (
	"path/filepath"
	"strings"

	"settings-ls/analysis/lazy"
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
	remark = lazy.Compile(`(?m)^[ \t]*(?:#(?:[^!\n].*)?|//.*|@?(?:echo|printf) (?:[^\n;|&<>$` + "`" + `\\]|\$[\w{]|>&2|\\.)*)\r?$`)
	// caseLabel matches the patterns of a shell's case, which test a name and open no file.
	caseLabel    = lazy.Compile(`(?m)(?:^|\bin |;;)[ \t]*[\w./|*-]*[*|][\w./|*-]*\)`)
	wildcard     = lazy.Compile(`\{[\w.,-]*\}|\[[\w!^-]+\]|\?`)
	unquote      = strings.NewReplacer(`"`, "", `'`, "")
	importedList = lazy.Compile(`import\s*\([\w\s,]*\)`)
	variable     = lazy.Compile(`\$\{\w+\}|\$(?:env:)?\w+|%\w+%`)
	token        = lazy.Compile(`[\pL\pN_@+./\\*-]+`)
	// quoted matches a name that token would cut up. Quotes cannot be paired in an unknown language, so any will do.
	quoted = lazy.Compile(`["'][^"'\n]*[^\pL\pN_@+./\\*"'\n-][^"'\n]*\.\w+["']|(?:[^\s"']*\\ )+[^\s"']+`)
	loader = lazy.Compile(`^(?:-m|from|import|require(?:_relative)?|use|node|tsx|ts-node|bun|run|python[\d.]*)$`)
)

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
	text = importedList().ReplaceAllStringFunc(remark().ReplaceAllString(text, ""), func(list string) string { return strings.Join(strings.Fields(list), " ") })
	for line := range strings.Lines(variable().ReplaceAllString(caseLabel().ReplaceAllString(text, " "), "*")) {
		tokens := token().FindAllString(line, -1)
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
			loads = loader.In(filepath.Base(t)) || loads && t[0] == '-'
		}
		if !strings.ContainsAny(line, `"'\{[?`) {
			continue
		}
		for _, joined := range token().FindAllString(wildcard().ReplaceAllString(unquote.Replace(line), "*"), -1) {
			if strings.Contains(joined, "/") {
				add(joined, false)
			}
		}
		for _, name := range quoted().FindAllString(line, -1) {
			add(strings.ReplaceAll(strings.Trim(name, `"'`), `\ `, " "), false)
		}
	}
	return words
}
