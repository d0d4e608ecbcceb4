package values

import (
	"reflect"
	"slices"
	"strconv"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/schema"
)

var duplicateKey = &lint.Check{
	ID:       "duplicate-key",
	Severity: lint.Warning,
	Kinds:    settings.AllKinds,
	Summary:  "An object has the same key twice, so the earlier value is lost.",
	Why: "The later value replaces the earlier one whole, without a word; lists and objects are not joined. The finding is an error if a " +
		"restriction is lost, and an info if the two are the same.",
	Bad:  lint.Example{Project: "{\n  \"permissions\": { \"deny\": [\"Read(.env)\"] },\n  \"permissions\": { \"ask\": [\"Bash(git push *)\"] }\n}"},
	Good: lint.Example{Project: `{ "permissions": { "deny": ["Read(.env)"], "ask": ["Bash(git push *)"] } }`},
	Run:  checkDuplicates,
}

func checkDuplicates(p *lint.Pass) {
	repeats := map[*jsonc.Node][]*jsonc.Node{}
	for _, status := range ignoredBecause(p, settings.Duplicate) {
		if isExtra := p.Document.Kind.Markdown && p.Document.KeyOf(status.By) == nil; !isExtra && !settings.IsComment(status.Node.Name()) {
			repeats[status.By] = append(repeats[status.By], status.Node)
		}
	}
	for last, earlier := range repeats {
		reportRepeats(p, earlier, last)
	}
	for _, status := range ignoredBecause(p, settings.AliasBesideKey) {
		alias, key := status.Node, status.By
		d := lint.Diagnostic{
			Span: alias.Key.Span, Related: []lint.Related{{Span: key.Key.Span, Message: "this is read instead"}},
			Consequence: display.Code(alias.Name()) + " is another name for " + display.Code(key.Name()) + ", and is skipped beside it",
			Remedy:      "merge the two",
		}
		if settings.Fits(alias, p.Document.KeyOf(key)) {
			d.Fixes = relocation(p, alias, key.Path())
		}
		p.Report(d)
	}
}

// reportRepeats puts each finding on the next key of the same name, so that three keys give two findings.
func reportRepeats(p *lint.Pass, earlier []*jsonc.Node, last *jsonc.Node) {
	value := last.Value()
	isSame := func(n *jsonc.Node) bool { return reflect.DeepEqual(n.Value(), value) }
	merges := mergeFixes(p, slices.DeleteFunc(slices.Clone(earlier), func(n *jsonc.Node) bool { return len(n.Children) == 0 || isSame(n) }), last)
	for i, later := range slices.Concat(earlier[1:], []*jsonc.Node{last}) {
		lost := earlier[i]
		d := lint.Diagnostic{
			Span: later.Key.Span, Related: []lint.Related{{Span: lost.Key.Span, Message: "this one is lost"}},
			Consequence: display.Code(later.Name()) + " repeats the key on line " + strconv.Itoa(lost.Key.Span.Line()),
		}
		if restricts(p, lost) {
			d.Severity = lint.Error
		} else if key := p.Document.KeyOf(last); p.Document.Kind.Markdown && key != nil && key.Name == "color" {
			d.Severity = lint.Info
		}
		switch {
		case isSame(lost):
			d.Severity, d.Fixes = lint.Info, lint.SafeFix("Remove the earlier one", lint.Removal(lost))
			d.Consequence += " with the same value"
			d.Remedy = "remove one"
		case len(lost.Children) == 0:
			d.Fixes = lint.UnsafeFix("Remove the earlier one", lint.Removal(lost))
			d.Consequence += ", so that value is lost"
			d.Remedy = "keep one"
		default: // removing what was meant to be merged would hide the loss
			d.Fixes = slices.Clone(merges[lost])
			d.Consequence += ", so that value is lost" + lostContents(lost)
			d.Remedy = "merge the two"
		}
		p.Report(d)
	}
}

// mergeFixes returns the fix for each lost value. Values share one, since
// fixes of their own would all edit the same place and take a pass each.
func mergeFixes(p *lint.Pass, lost []*jsonc.Node, last *jsonc.Node) map[*jsonc.Node][]lint.Fix {
	key := p.Document.KeyOf(last)
	var all, harmless []*jsonc.Node
	for _, n := range lost {
		if n.Kind != last.Kind || key != nil && !settings.Fits(n, key) {
			continue
		}
		all = append(all, n)
		if holdsOnlyRestrictions(p, n) {
			harmless = append(harmless, n)
		} else if holdsException(n) {
			harmless = nil // the rules before an exception must stay before it
		}
	}
	fixes := map[*jsonc.Node][]lint.Fix{}
	offer := func(values []*jsonc.Node, safe bool) {
		edits := jsonc.Merge(values, last)
		if edits == nil {
			return
		}
		fix := []lint.Fix{{Title: "Merge the two", Safe: safe, Edits: func() []source.Edit { return edits }}}
		if len(values) > 1 {
			fix[0].Title = "Merge " + strconv.Itoa(len(values)) + " earlier ones into the last"
		}
		for _, n := range values {
			fixes[n] = fix
		}
	}
	if len(harmless) < len(all) {
		offer(all, false)
	}
	offer(harmless, true)
	return fixes
}

func holdsException(value *jsonc.Node) bool {
	for n := range value.Walk() {
		if n.Is(jsonc.Array) && !onlyRestricts(n) {
			return true
		}
	}
	return false
}

// lostContents counts the rules or hooks in a top-level value.
func lostContents(n *jsonc.Node) string {
	if contents := lint.Contents(&jsonc.Node{Kind: jsonc.Object, Children: []*jsonc.Node{n}}, true); contents != "" && n.Parent.Parent == nil {
		return ", with its " + contents
	}
	return ""
}

func holdsOnlyRestrictions(p *lint.Pass, n *jsonc.Node) bool {
	key := p.Document.KeyOf(n)
	if isRestrictingRules(key) {
		return onlyRestricts(n)
	}
	return key.Contains(schema.HoldsRule) && key.Parent == nil && n.Is(jsonc.Object) &&
		!slices.ContainsFunc(n.Children, func(member *jsonc.Node) bool { return !holdsOnlyRestrictions(p, member) })
}
