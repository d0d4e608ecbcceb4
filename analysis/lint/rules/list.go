package rules

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

// fileRules is the one pass over a file's rules that the rule checks share. Get
// it with Memo(p, rulesOf). It leaves out lists that are not in force, such as locked ones.
type fileRules struct {
	// flawed rules do not match what their author meant.
	flawed []flawedRule
	// overlapped rules lose some or all of their effect to another.
	overlapped []overlap
	// Of the sound rules that do something, notable ones have some trait, and restrictions ask or deny.
	notable, restrictions []*settings.Rule
	// exceptions are the "!" rules.
	exceptions []*settings.Rule
	// foreign rules work, but only on another system.
	foreign []*settings.Rule
}

func rulesOf(p *lint.Pass) *fileRules {
	rules := &fileRules{}
	sound := make([]*settings.Rule, 0, len(p.Document.Rules))
	doctor := ruleDoctor{Pass: p}
	var list *jsonc.Node
	inForce := false
	for _, rule := range p.Document.Rules {
		if rule.Node.Parent != list {
			list = rule.Node.Parent
			inForce = p.Snapshot.StatusOf(list).InForce()
		}
		if !inForce {
			continue
		}
		switch f := doctor.diagnose(&rule.Rule); {
		case f != nil:
			rules.flawed = append(rules.flawed, flawedRule{rule, doctor.followThrough(&rule.Rule, f)})
		case isForeign(&rule.Rule, p.Snapshot.OS):
			rules.foreign = append(rules.foreign, rule)
		case rule.Exception:
			rules.exceptions = append(rules.exceptions, rule)
		default:
			sound = append(sound, rule)
		}
	}
	rules.flawed, rules.overlapped = withoutRepeats(rules.flawed)
	sound, overlaps := compareRules(p, sound)
	rules.overlapped = append(rules.overlapped, overlaps...)
	for _, rule := range sound {
		if traitsOf(&rule.Rule) != 0 {
			rules.notable = append(rules.notable, rule)
		}
	}
	rules.restrictions = slices.DeleteFunc(sound, func(rule *settings.Rule) bool { return rule.List == permission.Allow })
	return rules
}

// withoutRepeats keeps the first copy of each flawed rule, and returns the later ones as overlaps.
func withoutRepeats(flawed []flawedRule) (distinct []flawedRule, repeats []overlap) {
	type key struct {
		list permission.List
		text string
	}
	first := map[key]*settings.Rule{}
	for _, f := range flawed {
		// A rule that can match may be repeated to undo an exception, and a heading to close a section.
		earlier := first[key{f.rule.List, f.rule.Text}]
		if earlier != nil && !f.heading && (f.rule.Dead() || f.rule.Kind != permission.Path) {
			repeats = append(repeats, overlap{rule: f.rule, by: &earlier.Rule, in: earlier.Document, Coverage: permission.Coverage{Answer: permission.Yes}})
			continue
		}
		first[key{f.rule.List, f.rule.Text}] = f.rule
		distinct = append(distinct, f)
	}
	return distinct, repeats
}

// documentOf returns the file that holds a rule of the snapshot.
func documentOf(p *lint.Pass, rule *permission.Rule) *settings.Document {
	i := slices.IndexFunc(p.Snapshot.Documents, func(d *settings.Document) bool { return d.File == rule.Span.File })
	return p.Snapshot.Documents[i]
}

// standsIn reports whether other applies wherever and to whomever the checked
// file does, so that its rules can do the job of this file's. Of two different
// files, at most one stands in for the other.
func standsIn(p *lint.Pass, other *settings.Document) bool {
	switch own := p.Document; {
	case own.Kind != settings.SettingsKind:
		return false // a skill carries its grants to wherever it is copied
	case other.Layer == own.Layer:
		// The later local file is the repository's, which serves its subfolders too.
		return slices.Index(p.Snapshot.Documents, other) >= slices.Index(p.Snapshot.Documents, own)
	case own.Layer == settings.Local:
		return other.Layer != settings.Flag
	}
	return other.Layer == settings.Managed
}

// nameRule quotes a rule, with its layer if it is in another file.
func nameRule(p *lint.Pass, rule *permission.Rule) string {
	if doc := documentOf(p, rule); doc != p.Document {
		return display.Code(rule.Text) + " in " + doc.Layer.InWords() + " settings"
	}
	return display.Code(rule.Text)
}

// supposed returns the rule that there would be if text stood in the place of another.
func supposed(text string, place *permission.Rule) *permission.Rule {
	return &permission.Rule{Pattern: permission.Parse(text, place.List), List: place.List, Span: place.Span, Anchor: place.Anchor}
}

// written returns what stands between a rule's parentheses, escapes and all.
func written(rule *permission.Rule) string {
	_, inner, _ := strings.Cut(rule.Text, "(")
	return strings.TrimSuffix(inner, ")")
}

// rulesFor writes one rule for each specifier.
func rulesFor(tool string, specifiers ...string) []string {
	texts := make([]string, len(specifiers))
	for i, specifier := range specifiers {
		texts[i] = tool + "(" + specifier + ")"
	}
	return texts
}

func removeRule(n *jsonc.Node, safe bool) lint.Fix {
	return lint.Fix{Title: "Remove the rule", Kind: lint.RemovesRule, Safe: safe, Edits: lint.Removal(n)}
}

// changeTo replaces a list's element with one or more strings.
func changeTo(n *jsonc.Node, texts []string, safe bool) lint.Fix {
	return lint.Fix{Title: "Change to " + display.CodeList(texts, "and"), Safe: safe, Edits: func() []source.Edit {
		edits := jsonc.Replace(n, jsonc.Quote(texts[0]))
		for _, text := range texts[1:] {
			edits[0].Text += jsonc.InsertAfter(n, jsonc.Quote(text))[0].Text
		}
		return edits
	}}
}
