// Package hook models hooks: when a matcher and an "if" let one run, what it is given, and what its answer means.
package hook

import (
	"regexp"
	"slices"
	"strings"

	"settings-ls/schema"
)

const nameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

func isName(text string) bool { return strings.Trim(text, nameCharacters) == "" }

// A Matcher is the parsed matcher of a group.
type Matcher struct {
	// All is set if it fires every time, as on an event that ignores matchers.
	All bool
	// Invalid says why JavaScript rejects the expression, which then never fires.
	Invalid error
	// Branches are the alternatives, any of which makes it fire.
	Branches []Branch

	event *schema.Event
}

// A Branch is one name of a list, or one alternative of a regular expression.
type Branch struct {
	Text       string
	Start, End int // in the matcher

	fromStart, toEnd bool           // anchors; a name in a list has both
	literal          bool           // Text has no special characters
	re               *regexp.Regexp // nil if literal, or if only JavaScript can evaluate it
}

// IsWildcard reports whether a matcher is one of the spellings of "everything".
func IsWildcard(matcher string) bool { return matcher == "" || matcher == "*" || matcher == ".*" }

// ParseMatcher reads a matcher as Claude Code does for this event.
func ParseMatcher(text string, event *schema.Event) *Matcher {
	m := &Matcher{event: event}
	listed := nameCharacters + "|, "
	if event.PipesOnly {
		listed = strings.TrimSuffix(nameCharacters, "-") + "|"
	}
	switch {
	case IsWildcard(text) || event.Matches == "":
		m.All = true
	case strings.Trim(text, listed) == "":
		m.addNames(text)
	default:
		if _, _, m.Invalid = translate(text); m.Invalid == nil {
			m.addAlternatives(Branch{Text: text, End: len(text)})
		}
	}
	return m
}

func (m *Matcher) addNames(list string) {
	offset := 0
	for item := range strings.SplitSeq(strings.ReplaceAll(list, ",", "|"), "|") {
		if name := strings.TrimSpace(item); name != "" {
			start := offset + strings.Index(item, name)
			m.Branches = append(m.Branches, Branch{Text: name, Start: start, End: start + len(name), fromStart: true, toEnd: true, literal: true})
		}
		offset += len(item) + 1
	}
}

// addAlternatives splits a valid expression at its outermost bars, looking inside ^(…)$.
func (m *Matcher) addAlternatives(b Branch) {
	if bars := outermost(b.Text, '|'); len(bars) > 0 {
		start := 0
		for _, bar := range append(bars, len(b.Text)) {
			m.addAlternatives(b.slice(start, bar))
			start = bar + 1
		}
		return
	}
	if strings.HasPrefix(b.Text, "^") {
		b = b.slice(1, len(b.Text))
		b.fromStart = true
	}
	if strings.HasSuffix(b.Text, "$") && !strings.HasSuffix(b.Text, `\$`) {
		b = b.slice(0, len(b.Text)-1)
		b.toEnd = true
	}
	if inner, ok := b.insideGroup(); ok {
		m.addAlternatives(inner)
		return
	}
	if b.literal = isName(b.Text); !b.literal {
		b.compile()
	}
	m.Branches = append(m.Branches, b)
}

func (b Branch) slice(start, end int) Branch {
	b.Text, b.Start, b.End = b.Text[start:end], b.Start+start, b.Start+end
	return b
}

// insideGroup returns the content of a plain group that spans the whole branch.
func (b Branch) insideGroup() (Branch, bool) {
	if closers := outermost(b.Text, ')'); len(closers) != 1 || closers[0] != len(b.Text)-1 || b.Text[0] != '(' {
		return b, false
	}
	inner := b.slice(1, len(b.Text)-1)
	if strings.HasPrefix(inner.Text, "?:") {
		inner = inner.slice(2, len(inner.Text))
	}
	// Nested groups stay whole, which keeps the work linear.
	return inner, !strings.HasPrefix(inner.Text, "?") && !strings.Contains(inner.Text, "(")
}

// outermost returns where c stands outside all groups and classes; a ) counts as outside its own group.
func outermost(expression string, c byte) (offsets []int) {
	depth, inClass := 0, false
	for i := 0; i < len(expression); i++ {
		switch char := expression[i]; {
		case char == '\\':
			i++
			continue
		case inClass || char == '[':
			inClass = char != ']'
			continue
		case char == '(':
			depth++
		case char == ')':
			depth--
		}
		if depth == 0 && expression[i] == c {
			offsets = append(offsets, i)
		}
	}
	return offsets
}

func (b *Branch) compile() {
	expression, ok, _ := translate(b.Text)
	if b.fromStart {
		expression = "^" + expression
	}
	if b.toEnd {
		expression += "$"
	}
	if ok {
		b.re, _ = regexp.Compile(expression) // nil past regexp's size limits, which leaves it undecided
	}
}

func (b *Branch) undecided() bool { return !b.literal && b.re == nil }

func (b *Branch) matches(value string) bool {
	switch {
	case !b.literal:
		return b.re != nil && b.re.MatchString(value)
	case b.fromStart && b.toEnd:
		return value == b.Text
	case b.fromStart:
		return strings.HasPrefix(value, b.Text)
	case b.toEnd:
		return strings.HasSuffix(value, b.Text)
	}
	return strings.Contains(value, b.Text)
}

// Matches reports whether the matcher fires for a tool's name or another value
// of its event. decided is false if that takes a look-ahead or the like.
func (m *Matcher) Matches(value string) (fires, decided bool) {
	names := []string{value}
	if tool := schema.LookupTool(value); tool != nil && m.event.AboutTool() {
		names = append(names, tool.Aliases...)
	}
	decided = true
	for _, b := range m.Branches {
		if slices.ContainsFunc(names, b.matches) {
			return true, true
		}
		decided = decided && !b.undecided()
	}
	return m.All, decided
}
