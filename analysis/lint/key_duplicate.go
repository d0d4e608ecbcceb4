package lint

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

var duplicateKey = &Check{
	ID:       "duplicate-key",
	Severity: Warning,
	Summary:  "An object has the same key twice, so the earlier value is lost.",
	Why: "The later value replaces the earlier one whole, without a word; lists and objects are not joined. The finding is an error if a " +
		"restriction is lost, and an info if the two are the same.",
	Bad:  Example{Project: "{\n  \"permissions\": { \"deny\": [\"Read(.env)\"] },\n  \"permissions\": { \"ask\": [\"Bash(git push *)\"] }\n}"},
	Good: Example{Project: `{ "permissions": { "deny": ["Read(.env)"], "ask": ["Bash(git push *)"] } }`},
	Run:  checkDuplicates,
}

func checkDuplicates(p *Pass) {
	// Each finding is on the next key of the same name, so that three keys give two findings.
	next := map[*jsonc.Node]*jsonc.Node{}
	duplicates := ignoredBecause(p, settings.Duplicate)
	for i := len(duplicates) - 1; i >= 0; i-- {
		earlier, last := duplicates[i].Node, duplicates[i].By
		later := cmp.Or(next[last], last)
		if next[last] = earlier; !settings.IsComment(earlier.Name()) {
			p.Report(duplicateFinding(earlier, later, last))
		}
	}
	for _, status := range ignoredBecause(p, settings.AliasBesideKey) {
		alias, key := status.Node, status.By
		d := Diagnostic{
			Span: alias.Key.Span, Related: []Related{{key.Key.Span, "this is read instead"}},
			Message: Code(alias.Name()) + " is another name for " + Code(key.Name()) + ", and is skipped beside it; merge the two",
		}
		if settings.Fits(alias, settings.KeyOf(key)) {
			d.Fixes = relocation(p, alias, key.Path())
		}
		p.Report(d)
	}
}

func duplicateFinding(earlier, later, last *jsonc.Node) Diagnostic {
	d := Diagnostic{Span: later.Key.Span, Related: []Related{{earlier.Key.Span, "this one is lost"}}}
	repeats := Code(later.Name()) + " repeats the key on line " + strconv.Itoa(earlier.Key.Span.Line())
	if reflect.DeepEqual(earlier.Value(), last.Value()) {
		d.Severity, d.Message = Info, repeats+" with the same value; remove one"
		d.Fixes = SafeFix("Remove the earlier one", removal(earlier))
		return d
	}
	if restricts(earlier) {
		d.Severity = Error
	}
	d.Message = repeats + ", so that value is lost"
	d.Fixes = UnsafeFix("Remove the earlier one", removal(earlier))
	if len(earlier.Children) == 0 {
		d.Message += "; keep one"
		return d
	}
	// Removing what was meant to be merged would hide the loss.
	d.Message, d.Fixes = d.Message+lostContents(earlier)+"; merge the two", nil
	key := settings.KeyOf(last)
	if edits := jsonc.Move(earlier, last.Parent, []string{last.Name()}); edits != nil && (key == nil || settings.Fits(earlier, key)) {
		d.Fixes = []Fix{{"Merge the two", holdsOnlyRestrictions(earlier), func() []source.Edit { return edits }}}
	}
	return d
}

// lostContents counts the rules or hooks in a top-level value.
func lostContents(n *jsonc.Node) string {
	if contents := Contents(&jsonc.Node{Kind: jsonc.Object, Children: []*jsonc.Node{n}}, true); contents != "" && n.Parent.Parent == nil {
		return ", with its " + contents
	}
	return ""
}

func holdsOnlyRestrictions(n *jsonc.Node) bool {
	switch n.DottedPath() {
	case "permissions.deny", "permissions.ask":
		return onlyRestricts(n)
	case "permissions":
		return n.Is(jsonc.Object) && !slices.ContainsFunc(n.Children, func(member *jsonc.Node) bool { return !holdsOnlyRestrictions(member) })
	}
	return false
}
