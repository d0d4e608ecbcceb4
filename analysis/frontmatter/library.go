package frontmatter

import (
	"errors"
	"io"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lazy"
	"settings-ls/analysis/source"
)

// This file bridges the YAML library and Claude Code's parser (front-matter/library-gaps). Every character keeps its line and column.

// pairBackslash stands in for the backslashes of an escaped surrogate pair, which the library refuses. It is no character of Unicode.
const pairBackslash = "\ufdd0"

var (
	escapedPair = lazy.Compile(`\\(u[dD][89abAB][[:xdigit:]]{2})\\(u[dD][c-fC-F][[:xdigit:]]{2})`)
	hiddenPair  = lazy.Compile(`(` + pairBackslash + `u....){2}`)
)

// forLibrary replaces what the library refuses, or takes for a line break, and Claude Code does not.
func forLibrary(text string) string {
	text = strings.Map(func(r rune) rune {
		if r != 0 && r != '\n' && r != '\t' && unicode.IsControl(r) || strings.ContainsRune("\u2028\u2029\ufeff\ufffe\uffff"+pairBackslash, r) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
	if !strings.Contains(text, `\u`) {
		return text
	}
	return escapedPair().ReplaceAllString(text, pairBackslash+"${1}"+pairBackslash+"${2}")
}

// textOf returns a scalar's value, with the pairs that forLibrary hid.
func textOf(y *yaml.Node) string {
	if !strings.Contains(y.Value, pairBackslash) {
		return y.Value
	}
	return hiddenPair().ReplaceAllStringFunc(y.Value, func(pair string) string {
		if pair = strings.ReplaceAll(pair, pairBackslash, `\`); y.Style&yaml.DoubleQuotedStyle == 0 {
			return pair
		}
		return jsonc.Parse(source.NewFile("", `"`+pair+`"`)).Root.Text
	})
}

// The library takes only ASCII in the names of anchors. Each other character that it stops at costs another reading, and gets one of standIns.
const (
	standIns    = "^~;$@=+<>|%`?!#/\\()'"
	maxReadings = 64
)

// load reads one document, and leaves its aliases unexpanded.
func load(text string) (*yaml.Node, error) {
	standInOf := map[rune]rune{}
	for readings := 1; ; readings++ {
		document, err := loadOnce(text)
		fault, ok := errors.AsType[*yaml.LoadError](err)
		if !ok || readings == maxReadings || len(standInOf) == len(standIns) {
			return document, err
		}
		runes, token, at := []rune(text), fault.ContextMark.Index, fault.Mark.Index
		if fault.Stage != yaml.ScannerStage || token >= at || at >= len(runes) || runes[at] <= unicode.MaxASCII || runes[token] != '&' && runes[token] != '*' {
			return document, err
		}
		if standInOf[runes[at]] == 0 {
			standInOf[runes[at]] = rune(standIns[len(standInOf)])
		}
		runes[at] = standInOf[runes[at]]
		text = string(runes)
	}
}

func loadOnce(text string) (*yaml.Node, error) {
	var document, second yaml.Node
	loader, err := yaml.NewLoader(strings.NewReader(text), yaml.WithV3Defaults())
	if err == nil {
		err = loader.Load(&document)
	}
	if err == nil {
		if err = loader.Load(&second); err == nil {
			err = &yaml.LoadError{Mark: yaml.Mark{Line: second.Line}}
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return &document, err
}

// isPastLimit reports whether the library gave up on a text that may be sound. Its error has no type.
func isPastLimit(err error) bool {
	return err != nil && strings.Contains(err.Error(), "exceeded max depth")
}

// lineOf returns the line to blame for an error of load.
func lineOf(err error) int {
	switch fault, ok := errors.AsType[*yaml.LoadError](err); {
	case !ok:
		return 1
	case fault.ContextMark.Line > 0 && fault.Stage == yaml.ScannerStage:
		return fault.ContextMark.Line // where the unfinished token starts
	default:
		return fault.Mark.Line
	}
}
