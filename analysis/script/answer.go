package script

import (
	"cmp"
	"strings"

	"settings-ls/analysis/shell"
)

// An Answer is a JSON object that code prints, and where it is written.
type Answer struct {
	shell.Excerpt
	Object Object
	// In is where it is made, if that is not where it is printed.
	In *Branch
}

// An Object holds strings, booleans, objects, and nil for anything else and for what is computed.
type Object map[string]any

// more is the key that marks an object which may have further members.
const more = hole

// Has reports whether the object surely has a member.
func (o Object) Has(key string) bool { _, ok := o[key]; return ok }

// Lacks reports whether it surely has not.
func (o Object) Lacks(key string) bool { return !o.Has(key) && !o.IsOpen() }

// IsOpen reports whether it may have members that are not known.
func (o Object) IsOpen() bool { return o.Has(more) }

// Str returns a member that is a constant string, or "".
func (o Object) Str(key string) string { text, _ := o[key].(string); return text }

// Child returns a member that is an object, or nil.
func (o Object) Child(key string) Object { child, _ := o[key].(Object); return child }

// open notes that the code changes the object after making it.
func (o Object) open() {
	o[more] = nil
	for key := range o {
		if child := o.Child(key); child != nil {
			child.open()
		}
	}
}

// answersIn reads text that is one JSON object, or a jq program that makes one with these variables.
func answersIn(at shell.Excerpt, text string, variables map[string]string) []Answer {
	if text = strings.TrimSpace(strings.TrimSuffix(text, `\n`)); !strings.HasPrefix(text, "{") {
		return nil
	}
	if tokens, ok := tokenize(text, false); ok && len(tokens) == 1 {
		return []Answer{{Excerpt: at, Object: objectOf(tokens[0], false, func(name string) value { return value{text: cmp.Or(variables[name], hole)} })}}
	}
	return nil
}

// objectOf reads a literal of JSON, jq, Python or JavaScript. Only in Python is a bare key a variable.
func objectOf(literal token, python bool, lookup func(name string) value) Object {
	object := Object{}
	for _, member := range split(literal.inner, ",") {
		key := member[0]
		if key.kind != stringToken && (key.kind != nameToken || python) || strings.Contains(key.Text, hole) || len(member) > 1 && !member[1].is(":") {
			object[more] = nil
			continue
		}
		object[key.Text] = nil
		if len(member) > 2 {
			member = member[2:]
		}
		switch first := member[0]; {
		case len(member) > 1:
		case first.is("{"):
			object[key.Text] = objectOf(first, python, lookup)
		case first.is("true", "True", "false", "False"):
			object[key.Text] = first.is("true", "True")
		default:
			text := first.Text
			if first.kind != stringToken {
				text = lookup(text).text
			}
			if !ContainsAny(text, hole, "%s") {
				object[key.Text] = text
			}
		}
	}
	return object
}
