package ide

import (
	"fmt"
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/report"
	"settings-ls/analysis/settings"
)

// longestListing is about how many elements or members a hover lists.
const longestListing = 20

const notInForce = "**This entry is not in force:** "

// whyIgnored says why a value has no effect, or nothing if it has.
func (v hoverer) whyIgnored(n *jsonc.Node) string {
	if v.IsNeighbour() {
		return v.whyUnused(n)
	}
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

// describeValue leads with what is in force at a value's place and where that comes from, then says what it beat.
func (v hoverer) describeValue(n *jsonc.Node) []string {
	path, inList := settingPath(v.Document, n)
	status := v.Snapshot.StatusOf(n)
	switch {
	case v.IsNeighbour(), inList && !status.InForce(), v.Document.KeyOf(n) == nil && status.Reason == settings.UnknownKey:
		return []string{v.titleOf(n), v.whyIgnored(n)}
	case inList: // where nothing is overridden
		return []string{bold(n.DottedPath()) + " is " + display.MarkdownQuote(summaryOfNode(n)) + " from " + v.originOf(v.Document, n), v.whyIgnored(n), v.notesOn(path)}
	}
	winner := inForceAt(v.View, path)
	if winner == nil {
		return []string{v.titleOf(n) + " · no value is in force", v.whyIgnored(n), v.notesOn(path)}
	}
	lead, why := " is "+v.withOrigin(winner), v.whyIgnored(n)
	if winner.Kind == jsonc.Array || winner.Kind == jsonc.Object {
		lead = v.listChildren(winner)
	} else if status.By == winner.Node {
		why = notInForce + display.MarkdownText(status.String()) + "." // the lead has the link
	}
	return []string{bold(n.DottedPath()) + lead, why, v.listOverridden(winner, n), v.notesOn(path)}
}

// notesOn adds what the files cannot show, or show only together.
func (v hoverer) notesOn(path []string) string {
	s := v.Snapshot
	key := v.Document.Catalog.Lookup(path...)
	switch setting := strings.Join(path, "."); {
	case v.IsNeighbour():
	case setting == modeKey && s.ModeFrom == nil && s.TerminalMode() != s.Mode:
		return "The mode is `" + s.Mode + "`, but with none set a terminal starts in `" + s.TerminalMode() + "`."
	case setting == modeKey && s.ModeFrom == nil:
		return "The mode is `" + s.Mode + "`."
	case key != nil && key.Rules != "" && key.NeedsTrust && v.Document.Layer == settings.Project:
		return "A project's allow rules count only in a trusted folder."
	case setting == "effortLevel" && s.Effort.Cap != nil:
		return "The level is capped at " + v.withOrigin(s.Effort.Cap) + "."
	}
	return ""
}

func (v hoverer) withOrigin(value *settings.Value) string {
	return display.MarkdownQuote(summary(value)) + " from " + v.origin(value)
}

func (v hoverer) origin(value *settings.Value) string { return v.originOf(value.Document, value.Node) }

func (v hoverer) originOf(d *settings.Document, n *jsonc.Node) string {
	if v.IsNeighbour() {
		return linkTo(v.View, n)
	}
	return d.Layer.String() + " settings, " + linkTo(v.View, n)
}

// listOverridden leaves out the value under the cursor, which has been called overridden already.
func (v hoverer) listOverridden(winner *settings.Value, hovered *jsonc.Node) string {
	var losers []string
	for _, loser := range winner.Overrode[:min(len(winner.Overrode), longestListing)] {
		if loser.Node != hovered {
			losers = append(losers, v.withOrigin(loser))
		}
	}
	if len(losers) == 0 {
		return ""
	}
	return "Overrides " + strings.Join(losers, "; ") + "."
}

// listChildren continues a sentence with what a merged list or object holds, naming each file once.
// Of a long one it shows the start of each file's part.
func (v hoverer) listChildren(merged *settings.Value) string {
	children := v.childrenInForce(merged)
	if len(children) == 0 {
		return " holds nothing that is in force"
	}
	var documents []*settings.Document
	parts := map[*settings.Document][]*settings.Value{}
	for _, child := range children {
		for _, piece := range v.byFile(child, merged.Kind) {
			if parts[piece.Document] == nil {
				documents = append(documents, piece.Document)
			}
			parts[piece.Document] = append(parts[piece.Document], piece)
		}
	}
	text := " holds:"
	for _, document := range documents {
		part := parts[document]
		shown := len(part)
		if len(children) > longestListing {
			shown = min(shown, max(longestListing/len(documents), 1))
		}
		var listed []string
		for _, child := range part[:shown] {
			listed = append(listed, listing(child, merged.Kind))
		}
		if shown < len(part) {
			listed = append(listed, fmt.Sprintf("and %d more", len(part)-shown))
		}
		text += "\n- from " + v.origin(part[0]) + ": " + strings.Join(listed, ", ")
	}
	return text
}

// byFile splits a member that several files add to into each one's share of what is in force.
func (v hoverer) byFile(child *settings.Value, container jsonc.Kind) []*settings.Value {
	var shares []*settings.Value
	if container == jsonc.Object {
		for _, inner := range v.childrenInForce(child) {
			i := slices.IndexFunc(shares, func(share *settings.Value) bool { return share.Document == inner.Document })
			if i < 0 {
				i, shares = len(shares), append(shares, &settings.Value{Name: child.Name, Kind: child.Kind, Document: inner.Document, Node: inner.Node.Parent})
			}
			shares[i] = shares[i].With(append(shares[i].Children(), inner))
		}
	}
	if shares == nil {
		return []*settings.Value{child}
	}
	return shares
}

// childrenInForce leaves out what a lock or another value switches off. It
// keeps a list or object that several files add to if any of that counts.
func (v hoverer) childrenInForce(merged *settings.Value) []*settings.Value {
	return slices.DeleteFunc(slices.Clone(merged.Children()), func(child *settings.Value) bool {
		return !v.Snapshot.StatusOf(child.Node).InForce() && len(v.childrenInForce(child)) == 0
	})
}

func listing(child *settings.Value, container jsonc.Kind) string {
	switch {
	case container == jsonc.Object:
		return display.MarkdownVerbatim(display.Quotable(child.Name) + ": " + display.Quotable(summary(child)))
	case child.Kind == jsonc.Object:
		return display.MarkdownQuote(labelOf(child.Node))
	}
	return display.MarkdownQuote(summary(child))
}
