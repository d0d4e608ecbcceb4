package settings

import (
	"slices"

	"settings-ls/analysis/jsonc"
	"settings-ls/schema"
)

// Claude Code rewrites the sandbox's allow, ask and deny lists into its older
// lists as it loads a file (value/sandbox-new-lists-fold-into-old).

func foldFileLists(filesystem *Value) {
	allow, deny, ask := filesystem.remove("allow"), filesystem.remove("deny"), filesystem.remove("ask")
	for _, entry := range allow.Elements() {
		addTo(filesystem, "allowWrite", pathsOf(entry))
	}
	for _, entry := range slices.Concat(deny.Elements(), ask.Elements()) {
		addTo(filesystem, "denyWrite", pathsOf(entry))
		if entry.Get("access") == nil {
			addTo(filesystem, "denyRead", pathsOf(entry))
			addTo(filesystem, "deny", pathsOf(entry))
		}
	}
	if ask == nil {
		return
	}
	var questions []*Value // one object for each path
	for _, entry := range ask.Children {
		for _, path := range pathsOf(entry) {
			question := entry.with(slices.Clone(entry.Members()))
			question.Kind, question.Text = jsonc.Object, ""
			question.put(path.derive("path", path.Text))
			questions = append(questions, question)
		}
	}
	filesystem.put(ask.with(questions))
}

func pathsOf(entry *Value) []*Value {
	if entry.Kind == jsonc.Object {
		entry = entry.Get("path")
	}
	if entry.Is(jsonc.String) {
		return []*Value{entry}
	}
	return entry.Elements()
}

// foldNetworkLists keeps what holds on every system: the denial of whole
// domains. A denial that cannot be read denies them all.
func (v *validator) foldNetworkLists(network *Value, first int) {
	network.remove("allow")
	network.remove("ask")
	for _, entry := range network.remove("deny").Elements() {
		if entry.Kind == jsonc.String {
			addTo(network, "deniedDomains", []*Value{entry})
		} else if len(entry.Children) == 1 {
			addTo(network, "deniedDomains", pathsOf(entry.Children[0]))
		}
	}
	deny := network.Node.Get("deny")
	for i := first; i < len(v.Faults); i++ {
		if fault := &v.Faults[i]; deny != nil && (fault.Lost == deny || fault.Lost.Parent == deny) {
			everything := v.newValue(fault.Lost).derive("", "*")
			addTo(network, "deniedDomains", []*Value{everything})
			fault.Cost, fault.Becomes = schema.CostCoerced, everything
		}
	}
}

// addTo adds strings to a section's list, unless they are in it.
func addTo(section *Value, name string, texts []*Value) {
	for _, text := range texts {
		list := section.Get(name)
		if list == nil {
			list = text.derive(name, []any{})
			section.put(list)
		}
		if !slices.ContainsFunc(list.Children, func(element *Value) bool { return element.Text == text.Text }) {
			list.Children = append(list.Children, text.derive("", text.Text))
		}
	}
}
