// Package secret finds credentials in settings, to report them and to keep them out of every output.
package secret

import (
	"slices"
	"strings"
)

// Redacted stands in for a credential.
const Redacted = "[redacted]"

// A Match is a credential at text[Start:End].
type Match struct {
	Start, End int
	// Kind names it for a message: "GitHub token", "password".
	Kind string
	// Credible is false for a value that only its place marks as secret, such
	// as PASSWORD=test. It is masked all the same, but not worth a finding.
	Credible bool
}

// FindNamed is Find for the value of a variable, header or key with the given name.
func FindNamed(name, value string) []Match {
	found := Find(value)
	kind := kindOfName(name)
	if kind == "" {
		return found
	}
	match, ok := judge(kind, value, skipScheme(value, 0), len(value))
	if !ok {
		return found
	}
	if len(found) > 0 {
		match.Kind, match.Credible = found[0].Kind, slices.ContainsFunc(found, func(m Match) bool { return m.Credible })
	}
	return []Match{match}
}

// Mask returns text with each credential replaced by Redacted.
func Mask(text string) string { return Redact(text, Find(text)) }

// Masker returns a Mask for quotations from whole, which may lack the flag or name that marks a value as secret.
func Masker(whole string) func(quotation string) string {
	var values []string
	for _, match := range Find(whole) {
		values = append(values, whole[match.Start:match.End])
	}
	if values == nil {
		return Mask
	}
	hide := Hider(values, Redacted)
	return func(quotation string) string { return hide(Mask(quotation)) }
}

// Hider returns a function that masks the given credentials wherever they stand, and their pieces too:
// a quotation may be cut short, split into words or put in lower case. It spares the pieces that public has.
func Hider(values []string, public string) func(text string) string {
	const longest = 6
	pieces := map[string]bool{}
	for _, value := range values {
		for i := 0; i == 0 || i+longest <= len(value); i++ {
			piece := value[i:min(i+longest, len(value))]
			pieces[piece], pieces[strings.ToLower(piece)] = true, true
		}
	}
	find := func(text string) (found []Match) {
		for i := 0; i < len(text) && len(pieces) > 0; i++ {
			for end := i + minLength; end <= min(i+longest, len(text)); end++ {
				if pieces[text[i:end]] {
					found = append(found, Match{Start: i, End: end})
				}
			}
		}
		return found
	}
	for _, match := range find(public) {
		delete(pieces, public[match.Start:match.End])
	}
	return func(text string) string { return Redact(text, find(text)) }
}

// Redact replaces the matches, which are in order of their starts and may overlap.
func Redact(text string, matches []Match) string {
	if len(matches) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for i, match := range matches {
		if i == 0 || match.Start >= done {
			out.WriteString(text[done:match.Start])
			out.WriteString(Redacted)
		}
		done = max(done, match.End)
	}
	out.WriteString(text[done:])
	return out.String()
}
