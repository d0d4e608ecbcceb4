package settings

import (
	"cmp"
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/schema"
)

// Claude Code rewrites the sandbox's allow, ask and deny lists into its older
// lists as it loads a file (value/sandbox-new-lists-fold-into-old). An entry
// that it reads only in part grants nothing, and restricts all that it names.

// isFoldedInto reports whether a newer list adds to an older one, which may then
// be a string or null (sandbox/older-list-as-string).
func isFoldedInto(older *jsonc.Node, key *schema.Key) bool {
	adds := func(entry *jsonc.Node) bool { return key.Name == "denyWrite" || entry.Get("access") == nil }
	return slices.ContainsFunc(key.FoldedFrom, func(name string) bool {
		newer, known := older.Parent.Get(name), key.Parent.Properties[name]
		return known != nil && (slices.ContainsFunc(newer.Elements(), adds) || newer.Is(jsonc.String) && known.Invalid.Coerce == schema.ToList)
	})
}

func foldFileLists(filesystem *Value) {
	allow, deny, ask := filesystem.remove("allow"), filesystem.remove("deny"), filesystem.remove("ask")
	var writable, unwritable, unreadable []*Value
	for _, entry := range allow.Elements() {
		if isWhole(entry) {
			writable = append(writable, targets(entry, "path")...)
		}
	}
	// A question that is read only in part becomes a denial (sandbox/ask-read-in-part).
	denials := slices.Concat(deny.Elements(), slices.DeleteFunc(slices.Clone(ask.Elements()), isWhole))
	denied := map[string]bool{}
	for _, entry := range slices.Concat(filesystem.Get("denyRead").Elements(), filesystem.Get("denyWrite").Elements(), denials) {
		for _, path := range targets(entry, "path") {
			denied[path.Text] = true
		}
	}
	for _, entry := range slices.Concat(denials, ask.Elements()) {
		unwritable = append(unwritable, targets(entry, "path")...)
		if entry.Get("access") == nil || !isWhole(entry) {
			unreadable = append(unreadable, targets(entry, "path")...)
		}
	}
	addTo(filesystem, "allowWrite", writable)
	addTo(filesystem, "denyWrite", unwritable)
	addTo(filesystem, "denyRead", unreadable)
	addTo(filesystem, "deny", unreadable)
	if ask == nil {
		return
	}
	var questions []*Value // one object for each path
	for _, entry := range ask.children {
		for _, path := range targets(entry, "path") {
			if !denied[path.Text] {
				question := entry.With(slices.Clone(entry.Members()))
				question.Kind, question.Text = jsonc.Object, ""
				question.put(path.derive("path", path.Text))
				questions = append(questions, question)
			}
		}
	}
	filesystem.put(ask.With(questions))
}

// foldNetworkLists adds to deniedDomains what holds on every system: the denial of whole
// domains. A denial that names no domain denies them all.
func (v *validator) foldNetworkLists(network *Value, first int) {
	var denied []*Value
	for _, entry := range network.Get("deny").Elements() {
		if isWhole(entry) && cmp.Or(entry.Get("access"), entry.Get("path"), entry.Get("when"), entry.Get("unless")) != nil {
			continue
		}
		for _, domain := range targets(entry, "domain") {
			host := domain.Text
			if _, rest, isURL := strings.Cut(host, "://"); isURL {
				host = rest
			}
			host, _, _ = strings.Cut(host, "/")
			denied = append(denied, domain.derive("", host))
		}
	}
	deny := network.Node.Get("deny")
	for i := first; i < len(v.Faults) && deny != nil; i++ {
		if fault := &v.Faults[i]; fault.Becomes == nil && (fault.Lost == deny || fault.Lost.Parent == deny && deny.Kind == jsonc.Array) {
			fault.Cost, fault.Becomes = schema.CostCoerced, v.newValue(fault.Lost).derive("", "*")
			denied = append(denied, fault.Becomes)
		}
	}
	addTo(network, "deniedDomains", denied)
}

// checkDistinctVariables faults each variable that fills a second slot in the
// list of AWS pairs (sandbox/aws-variable-twice).
func (v *validator) checkDistinctVariables(pairs *Value, key *schema.Key) damage {
	harm, seen := intact, map[string]bool{}
	for _, pair := range pairs.Elements() {
		for _, variable := range pair.children {
			if seen[variable.Text] {
				harm = v.fail(Repeated, variable.Node, key.Items.Child(variable.Name))
			}
			seen[variable.Text] = true
		}
	}
	return harm
}

// isWhole reports whether every member of an entry was understood.
func isWhole(entry *Value) bool { return len(entry.Members()) == len(entry.Node.Members()) }

// targets returns the strings that an entry is about: itself, or the one or several in a member.
func targets(entry *Value, member string) []*Value {
	if entry.Kind == jsonc.Object {
		entry = entry.Get(member)
	}
	if entry.Is(jsonc.String) {
		return []*Value{entry}
	}
	return entry.Elements()
}

// addTo joins strings to a section's list.
func addTo(section *Value, name string, texts []*Value) {
	if len(texts) == 0 {
		return
	}
	elements := make([]*Value, len(texts))
	for i, text := range texts {
		elements[i] = text.derive("", text.Text)
	}
	list := cmp.Or(section.Get(name), texts[0].derive(name, []any{}))
	section.put(list.With(union(list.Elements(), elements)))
}
