package ide

import (
	"cmp"
	"slices"

	"settings-ls/analysis"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

// Definition returns what decides the value at offset: the script that a command
// runs, the value that wins, or the rule that shadows a rule or fails an expectation.
func Definition(v *analysis.View, offset int) []source.Span {
	n, _ := valueAt(v.Tree().Root, offset)
	if n == nil {
		return nil
	}
	if v.ConfigFile != nil {
		return relatedTo(v, n)
	}
	if script := scriptAt(v, offset); script != "" {
		return []source.Span{source.NewFile(script, "").Span(0, 0)}
	}
	if d := namedBy(v, n); d != nil && v.IsNeighbour() {
		return []source.Span{d.File.Span(0, 0)}
	}
	path, inList := settingPath(v.Document, n)
	if winner := inForceAt(v, path); !v.IsNeighbour() && !inList && winner != nil && !isContainer(n) {
		return []source.Span{winner.Node.Entry()}
	}
	if by := v.Snapshot.Assuming(v.Document).StatusOf(n).By; by != nil {
		return []source.Span{by.Entry()}
	}
	if isRuleList(v.Document, n.Parent) {
		return coverers(v, n)
	}
	return relatedTo(v, n)
}

// coverers returns the rules that shadow a rule or make it redundant: those of the strongest list that has any.
func coverers(v *analysis.View, n *jsonc.Node) []source.Span {
	rule := ruleAt(v.Document, n)
	if rule == nil {
		return nil
	}
	var spans []source.Span
	strongest := permission.Allow
	for broad := range v.Snapshot.Assuming(v.Document).Policy().Coverers(rule) {
		if broad.List > strongest {
			strongest, spans = broad.List, nil
		}
		if broad.List == strongest {
			spans = append(spans, broad.Span)
		}
	}
	slices.SortFunc(spans, compareSpans)
	return spans
}

func compareSpans(a, b source.Span) int {
	return cmp.Or(cmp.Compare(a.File.Path, b.File.Path), a.Start-b.Start)
}

// relatedTo returns the places that explain the findings on a value.
func relatedTo(v *analysis.View, n *jsonc.Node) []source.Span {
	var spans []source.Span
	for _, d := range v.Diagnostics().Diagnostics {
		if !isContainer(n) && d.Span.Overlaps(n.Span) {
			for _, related := range d.Related {
				spans = append(spans, related.Span)
			}
		}
	}
	return spans
}

// References returns the same key in every layer's file, lowest first; for a
// list's element, the same element. A rule is looked for in all three lists.
func References(v *analysis.View, offset int, includeItself bool) []source.Span {
	n, _ := valueAt(v.Tree().Root, offset)
	if n == nil || v.Document == nil || v.IsNeighbour() {
		return nil
	}
	var spans []source.Span
	for _, d := range v.Snapshot.Documents {
		for _, same := range counterparts(n, d) {
			switch {
			case same == n && !includeItself:
			case same.Key != nil:
				spans = append(spans, same.Key.Span)
			default:
				spans = append(spans, same.Span)
			}
		}
	}
	return spans
}

// counterparts returns the values in d that stand where n does, at any index of a list.
func counterparts(n *jsonc.Node, d *settings.Document) []*jsonc.Node {
	if n.Parent == nil {
		return []*jsonc.Node{d.Root()}
	}
	var parents []*jsonc.Node
	if isRuleList(d, n.Parent) {
		parents = slices.DeleteFunc(slices.Clone(d.Root().Get(n.Parent.Parent.Path()...).Members()), func(list *jsonc.Node) bool { return !isRuleList(d, list) })
	} else {
		parents = counterparts(n.Parent, d)
	}
	var found []*jsonc.Node
	for _, parent := range parents {
		if !parent.Is(n.Parent.Kind) {
			continue
		}
		for _, child := range parent.Children {
			if n.Key != nil && child.Name() == n.Name() || n.Key == nil && child.Kind == n.Kind && child.Text == n.Text {
				found = append(found, child)
			}
		}
	}
	return found
}

func isRuleList(d *settings.Document, n *jsonc.Node) bool {
	key := d.KeyOf(n)
	return n.Is(jsonc.Array) && key != nil && key.Rules != ""
}
