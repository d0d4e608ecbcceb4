package ide

import (
	"cmp"
	"fmt"
	"slices"

	"settings-ls/analysis/display"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/target"
)

// longestRuleListing is how many related rules of one kind a hover lists.
const longestRuleListing = 8

// describeRule says what a rule matches, and which other rules bear on it.
func (v hoverer) describeRule(rule *permission.Rule) []string {
	switch {
	case rule.Elsewhere() != nil && rule.WorksOn(target.Windows):
		return []string{"Matches nothing here. It works on Windows."}
	case rule.Elsewhere() != nil:
		return []string{"Matches nothing here. It works on Linux and macOS."}
	case rule.Dead():
		return []string{"Matches nothing."}
	}
	policy := v.Snapshot.Assuming(v.Document).Policy()
	var overriding, limiting, covering []*permission.Rule
	for other, coverage := range policy.Coverers(rule) {
		switch {
		case other.List == rule.List:
			covering = append(covering, other)
		case coverage.Answer == permission.Yes:
			overriding = append(overriding, other)
		default:
			limiting = append(limiting, other)
		}
	}
	exceptions, overridden := rulesInside(policy, rule)
	exceptions = slices.DeleteFunc(exceptions, func(other *permission.Rule) bool {
		return slices.Contains(overriding, other) || slices.Contains(limiting, other)
	})
	return slices.Concat(
		[]string{v.listRules("**Never applies,** as a stronger rule matches all of it:", overriding)},
		describeMatches(policy, rule),
		[]string{
			v.inAutoMode(rule),
			v.listRules("Overridden in part by:", limiting),
			v.listRules("Exceptions:", append(exceptions, policy.Exceptions(rule)...)),
			v.listRules("Overrides:", overridden),
			v.listRules("Also covered by:", covering),
		},
	)
}

func (v hoverer) inAutoMode(rule *permission.Rule) string {
	s := v.Snapshot.Assuming(v.Document)
	if s.TerminalMode() != permission.ModeAuto || s.Policy().SetsAside(rule) != permission.Yes {
		return ""
	}
	return "**Set aside in auto mode,** which a terminal starts in: its classifier decides instead."
}

func describeMatches(policy *permission.Policy, rule *permission.Rule) []string {
	// Taken apart, a credential might no longer be recognised and masked.
	if secret.Mask(rule.Text) != rule.Text {
		return nil
	}
	verb := [...]string{"Approves ", "Asks before ", "Denies "}[rule.List]
	if rule.Exception {
		verb = "Names "
	}
	paragraphs := []string{verb + policy.Describe(rule, display.MarkdownQuote) + "."}
	if examples := policy.Examples(rule); len(examples) > 0 {
		text := "- Matches " + display.MarkdownQuote(examples[0].String())
		if miss, ok := policy.Miss(rule); ok {
			text += "\n- Does not match " + display.MarkdownQuote(miss.String())
		}
		paragraphs = append(paragraphs, text)
	}
	return paragraphs
}

// rulesInside returns the rules of other lists that match only what rule does:
// stronger ones carve exceptions from it, and weaker ones lose to it.
func rulesInside(policy *permission.Policy, rule *permission.Rule) (stronger, weaker []*permission.Rule) {
	// A deny rule covers an allow rule exactly when it contains it.
	outer := *rule
	outer.List = permission.Deny
	alone := policy.With([]*permission.Rule{&outer}, policy.Mode)
	var inner permission.Rule
	for _, other := range policy.Rules {
		if other.List == rule.List {
			continue
		}
		inner, inner.List = *other, permission.Allow
		for range alone.Coverers(&inner) {
			if other.List > rule.List && (rule.Tool != "Read" || other.Tool == "Read") {
				stronger = append(stronger, other)
			} else if policy.Covers(rule, other).Answer == permission.Yes {
				weaker = append(weaker, other)
			}
		}
	}
	return stronger, weaker
}

func (v hoverer) listRules(heading string, rules []*permission.Rule) string {
	if len(rules) == 0 {
		return ""
	}
	slices.SortFunc(rules, func(a, b *permission.Rule) int {
		return cmp.Or(cmp.Compare(b.List, a.List), compareSpans(a.Span, b.Span))
	})
	for _, rule := range rules[:min(len(rules), longestRuleListing)] {
		heading += "\n- " + rule.List.String() + " " + display.MarkdownQuote(rule.Text) + ", " + markdownLink(v.Snapshot.Env, rule.Span.File.Path, rule.Span.Line())
	}
	if more := len(rules) - longestRuleListing; more > 0 {
		heading += fmt.Sprintf("\n- and %d more", more)
	}
	return heading
}
