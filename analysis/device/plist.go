package device

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"howett.net/plist"

	"settings-ls/analysis/jsonc"
)

const errNoList = Error("no property list with a dictionary at its top, in UTF-8 XML or in binary")

// An item is a value of a property list, with its element and the place of its key if the list is XML.
type item struct {
	value any
	tag
	key place
}

// members returns a dictionary's values, and nil for any other item.
func (i item) members() map[string]item {
	values, ok := i.value.(map[string]any)
	if !ok {
		return nil
	}
	members := make(map[string]item, len(values))
	for name, value := range values {
		members[name] = item{value: value}
	}
	for pair := range slices.Chunk(i.children, 2) {
		if value, ok := values[string(pair[0].text)]; ok {
			members[string(pair[0].text)] = item{value, *pair[len(pair)-1], pair[0].start}
		}
	}
	return members
}

// elements returns an array's values.
func (i item) elements() (elements []item) {
	values, _ := i.value.([]any)
	for n, value := range values {
		if elements = append(elements, item{value: value}); n < len(i.children) {
			elements[n].tag = *i.children[n]
		}
	}
	return elements
}

// readPropertyList reads the domain's preferences, or a configuration profile that delivers them.
func readPropertyList(text string) (Policy, error) {
	text = signedContent(text)
	var root item
	isBinary := strings.HasPrefix(text, "bplist")
	if !isBinary {
		top, err := readTags(text)
		if err != nil {
			return Policy{}, err
		}
		root.tag = *top
	} else if !isWithinLimits([]byte(text)) {
		return Policy{}, errPastLimit
	}
	if _, err := plist.Unmarshal([]byte(text), &root.value); err != nil || root.members() == nil {
		return Policy{}, errNoList
	}
	settings := preferences(root)
	if settings == nil {
		return Policy{}, Error("no payload for `" + Domain + "`")
	}
	w := writer{linePerValue: isBinary}
	err := w.object(root.start, settings)
	return Policy{JSON: w.String()}, err
}

// preferences returns the settings in a list, or nil if it is a profile without any.
func preferences(root item) map[string]item {
	payloads := []item{root}
	if root.members()["PayloadType"].value == "Configuration" {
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
	for _, payload := range profile.members()["PayloadContent"].elements() {
		if payload.members()["PayloadType"].value == Domain {
			found = append(found, payload)
		}
		for _, entry := range payload.members()["PayloadContent"].members()[Domain].members()["Forced"].elements() {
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

func (w *writer) value(i item) error {
	switch value := i.value.(type) {
	case map[string]any:
		return w.object(i.start, i.members())
	case []any:
		elements := i.elements()
		return w.list(i.start, "[]", len(elements), func(n int) error { return w.value(elements[n]) })
	case string:
		w.write(i.start, jsonc.Quote(value))
		return nil
	case bool, int64, uint64, float32, float64:
		if text := fmt.Sprint(value); json.Valid([]byte(text)) {
			w.write(i.start, text)
			return nil
		}
	}
	return Error("a date, data or a number among the settings that JSON cannot hold")
}

func (w *writer) object(at place, members map[string]item) error {
	names := slices.SortedFunc(maps.Keys(members), func(a, b string) int {
		x, y := members[a].key, members[b].key
		return cmp.Or(x.line-y.line, x.column-y.column, strings.Compare(a, b))
	})
	return w.list(at, "{}", len(names), func(n int) error {
		w.write(members[names[n]].key, jsonc.Quote(names[n])+":")
		return w.value(members[names[n]])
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
