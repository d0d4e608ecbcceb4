package secret

import (
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
)

// A place is what the JSON around a value says about it.
type place struct {
	// name is the value's own, or stands for that of a credential which it is part of.
	name string
	// kind is the kind of credential that the name holds, or "".
	kind string
	// command is the start of the command line that the value is an argument of.
	command string
}

func named(name string) place { return place{name: name, kind: kindOfName(name)} }

// member returns the place of an object's member. The object's "command" is the program of its "args".
func (p place) member(name, program string) place {
	inner := named(name)
	switch {
	case p.kind == "" || inner.kind != "" && inner.kind != key:
	case slices.Contains([]string{"source", "type", "command", "args", "env"}, name): // a marketplace or server may have any name
	case p.name == "credentials" || p.kind == key || p.kind == guess: // the sandbox's "credentials" only lists what to protect
		inner = named(key)
	default:
		inner = named(token)
	}
	if name == "args" || name == "serverCommand" {
		inner.command = program[:min(len(program), longestShown)] + " "
	}
	return inner
}

// keyPlace returns the place of a member's name. A stray quote or comma can turn the end of a credential into one.
func keyPlace(member *jsonc.Node) place {
	i := member.Index()
	if i == 0 {
		return place{}
	}
	previous := member.Parent.Children[i-1]
	touches := previous.Span.End == member.Key.Span.Start && previous.Is(jsonc.String)
	if touches || member.Is(jsonc.Missing) {
		return named(previous.Name())
	}
	return place{}
}

// element returns the place of a list's element, given the text of each.
func (p place) element(i int, textOf func(int) string) place {
	isFlag := func(i int) bool { return i >= 0 && strings.HasPrefix(textOf(i), "-") }
	if p.command == "" && !isFlag(i) && !isFlag(i-1) {
		return p
	}
	// The first arguments name the program and its verb, and the last may be a flag.
	for j := range min(i, 4) {
		if j == 3 {
			j = i - 1
		}
		word := window(textOf(j), 0)
		if word == "" || skipWhile(word, 0, func(c byte) bool { return isTokenByte(c) || c == '/' }) < len(word) {
			word = "*"
		}
		p.command += word + " "
	}
	p.command = " " + p.command
	return p
}

func placeOf(n *jsonc.Node) place {
	switch {
	case n == nil || n.Parent == nil:
		return place{}
	case n.IsKey():
		return keyPlace(n.Parent)
	case n.Key == nil:
		return placeOf(n.Parent).element(n.Index(), func(i int) string { return n.Parent.Children[i].Text })
	}
	return placeOf(n.Parent).member(n.Key.Text, programOf(n))
}

func programOf(member *jsonc.Node) string {
	if member.Key.Text != "args" || !member.Is(jsonc.Array) {
		return ""
	}
	// Only the neighbours are searched, so that a huge object stays linear.
	siblings, i := member.Parent.Children, member.Index()
	near := jsonc.Node{Kind: jsonc.Object, Children: siblings[max(i-16, 0):min(i+16, len(siblings))]}
	return near.Get("command").Str()
}

// find reads an argument as part of its command line, and any other value by its name.
func (p place) find(value string) []Match {
	if p.command == "" || p.kind != "" {
		return FindNamed(p.name, value)
	}
	var found []Match
	offset := len(p.command + argumentQuote)
	for _, match := range Find(p.command + argumentQuote + value + argumentQuote) {
		match.Start, match.End = max(match.Start-offset, 0), min(match.End-offset, len(value))
		if match.Start < match.End {
			found = append(found, match)
		}
	}
	return found
}

// MaskValue masks a decoded JSON value that stands under the given name. It returns a copy.
func MaskValue(name string, value any) any { return place{}.member(name, "").mask(value) }

// MaskAt is MaskValue for a value that stands at n, where an outer name or a flag before it may mark it as secret.
func MaskAt(n *jsonc.Node, value any) any { return placeOf(n).mask(value) }

func (p place) mask(value any) any {
	switch value := value.(type) {
	case string:
		return Redact(value, p.find(value))
	case float64:
		if len(p.find(jsonc.Marshal(value))) > 0 {
			return Redacted
		}
	case []any:
		masked := make([]any, len(value))
		textOf := func(i int) string { text, _ := value[i].(string); return text }
		for i, element := range value {
			masked[i] = p.element(i, textOf).mask(element)
		}
		return masked
	case map[string]any:
		masked := make(map[string]any, len(value))
		program, _ := value["command"].(string)
		for name, member := range value {
			masked[Mask(name)] = p.member(name, program).mask(member)
		}
		return masked
	}
	return value
}

// Found is a credential in a file.
type Found struct {
	Match // offsets in Node.Text
	Node  *jsonc.Node
	Span  source.Span
}

// InTree returns the credentials in a file's names and values, in the order of the text.
func InTree(tree *jsonc.Tree) []Found { return place{}.appendFound(nil, tree.Root) }

func (p place) appendFound(found []Found, n *jsonc.Node) []Found {
	switch {
	case n.Is(jsonc.Object):
		for _, member := range n.Children {
			found = keyPlace(member).appendFound(found, member.Key)
			found = p.member(member.Key.Text, programOf(member)).appendFound(found, member)
		}
	case n.Is(jsonc.Array):
		for i, element := range n.Children {
			found = p.element(i, func(i int) string { return n.Children[i].Text }).appendFound(found, element)
		}
	case (n.Is(jsonc.String) || n.Is(jsonc.Number)) && (p.kind != "" || p.command != "" || isSecretByItself(n)):
		matches := p.find(n.Text)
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

// isSecretByItself reports whether a text holds a credential wherever it stands. An edit tests only the one that it changes.
func isSecretByItself(n *jsonc.Node) bool {
	return n.Facts.Get(func() uint32 { return uint32(min(len(Find(n.Text)), 1)) }) != 0
}
