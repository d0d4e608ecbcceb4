package rules

import (
	"iter"

	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
)

// A trait is something that few rules have, and that follows from a rule's pattern and list alone.
// A pattern keeps its traits from one edit to the next, so a keystroke tests only the rule that it changes.
type trait uint32

// traitTests has the test of each trait, by its bit.
var traitTests []func(*permission.Rule) bool

func newTrait(test func(*permission.Rule) bool) trait {
	traitTests = append(traitTests, test)
	return 1 << (len(traitTests) - 1)
}

func traitsOf(rule *permission.Rule) trait {
	return trait(rule.Traits.Get(func() (traits uint32) {
		for bit, test := range traitTests {
			if test(rule) {
				traits |= 1 << bit
			}
		}
		return traits
	}))
}

func (t trait) of(rule *permission.Rule) bool { return traitsOf(rule)&t != 0 }

// in yields the sound rules of the checked file that have the trait, and that no other rule leaves idle.
func (t trait) in(p *lint.Pass) iter.Seq[*settings.Rule] {
	return func(yield func(*settings.Rule) bool) {
		for _, rule := range lint.Memo(p, rulesOf).notable {
			if t.of(&rule.Rule) && !yield(rule) {
				return
			}
		}
	}
}

// inAllow limits a test to allow rules that can match.
func inAllow(test func(*permission.Rule) bool) func(*permission.Rule) bool {
	return func(rule *permission.Rule) bool { return rule.List == permission.Allow && !rule.Dead() && test(rule) }
}
