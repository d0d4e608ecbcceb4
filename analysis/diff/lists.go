package diff

import (
	"cmp"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/settings"
)

// entries compares two lists as sets.
func (c *comparison) entries(s setting) {
	report := func(own, other []listEntry, removed bool) {
		known := map[[2]string]bool{}
		for _, entry := range other {
			known[entry.identity] = true
		}
		for _, entry := range own {
			if known[entry.identity] {
				continue
			}
			known[entry.identity] = true
			change := rankEntry(s.safer.Kind, removed).change("setting", entry.Value, removed)
			dotted, text := c.mask(strings.Join(s.path, ".")), c.show(entry.Value)
			if entry.Document == nil { // built in, so the cause is the list that came or went
				change.Removed = !removed
			}
			if removed {
				change.Before = text
				c.add(change, "%s loses %s", dotted, text)
			} else {
				change.After = text
				c.add(change, "%s gains %s", dotted, text)
			}
		}
	}
	before, after := s.entriesOf(c.before, s.before), s.entriesOf(c.after, s.after)
	report(after, before, false)
	report(before, after, true)
}

type listEntry struct {
	*settings.Value
	// identity is the entry's text, and the folder that a relative path in it starts at.
	identity [2]string
}

func (s setting) entriesOf(snapshot *settings.Snapshot, list *settings.Value) []listEntry {
	values := list.Elements()
	switch {
	case list == nil && s.key.BuiltIn != "":
		values = []*settings.Value{{Kind: jsonc.String, Text: s.key.BuiltIn, Node: cmp.Or(s.before, s.after).Node}}
	case s.key.FileRelative:
		// The merged list has each text once, although it names another path in each file.
		values = nil
		for _, d := range snapshot.Documents {
			if own := d.Lookup(s.path...); own != nil && snapshot.StatusOf(own.Node).InForce() {
				values = append(values, own.Elements()...)
			}
		}
	}
	entries := make([]listEntry, len(values))
	for i, value := range values {
		entries[i] = listEntry{value, [2]string{canonical(value)}}
		if s.key.FileRelative && isRelative(cmp.Or(value.Get("path"), value).Str()) {
			entries[i].identity[1] = snapshot.AnchorOf(value.Document)
		}
	}
	return entries
}

func isRelative(path string) bool {
	return path != "~" && !strings.HasPrefix(path, "/") && !strings.HasPrefix(path, "~/")
}
