package device

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/smallstep/pkcs7"
	"howett.net/plist"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/vfs"
)

// An item is a value of a property list. It is decoded a level at a time,
// since a small binary list can repeat its parts without bound.
type item struct {
	decode func(any) error
	// tag is the value in the XML, if there is any.
	*tag
	key place
}

// UnmarshalPlist implements plist.Unmarshaler.
func (i *item) UnmarshalPlist(decode func(any) error) error {
	i.decode, i.tag = decode, new(tag)
	return nil
}

// members returns a dictionary's values, and nil for any other item.
func (i item) members() (members map[string]item) {
	if i.decode == nil || i.decode(&members) != nil {
		return nil
	}
	for pair := range slices.Chunk(i.Children, 2) {
		if member, ok := members[pair[0].Text]; ok {
			member.key, member.tag = pair[0].start, pair[len(pair)-1]
			members[pair[0].Text] = member
		}
	}
	return members
}

// elements returns an array's values.
func (i item) elements() (elements []item, ok bool) {
	if i.decode == nil || i.decode(&elements) != nil {
		return nil, false
	}
	for n := range min(len(elements), len(i.Children)) {
		elements[n].tag = i.Children[n]
	}
	return elements, true
}

func (i item) text() (text string, ok bool) { return text, i.decode != nil && i.decode(&text) == nil }

// A tag is an XML element with the place where its content starts, which the plist library does not keep.
type tag struct {
	Text     string `xml:",chardata"`
	Children []*tag `xml:",any"`
	start    place
}

// UnmarshalXML implements xml.Unmarshaler.
func (t *tag) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	line, column := d.InputPos()
	t.start = place{line - 1, column - len(`>"`)}
	type plain tag
	return d.DecodeElement((*plain)(t), &start)
}

// readPropertyList reads the domain's preferences, or a configuration profile that delivers them.
func readPropertyList(text string) (Policy, error) {
	if signed, err := pkcs7.Parse([]byte(text)); err == nil {
		text = string(signed.Content)
	}
	var root item
	format, err := plist.Unmarshal([]byte(text), &root)
	var document tag
	if !strings.HasPrefix(text, "bplist") {
		if syntax, ok := errors.AsType[*xml.SyntaxError](xml.Unmarshal([]byte(text), &document)); ok {
			return Policy{}, Error(fmt.Sprintf("XML that is not well formed, on line %d", syntax.Line))
		}
	}
	if err == nil && len(document.Children) > 0 {
		root.tag = document.Children[0]
	}
	if err != nil || format != plist.XMLFormat && format != plist.BinaryFormat || root.members() == nil {
		return Policy{}, Error("no property list with a dictionary at its top, in UTF-8 XML or in binary")
	}
	settings := preferences(root)
	if settings == nil {
		return Policy{}, Error("no payload for `" + Domain + "`")
	}
	w := writer{linePerValue: format == plist.BinaryFormat}
	err = w.object(root.start, settings, 0)
	return Policy{JSON: w.String()}, err
}

// preferences returns the settings in a list, or nil if it is a profile without any.
func preferences(root item) map[string]item {
	payloads := []item{root}
	if kind, _ := root.members()["PayloadType"].text(); kind == "Configuration" {
		payloads = domainPayloads(root)
	}
	if payloads == nil {
		return nil
	}
	settings := map[string]item{}
	for _, payload := range payloads {
		maps.Copy(settings, payload.members())
	}
	maps.DeleteFunc(settings, func(name string, _ item) bool { return strings.HasPrefix(name, "Payload") })
	return settings
}

// domainPayloads returns a profile's payloads of the domain's own type, and what custom settings force on it.
func domainPayloads(profile item) (found []item) {
	payloads, _ := profile.members()["PayloadContent"].elements()
	for _, payload := range payloads {
		if kind, _ := payload.members()["PayloadType"].text(); kind == Domain {
			found = append(found, payload)
		}
		forced, _ := payload.members()["PayloadContent"].members()[Domain].members()["Forced"].elements()
		for _, entry := range forced {
			found = append(found, entry.members()["mcx_preference_settings"])
		}
	}
	return found
}

// A writer writes items as JSON.
type writer struct {
	layout
	linePerValue bool
}

func (w *writer) write(at place, text string) {
	if w.linePerValue && w.Len() > 0 {
		at = place{w.at.line + 1, 0}
	}
	w.put(at, text)
}

func (w *writer) value(i item, depth int) error {
	if depth > jsonc.MaxDepth || w.Len() > vfs.MaxFileSize {
		return Error("settings that are nested deeper than " + strconv.Itoa(jsonc.MaxDepth) + " levels, or " + vfs.ErrTooLarge.Error())
	}
	if text, ok := i.text(); ok {
		w.write(i.start, jsonc.Quote(text))
		return nil
	}
	if members := i.members(); members != nil {
		return w.object(i.start, members, depth)
	}
	if elements, ok := i.elements(); ok {
		return w.list(i.start, "[]", len(elements), func(n int) error { return w.value(elements[n], depth+1) })
	}
	var scalar any
	_ = i.decode(&scalar) // any item fits
	switch scalar.(type) {
	case bool, int64, uint64, float32, float64:
		w.write(i.start, fmt.Sprint(scalar))
		return nil
	}
	return Error("a date or data among the settings, which JSON cannot hold")
}

func (w *writer) object(at place, members map[string]item, depth int) error {
	names := slices.SortedFunc(maps.Keys(members), func(a, b string) int {
		x, y := members[a].key, members[b].key
		return cmp.Or(x.line-y.line, x.column-y.column, strings.Compare(a, b))
	})
	return w.list(at, "{}", len(names), func(n int) error {
		w.write(members[names[n]].key, jsonc.Quote(names[n])+":")
		return w.value(members[names[n]], depth+1)
	})
}

func (w *writer) list(at place, brackets string, length int, entry func(n int) error) error {
	w.write(at, brackets[:1])
	for n := range length {
		if n > 0 {
			w.put(w.at, ",")
		}
		if err := entry(n); err != nil {
			return err
		}
	}
	w.put(w.at, brackets[1:])
	return nil
}
