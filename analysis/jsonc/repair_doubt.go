package jsonc

import (
	"slices"
	"strings"

	"settings-ls/analysis/lazy"
	"settings-ls/analysis/source"
)

// The repair pass reads every text somehow, which serves the checks and the
// editor. Writing that reading into the file takes more: no other reading may
// explain the text as well.

// doubtIf marks the last fault as having a second reading.
func (r *repairer) doubtIf(ambiguous bool) {
	if fault := &r.faults[len(r.faults)-1]; ambiguous {
		fault.Doubt = fault.Span
	}
}

// withholdFixes finds the doubts that only the whole text shows. It takes the
// fix from each fault that is in doubt, or may be an effect of one that is.
func (t *Tree) withholdFixes(patches []source.Edit) {
	t.doubtBrackets(patches)
	// A quote that was put in the wrong place leaves separators missing around it.
	lacksSeparator := map[int]bool{}
	for _, f := range t.Faults {
		if f.Cause == MissingComma || f.Cause == MissingColon {
			lacksSeparator[f.Span.Line()] = true
		}
	}
	for i, f := range t.Faults {
		if f.Guess && (len(f.Fix) == 0 || f.Cause.isAboutQuotes() && lacksSeparator[f.Span.Line()]) {
			t.Faults[i].Doubt = f.Span
		}
	}
	t.doubtJoins()

	first := slices.IndexFunc(t.Faults, Fault.InDoubt)
	if first < 0 {
		return
	}
	doubt := t.Faults[first].Doubt
	for i, f := range t.Faults {
		if !f.InDoubt() && (f.Guess || f.Cause == Comment || f.Span.Line() >= doubt.Line()) {
			t.Faults[i].Doubt = doubt
		}
		if t.Faults[i].InDoubt() {
			t.Faults[i].Fix = nil
		}
	}
}

var (
	anyQuote = lazy.Compile(`["'“”‘’]`)
	// seam is what stands between two strings, and so is no proof of being inside one.
	seam = lazy.Compile(`[,:\[{]\s*["“]|["”][\s\]}]*[,:]|,\s*\n`)
	// earlyEnd is a first inner quote that could end its string.
	earlyEnd = lazy.Compile(`^[^"'“”‘’]*["'“”‘’][\s\]}]*[,:]\s*["'“‘\[{]`)
	// nextComment is the start of a comment inside one that lost its end.
	nextComment = lazy.Compile(`/\*\s|\s/\*\w`)
	// escape is a backslash with what it escapes, and the character before it if that continues a path.
	escape = lazy.Compile(`[\w:]\\\\|\\u[[:xdigit:]]{4}|(?s:\\.?)`)
)

// isWhole reports whether text could be all of a rule or a name, and not just a part.
func isWhole(text string) bool {
	return text != "" && text == strings.Trim(text, blanks+",:") && strings.Count(text, "(") == strings.Count(text, ")")
}

// hasDoubtfulEnds reports whether a string whose quotes have the given fault could end elsewhere.
func (r *repairer) hasDoubtfulEnds(body string, cause Cause) bool {
	switch cause {
	case SingleQuotes, SmartQuotes:
		return earlyEnd.In(body)
	case UnclosedString:
		// With nothing after it, "Bash may be what is left of "Bash(make)".
		mayBeCut := r.innermost() == '[' && !strings.HasSuffix(body, ")") && r.lineEnd(r.pos) == r.pos
		// A quote without a partner may be the closing one, of another kind.
		hasLoneQuote := len(anyQuote().FindAllString(body, -1))%2 == 1
		return mayBeCut || hasLoneQuote || !isWhole(body) || seam.In(body)
	case UnescapedQuote, LineBreakInString:
		return seam.In(body)
	}
	return false
}

// hasDoubtfulEscapes reports whether a faulty string has an escape that may be
// meant letter for letter: in `\brm\s`, the \s shows that \b may be no backspace.
func hasDoubtfulEscapes(body string, quote rune, hasBareQuotes bool) bool {
	valid, invalid := false, false
	for _, found := range escape().FindAllString(body, -1) {
		switch {
		case found == `\'` && quote == '\'', found == `\"`, found[0] != '\\':
		case found == `\'`, found == `\b`, found == `\f`:
			return true
		case escapeLength(found) == 0:
			invalid = true
		default:
			valid = true
		}
	}
	lostItsQuote := invalid && strings.Count(body, `\"`)%2 == 1
	return lostItsQuote || valid && (invalid || hasBareQuotes || isWindowsPath(body))
}

// swallowedSeparator reports whether the separator that is missing after a token may be just inside a quote beside it.
func (r *repairer) swallowedSeparator(tokenEnd int, separator string) bool {
	before, endsString := strings.CutSuffix(r.text[:tokenEnd], `"`)
	after, startsString := strings.CutPrefix(r.text[r.pos:], `"`)
	return endsString && strings.HasSuffix(strings.TrimRight(before, blanks), separator) || startsString && strings.HasPrefix(strings.TrimLeft(after, blanks), separator)
}

// fitsWithoutQuotes reports whether a word holds nothing that belongs to a string or key beside it.
func fitsWithoutQuotes(word string) bool {
	name, _, _ := strings.Cut(word, "(")
	return !strings.Contains(word, `\`) && !anyQuote.In(name) && (!strings.Contains(name, ":") || strings.Contains(name, "://"))
}
