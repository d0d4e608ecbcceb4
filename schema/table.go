package schema

import (
	"encoding/json"
	"strings"
	"sync"
)

// A table is a JSON object of which only the members that are looked up get
// decoded, since a file uses a few of hundreds.
type table[T any] struct {
	object
	decoded sync.Map // name → *T
}

func newTable[T any](text string) *table[T] {
	t := new(table[T])
	t.scan(text, nil)
	return t
}

// lookup returns the member called name, decoded into blank(), or nil.
func (t *table[T]) lookup(name string, blank func() *T) *T {
	text, ok := t.texts[name]
	if !ok {
		return nil
	}
	entry, ok := t.decoded.Load(name)
	if !ok {
		entry, _ = t.decoded.LoadOrStore(name, decode(text, blank()))
	}
	return entry.(*T)
}

func decode[T any](text string, into *T) *T {
	if err := json.Unmarshal([]byte(text), into); err != nil {
		panic("schema: " + err.Error() + " in " + text)
	}
	return into
}

// An object holds the text of each member of a JSON object that is itself an object.
type object struct {
	names []string // in the order of the text
	texts map[string]string
}

// scan indexes the object that text starts with, and returns its length. Members
// named in inner are indexed in the same pass. The text must be valid JSON.
func (o *object) scan(text string, inner map[string]*object) int {
	o.texts = map[string]string{}
	var name string
	for i := strings.IndexByte(text, '{') + 1; ; i++ {
		switch text[i] {
		case '"':
			end := closingQuote(text, i)
			name, i = text[i+1:end], end
		case '[':
			i += containerLength(text[i:]) - 1
		case '{':
			var length int
			if member := inner[name]; member != nil {
				length = member.scan(text[i:], nil)
			} else {
				length = containerLength(text[i:])
			}
			if strings.Contains(name, `\`) {
				name = *decode(`"`+name+`"`, new(string))
			}
			o.names, o.texts[name] = append(o.names, name), text[i:i+length]
			i += length - 1
		case '}':
			return i + 1
		}
	}
}

// containerLength measures the object or list that text starts with.
func containerLength(text string) int {
	for i, depth := 0, 0; ; i++ {
		switch text[i] {
		case '"':
			i = closingQuote(text, i)
		case '\n':
			for strings.HasPrefix(text[i+1:], "    ") { // only for speed
				i += 4
			}
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
}

func closingQuote(text string, at int) int {
	for {
		at += 1 + strings.IndexByte(text[at+1:], '"')
		escapes := 0
		for text[at-1-escapes] == '\\' {
			escapes++
		}
		if escapes%2 == 0 {
			return at
		}
	}
}
