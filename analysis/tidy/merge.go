package tidy

import (
	"slices"
	"strings"

	"settings-ls/analysis"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/shell"
	"settings-ls/schema"
)

// minMerged is how many exact rules are worth one with a wildcard.
const minMerged = 3

// A Merge is one rule in the place of several. It allows more than they do.
type Merge struct {
	// Prefix is the command that Rule allows with any arguments.
	Prefix, Rule string
	// Replaced are in the order of the text.
	Replaced []*settings.Rule
	Taken    bool
}

// MergeAt returns the merge that takes in the rule at an offset, or nil.
func MergeAt(view *analysis.View, offset int) *Merge {
	rules := allowRules(view)
	at := slices.IndexFunc(rules, func(rule *settings.Rule) bool { return rule.Span.Start <= offset && offset <= rule.Span.End })
	if at < 0 || IsBroken(view) {
		return nil
	}
	prefix := harmlessPrefix(rules[at].Pattern)
	if prefix == "" {
		return nil
	}
	return mergeOf(view, prefix, slices.DeleteFunc(rules, func(rule *settings.Rule) bool { return harmlessPrefix(rule.Pattern) != prefix }))
}

func mergesAmong(view *analysis.View, rules []*settings.Rule) (merges []*Merge) {
	var prefixes []string
	groups := map[string][]*settings.Rule{}
	for _, rule := range rules {
		if prefix := harmlessPrefix(rule.Pattern); prefix != "" {
			if groups[prefix] == nil {
				prefixes = append(prefixes, prefix)
			}
			groups[prefix] = append(groups[prefix], rule)
		}
	}
	for _, prefix := range prefixes {
		if merge := mergeOf(view, prefix, groups[prefix]); merge != nil {
			merges = append(merges, merge)
		}
	}
	return merges
}

// harmlessPrefix returns the program, or program and subcommand, that a rule starts with, if it is known to be harmless.
func harmlessPrefix(rule *permission.Pattern) string {
	if rule.Kind != permission.Command || rule.Tool != "Bash" {
		return ""
	}
	prefix, rest, _ := strings.Cut(strings.TrimSuffix(rule.Specifier, ":*"), " ")
	if schema.ProgramNamed(prefix).Subcommands {
		subcommand, _, _ := strings.Cut(rest, " ")
		prefix += " " + subcommand
	}
	if !schema.ProgramNamed(prefix).Harmless {
		return ""
	}
	return prefix
}

// mergeOf returns nil unless one rule for the prefix does the whole job of enough exact ones, and is not there yet.
func mergeOf(view *analysis.View, prefix string, group []*settings.Rule) *Merge {
	merge := &Merge{Prefix: prefix, Rule: "Bash(" + prefix + " *)"}
	broad := &permission.Rule{Pattern: permission.Parse(merge.Rule, permission.Allow), List: permission.Allow}
	policy, exact := view.Snapshot.Policy(), 0
	for _, rule := range group {
		if policy.Replaces(&rule.Rule, broad) {
			return nil
		}
		if policy.Replaces(broad, &rule.Rule) {
			merge.Replaced = append(merge.Replaced, rule)
			if rule.Form == permission.Exact && len(shell.Parse(rule.Specifier).Commands) == 1 {
				exact++
			}
		}
	}
	if exact < minMerged {
		return nil
	}
	return merge
}
