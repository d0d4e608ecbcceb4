package permission

import (
	"slices"

	"settings-ls/analysis/source"
)

// An exceptionIndex files the "!" rules by the list that they act in.
type exceptionIndex struct {
	byList map[listKey][]*Rule
	// passed counts those of a rule's list that stand before it, or are it.
	passed map[*Rule]int
}

// A listKey is equal for the rules for one tool in one list. The managed files share their lists.
type listKey struct {
	list         List
	tool, anchor string
	file         *source.File
}

func listOf(rule *Rule) listKey {
	if rule.Managed {
		return listKey{list: rule.List, tool: rule.Tool}
	}
	return listKey{rule.List, rule.Tool, rule.Anchor, rule.Span.File}
}

// add takes the working path rules in their order.
func (x *exceptionIndex) add(rule *Rule) {
	if rule.Exception {
		if x.byList == nil {
			x.byList, x.passed = map[listKey][]*Rule{}, map[*Rule]int{}
		}
		x.byList[listOf(rule)] = append(x.byList[listOf(rule)], rule)
	}
	if x.byList != nil && len(x.byList[listOf(rule)]) > 0 {
		x.passed[rule] = len(x.byList[listOf(rule)])
	}
}

// exceptionsAfter returns those that follow a rule and can act on it, in order. Callers must not change them.
func (p *Policy) exceptionsAfter(rule *Rule) []*Rule {
	if rule.Kind != Path || rule.Root != WorkingRoot {
		return nil
	}
	p = p.indexOwner()
	p.findExceptions.Do(func() {
		for _, rule := range p.Rules {
			if rule.Kind == Path && !rule.Dead() {
				p.exceptions.add(rule)
			}
		}
	})
	following := p.exceptions.byList[listOf(rule)]
	if len(following) == 0 {
		return nil
	}
	return following[p.exceptions.passed[rule]:]
}

// Exceptions returns the "!" rules that may exempt files from a path rule.
func (p *Policy) Exceptions(rule *Rule) (exceptions []*Rule) {
	for _, exception := range p.exceptionsAfter(rule) {
		if mayShareName(exception, rule) {
			exceptions = append(exceptions, exception)
		}
	}
	return exceptions
}

// Exempts reports whether a "!" rule of the policy may exempt files from a rule.
func (p *Policy) Exempts(exception, rule *Rule) bool {
	return mayShareName(exception, rule) && slices.Contains(p.exceptionsAfter(rule), exception)
}

// mayShareName is what an exception needs, as it undoes a match only on the very name that matched.
func mayShareName(a, b *Rule) bool {
	return len(a.segments) > 0 && len(b.segments) > 0 && !a.lastSegment().disjoint(b.lastSegment())
}
