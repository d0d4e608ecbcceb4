package schema

import (
	"encoding/json"
	"strings"
	"sync/atomic"
)

// A table is a JSON object of which only the members that are looked up get
// decoded, since a file uses a few of hundreds.
type table[T any] struct {
	object
	decoded []atomic.Pointer[T]
}

func newTable[T any](text string) *table[T] {
	var members object
	members.scan(text, nil)
	return tableOf[T](members)
}

func tableOf[T any](members object) *table[T] {
	return &table[T]{members, make([]atomic.Pointer[T], len(members.names))}
}

// lookup returns the member called name, or nil. The first time, build makes it from our copy of the name, and its text.
func (t *table[T]) lookup(name string, build func(name, text string) *T) *T {
	i, ok := t.places[name]
	if !ok {
		return nil
	}
	if t.decoded[i].Load() == nil {
		t.decoded[i].CompareAndSwap(nil, build(t.names[i], t.texts[i]))
	}
	return t.decoded[i].Load()
}

// decoded is the build function for a member that does not know its name.
func decoded[T any](_, text string) *T { return decode(text, new(T)) }

func decode[T any](text string, into *T) *T {
	if err := json.Unmarshal([]byte(text), into); err != nil {
		panic("schema: " + err.Error() + " in " + text)
	}
	return into
}

// An object holds the text of each member of a JSON object that is itself an object.
type object struct {
	names, texts []string // in the order of the text
	places       map[string]int
}

// text returns that of a member, or "".
func (o *object) text(name string) string {
	if i, ok := o.places[name]; ok {
		return o.texts[i]
	}
	return ""
}

// scan indexes the object that text starts with, and returns its length. Members
// named in inner are indexed in the same pass. The text must be valid JSON.
func (o *object) scan(text string, inner map[string]*object) int {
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
			o.names, o.texts = append(o.names, name), append(o.texts, text[i:i+length])
			i += length - 1
		case '}':
			o.places = make(map[string]int, len(o.names))
			for place, name := range o.names {
				o.places[name] = place
			}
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
