// Package secret finds credentials in settings, to report them and to keep them out of every output.
package secret

import (
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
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
	if kind == "" || len(found) > 0 && (found[0].Start == 0 && found[0].End == len(value) || strings.ContainsAny(value, " /")) {
		return found
	}
	if match, ok := judge(kind, value, skipScheme(value, 0), len(value)); ok {
		match.Credible = match.Credible || len(found) > 0
		return []Match{match}
	}
	return found
}

// Mask returns text with each credential replaced by Redacted.
func Mask(text string) string { return Redact(text, Find(text)) }

// MaskNamed is Mask for the value of a variable, header or key with the given name.
func MaskNamed(name, value string) string { return Redact(value, FindNamed(name, value)) }

// Masker returns a Mask for quotations from whole, which may lack the flag or name that marks a value as secret.
func Masker(whole string) func(quotation string) string {
	var pairs []string
	for _, match := range Find(whole) {
		pairs = append(pairs, whole[match.Start:match.End], Redacted)
	}
	if pairs == nil {
		return Mask
	}
	replacer := strings.NewReplacer(pairs...)
	return func(quotation string) string { return replacer.Replace(Mask(quotation)) }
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

// MaskValue masks a decoded JSON value that stands under the given name. It returns a copy.
func MaskValue(name string, value any) any {
	switch value := value.(type) {
	case string:
		return MaskNamed(name, value)
	case float64:
		if len(FindNamed(name, jsonc.Marshal(value))) > 0 {
			return Redacted
		}
	case []any:
		masked := make([]any, len(value))
		for i, element := range value {
			previous := ""
			if i > 0 {
				previous, _ = value[i-1].(string)
			}
			masked[i] = MaskValue(elementName(name, previous), element)
		}
		return masked
	case map[string]any:
		masked := make(map[string]any, len(value))
		for key, member := range value {
			masked[Mask(key)] = MaskValue(memberName(name, key), member)
		}
		return masked
	}
	return value
}

// memberName names a member. Inside an object with a credential's name, whatever looks random is one.
func memberName(object, member string) string {
	if kindOfName(object) != "" && kindOfName(member) == "" {
		return key
	}
	return member
}

// elementName names a list element: after its flag, as in ["--token", "…"], or else after its list.
func elementName(list, previous string) string {
	if strings.HasPrefix(previous, "--") {
		return previous
	}
	return list
}

// Found is a credential in a file.
type Found struct {
	Match // offsets in Node.Text
	Node  *jsonc.Node
	Span  source.Span
}

// InTree returns the credentials in a file's values, in the order of the text.
func InTree(tree *jsonc.Tree) []Found {
	return appendFound(nil, tree.Root, "")
}

func appendFound(found []Found, n *jsonc.Node, name string) []Found {
	switch {
	case n.Is(jsonc.Object):
		for _, member := range n.Children {
			found = appendFound(found, member, memberName(name, member.Key.Text))
		}
	case n.Is(jsonc.Array):
		if kindOfName(name) == "" {
			name = ""
		}
		previous := ""
		for _, element := range n.Children {
			found = appendFound(found, element, elementName(name, previous))
			previous = element.Text
		}
	case n.Is(jsonc.String) || n.Is(jsonc.Number):
		matches := FindNamed(name, n.Text)
		if len(matches) == 0 {
			break
		}
		parts := make([][2]int, len(matches))
		for i, match := range matches {
			parts[i] = [2]int{match.Start, match.End}
		}
		for i, span := range n.SubSpans(parts) {
			found = append(found, Found{matches[i], n, span})
		}
	}
	return found
}
