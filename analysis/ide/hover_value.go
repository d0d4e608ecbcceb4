package ide

import (
	"fmt"
	"slices"
	"strings"

	"settings-ls/analysis"
	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/report"
	"settings-ls/analysis/settings"
)

// longestListing is about how many elements or members a hover lists.
const longestListing = 20

const notInForce = "**Not in force:** "

// whyIgnored says why a value has no effect, or nothing if it has.
func (v hoverer) whyIgnored(n *jsonc.Node) string {
	if v.Document.State != settings.Loaded || v.Snapshot.StopsStart(v.Document) {
		return notInForce + display.MarkdownText(report.LoadSummary(v.View))
	}
	return v.describeStatus(v.Snapshot.StatusOf(n))
}

func (v hoverer) describeStatus(status settings.Status) string {
	switch {
	case status.InForce():
		return ""
	case status.By != nil:
		return notInForce + display.MarkdownText(status.String()) + ", " + linkTo(v.View, status.By) + "."
	}
	return notInForce + display.MarkdownText(status.String()) + "."
}

// describeValue says what is in force at a value's place, where that comes from, and what it beat.
func (v hoverer) describeValue(n *jsonc.Node) []string {
	path, inList := settingPath(v.Document, n)
	switch {
	case inList:
		return v.describeElement(n)
	case v.Document.KeyOf(n) == nil && v.Snapshot.StatusOf(n).Reason == settings.UnknownKey:
		return nil
	}
	notes := v.notesOn(path)
	winner := inForceAt(v.View, path)
	switch {
	case winner == nil:
		return []string{"No file sets a value that is in force.", notes}
	case winner.Kind == jsonc.Array || winner.Kind == jsonc.Object:
		return []string{v.listChildren(winner), v.listOverridden(winner), notes}
	}
	return []string{"In force: " + v.withOrigin(winner), v.listOverridden(winner), notes}
}

// settingPath returns the names under which a value is merged, as far as the first list, and whether there is one.
func settingPath(d *settings.Document, n *jsonc.Node) (path []string, inList bool) {
	for ; n.Parent != nil; n = n.Parent {
		if path = append(path, n.Name()); n.Key == nil {
			path, inList = nil, true
		}
	}
	slices.Reverse(path)
	if key := d.Catalog.Lookup(path[:min(1, len(path))]...); key != nil && key.AliasOf != "" {
		path[0] = key.AliasOf
	}
	return path, inList
}

// inForceAt returns the value that decides the setting at path, or nil.
func inForceAt(v *analysis.View, path []string) *settings.Value {
	s := v.Snapshot
	merged := s.Lookup(path...)
	switch setting := strings.Join(path, "."); {
	case setting == "permissions.defaultMode":
		return s.ModeFrom
	case setting == "model":
		return s.Effort.ModelFrom
	case merged == nil:
		return nil
	case s.StatusOf(merged.Node).InForce() || isContainer(merged.Node): // a list's other files may still count
		return merged
	case s.Effort.From != nil && s.StatusOf(merged.Node).By == s.Effort.From.Node:
		return s.Effort.From
	}
	return nil
}

// notesOn adds what the files cannot show, or show only together.
func (v hoverer) notesOn(path []string) string {
	s := v.Snapshot
	key := v.Document.Catalog.Lookup(path...)
	switch setting := strings.Join(path, "."); {
	case setting == "permissions.defaultMode" && s.ModeFrom == nil:
		return "The mode is `default`. With no mode set, an interactive start uses `auto` where that is available."
	case key != nil && key.Rules != "" && key.NeedsTrust && v.Document.Layer == settings.Project:
		return "A project's allow rules count only in a trusted folder."
	case setting == "effortLevel" && s.Effort.Cap != nil:
		return "The level is capped at " + v.withOrigin(s.Effort.Cap)
	}
	return ""
}

func (v hoverer) withOrigin(value *settings.Value) string {
	return display.MarkdownQuote(summary(value)) + " from " + v.origin(value)
}

func (v hoverer) origin(value *settings.Value) string {
	return value.Document.Layer.String() + " settings, " + linkTo(v.View, value.Node)
}

func (v hoverer) listOverridden(winner *settings.Value) string {
	if len(winner.Overrode) == 0 {
		return ""
	}
	text := "It overrides:"
	for _, loser := range winner.Overrode[:min(len(winner.Overrode), longestListing)] {
		text += "\n- " + v.withOrigin(loser)
	}
	return text
}

// listChildren lists what a merged list or object holds. Of a long one it shows the start of each file's part.
func (v hoverer) listChildren(merged *settings.Value) string {
	children := v.childrenInForce(merged)
	if len(children) == 0 {
		return "In force: nothing."
	}
	var documents []*settings.Document
	parts := map[*settings.Document][]*settings.Value{}
	for _, child := range children {
		if parts[child.Document] == nil {
			documents = append(documents, child.Document)
		}
		parts[child.Document] = append(parts[child.Document], child)
	}
	text := "In force:"
	for _, document := range documents {
		part := parts[document]
		shown := len(part)
		if len(children) > longestListing {
			shown = min(shown, max(longestListing/len(documents), 1))
		}
		for _, child := range part[:shown] {
			text += "\n- " + v.listing(child, merged.Kind)
		}
		if shown < len(part) {
			text += fmt.Sprintf("\n- and %d more from %s", len(part)-shown, v.origin(part[shown]))
		}
	}
	return text
}

// childrenInForce leaves out what a lock or another value switches off. It
// keeps a list or object that several files add to if any of that counts.
func (v hoverer) childrenInForce(merged *settings.Value) []*settings.Value {
	return slices.DeleteFunc(slices.Clone(merged.Children), func(child *settings.Value) bool {
		return !v.Snapshot.StatusOf(child.Node).InForce() && len(v.childrenInForce(child)) == 0
	})
}

func (v hoverer) listing(child *settings.Value, container jsonc.Kind) string {
	switch {
	case container == jsonc.Array && child.Kind == jsonc.Object:
		return display.MarkdownQuote(labelOf(child.Node)) + " from " + v.origin(child)
	case container == jsonc.Array:
		return v.withOrigin(child)
	case len(child.Children) == 0:
		return display.MarkdownQuote(child.Name) + ": " + v.withOrigin(child)
	}
	counted := *child
	counted.Children = v.childrenInForce(child)
	var origins []string
	seen := map[*settings.Document]bool{}
	for _, part := range counted.Children {
		if !seen[part.Document] {
			seen[part.Document], origins = true, append(origins, v.origin(part))
		}
	}
	if origins == nil {
		origins = []string{v.origin(child)}
	}
	return display.MarkdownQuote(child.Name) + ": " + display.MarkdownQuote(summary(&counted)) + " from " + strings.Join(origins, " and ")
}

// describeElement is describeValue for what is in a list, where nothing is overridden.
func (v hoverer) describeElement(n *jsonc.Node) []string {
	if !v.Snapshot.StatusOf(n).InForce() {
		return nil
	}
	paragraphs := []string{"Set to " + display.MarkdownQuote(summaryOfNode(n)) + " in " + v.Document.Layer.String() + " settings, " + linkTo(v.View, n) + "."}
	path, _ := settingPath(v.Document, n)
	if list := v.Snapshot.Lookup(path...); n.Key == nil && len(path) == len(n.Path())-1 && list != nil && v.isShared(list) {
		paragraphs = append(paragraphs, "The list is joined from several files. "+v.listChildren(list))
	}
	return append(paragraphs, v.notesOn(path))
}

// isShared reports whether another file adds to a merged list.
func (v hoverer) isShared(list *settings.Value) bool {
	return slices.ContainsFunc(list.Children, func(element *settings.Value) bool { return element.Document != v.Document })
}
