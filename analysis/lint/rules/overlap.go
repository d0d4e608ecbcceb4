package rules

import (
	"cmp"
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/parallel"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
)

var shadowedRule = &lint.Check{
	ID:       "shadowed-rule",
	Severity: lint.Warning,
	Kinds:    settings.RuleKinds,
	Summary:  "A deny or ask rule, in any layer, matches everything that this weaker rule does.",
	Why: "Claude Code tries deny, then ask, then allow, whichever rule is more specific and whichever file it is in. So an allow rule cannot make an " +
		"exception: narrow the stronger rule, or follow a path rule with a `!` rule. An ask rule under a deny rule, and a rule that loses only part of " +
		"its effect, get an info. A user or managed rule is not reported because of one project's files.",
	Bad:  lint.Example{Project: `{ "permissions": { "allow": ["Bash(git push origin *)"], "deny": ["Bash(git push *)"] } }`},
	Good: lint.Example{Project: `{ "permissions": { "allow": ["Bash(git *)"], "deny": ["Bash(git push *)"] } }`},
	Run:  checkShadowed,
}

var redundantRule = &lint.Check{
	ID:       "redundant-rule",
	Severity: lint.Info,
	Kinds:    settings.RuleKinds,
	Summary:  "Another rule of the same list repeats or covers this one.",
	Why: "Saved approvals pile up and hide the rules that matter. `--fix` removes those that their own file makes redundant, in every mode, in the sandbox and on every machine. " +
		"An allow rule is also reported if a file with a wider reach covers it; removing that one is an unsafe fix. " +
		"No fix removes a rule whose only cover is too broad or set aside by auto mode. Deny and ask rules are compared within their file only.",
	Bad:  lint.Example{Project: `{ "permissions": { "allow": ["Bash(make *)", "Bash(make docs)"] } }`},
	Good: lint.Example{Project: `{ "permissions": { "allow": ["Bash(make *)"] } }`},
	Run:  checkRedundant,
}

// An overlap is a rule that loses some or all of its effect to another.
type overlap struct {
	rule *settings.Rule
	by   *permission.Rule
	in   *settings.Document
	permission.Coverage
	// outsideAutoMode is set if auto mode may set the covering rule aside. Such
	// a rule is a finding itself, so the narrower one may well be needed again.
	outsideAutoMode bool
	// provisional is set if the author may have to narrow the covering rule, and will then need this one again.
	provisional bool
}

func overlapOf(p *lint.Pass, rule *settings.Rule, by *permission.Rule, coverage permission.Coverage) overlap {
	o := overlap{rule: rule, by: by, in: documentOf(p, by), Coverage: coverage}
	if by.List == permission.Allow && by.Text != rule.Text {
		o.outsideAutoMode = !p.Snapshot.Policy().Replaces(by, &rule.Rule)
		o.provisional = o.outsideAutoMode || isTooBroad(by) && !isTooBroad(&rule.Rule)
	}
	return o
}

// compareRules takes the overlapped rules out of a file's. It goes from last to
// first, and no rule counts once it is found redundant itself. So of equal rules
// the first stays, and all the removals are sound together.
func compareRules(p *lint.Pass, rules []*settings.Rule) (rest []*settings.Rule, overlaps []overlap) {
	policy := p.Snapshot.Policy()
	redundant := map[*permission.Rule]bool{}
	covered := anyCoverer(p, rules)
	for i, rule := range slices.Backward(rules) {
		if !covered[i] {
			continue
		}
		var best overlap
		bestWeight := 0
		for by, coverage := range policy.Coverers(&rule.Rule) {
			o := overlapOf(p, rule, by, coverage)
			weight := o.weight(p)
			if isBetter := weight > bestWeight || weight > 0 && weight == bestWeight && o.precedes(best); isBetter && (by.List != rule.List || !redundant[by]) {
				best, bestWeight = o, weight
			}
		}
		if bestWeight == 0 {
			continue
		}
		overlaps = append(overlaps, best)
		// A rule that stays can still do the job of narrower ones.
		if best.by.List == rule.List && (!best.provisional || policy.Covers(&rule.Rule, best.by).Answer == permission.Yes) {
			redundant[&rule.Rule] = true
		}
		if best.Answer == permission.Yes {
			rules[i] = nil
		}
	}
	slices.Reverse(overlaps) // findings in the order of the text are quick to sort
	return slices.DeleteFunc(rules, func(rule *settings.Rule) bool { return rule == nil }), overlaps
}

// anyCoverer says which rules overlap at all. Few do, and unlike the ranking this needs no order.
func anyCoverer(p *lint.Pass, rules []*settings.Rule) []bool {
	policy := p.Snapshot.Policy()
	return parallel.Map(rules, p.Threads(), func(rule *settings.Rule) bool {
		for range policy.Coverers(&rule.Rule) {
			return true
		}
		return false
	})
}

// precedes settles a tie for the shorter rule, which is mostly the broader and so stays, and then for the first.
func (o overlap) precedes(other overlap) bool {
	return cmp.Or(len(o.by.Text)-len(other.by.Text), strings.Compare(o.in.Path, other.in.Path), o.by.Span.Start-other.by.Span.Start) < 0
}

// weight ranks the overlaps of one rule by how much they tell its author. Zero is not worth reporting.
func (o overlap) weight(p *lint.Pass) int {
	const (
		partlyShadowed = 4 * (iota + 1)
		coveredProvisionally
		coveredElsewhere
		covered
		shadowed
		repeated
	)
	own, nearby := p.Document.Layer, 0
	switch {
	case o.in == p.Document:
		nearby = 2
	case !o.in.Layer.IsPersonal():
		nearby = 1
	}
	if o.by.List != o.rule.List {
		switch {
		case own.ServesAll() && (o.AssumesStart || !o.in.Layer.ServesAll()):
			return 0
		case o.Answer == permission.Partly:
			return partlyShadowed + nearby
		case o.in != p.Document && own != settings.Local && o.in.Layer.IsPersonal():
			return partlyShadowed + 3 // one person's file must not hide what holds for everyone
		}
		return shadowed + nearby + int(o.by.List-permission.Ask)
	}
	switch {
	case o.in != p.Document && (o.rule.List != permission.Allow || !standsIn(p, o.in)):
		return 0
	case o.provisional:
		return coveredProvisionally + nearby
	case o.in != p.Document:
		return coveredElsewhere
	case o.by.Text == o.rule.Text:
		return repeated
	}
	return covered
}

// hasOneReading reports whether the redundant rule is surely the one to remove.
func (o overlap) hasOneReading(p *lint.Pass) bool { return o.in == p.Document && !o.provisional }

func checkRedundant(p *lint.Pass) {
	for _, o := range lint.Memo(p, rulesOf).overlapped {
		if o.by.List != o.rule.List {
			continue
		}
		own := o.in == p.Document
		d := lint.Diagnostic{
			Span: o.rule.Span, Unnecessary: true, Related: []lint.Related{{Span: o.by.Span, Message: "this rule does the job"}},
			Fixes: []lint.Fix{removeRule(o.rule.Node, o.hasOneReading(p))},
		}
		switch {
		case o.by.Text == o.rule.Text && own:
			d.Consequence, d.Remedy = "this rule adds nothing: the list has it more than once", "remove it"
		case o.by.Text == o.rule.Text:
			d.Consequence, d.Remedy = "this rule adds nothing: "+o.in.Layer.InWords()+" settings already have it", "remove it"
		case o.outsideAutoMode:
			d.Consequence, d.Remedy = "this rule adds nothing outside auto mode: "+nameRule(p, o.by)+" covers it", "narrow or remove that one"
			d.Unnecessary, d.Fixes = false, nil
		case o.provisional:
			d.Consequence, d.Remedy = "this rule adds nothing while the far broader "+nameRule(p, o.by)+" covers it", "narrow or remove that one"
			d.Unnecessary, d.Fixes = false, nil
		default:
			d.Consequence, d.Remedy = "this rule adds nothing: "+nameRule(p, o.by)+" already covers it", "remove it"
		}
		if !own {
			d.Cause = o.in
		}
		p.Report(d)
	}
}

func checkShadowed(p *lint.Pass) {
	for _, o := range lint.Memo(p, rulesOf).overlapped {
		if o.by.List == o.rule.List || p.Snapshot.Policy().Undercut(&o.rule.Rule) != nil {
			continue
		}
		own := o.in == p.Document
		d := lint.Diagnostic{Span: o.rule.Span, Related: []lint.Related{{Span: o.by.Span, Message: "this " + o.by.List.String() + " rule wins"}}}
		if !own {
			d.Cause = o.in
		}
		// A personal or passing file never justifies deleting a shared rule.
		passing := !own && (o.in.Layer == settings.Flag || o.in.Layer.IsPersonal() && p.Document.Layer != settings.Local)
		if o.Answer != permission.Yes || o.rule.List == permission.Ask || passing {
			d.Severity = lint.Info
		}
		d.Consequence = o.loss() + ": the " + o.by.List.String() + " rule " + nameRule(p, o.by) + " wins"
		d.Unnecessary = o.Answer == permission.Yes
		if d.Unnecessary && !passing && (own || o.rule.List == permission.Allow) {
			// The two rules disagree, and only their author knows which is right.
			d.Fixes = []lint.Fix{removeRule(o.rule.Node, false)}
		}
		switch exception := o.exception(p); {
		case exception != "":
			d.Remedy = "to make an exception, put " + display.Code(exception) + " after that rule"
		case d.Fixes != nil:
			d.Remedy = "remove this rule, or narrow that one"
		default:
			d.Remedy = "narrow that rule if this one should apply"
		}
		p.Report(d)
	}
}

// loss says what a shadowed rule no longer does.
func (o overlap) loss() string {
	loss := "this rule never " + [...]string{"approves anything", "asks"}[o.rule.List]
	switch {
	case o.Answer == permission.Yes:
	case o.rule.Kind != permission.Path:
		loss = "this rule applies only to the command without arguments"
	case o.by.Kind == permission.WholeTool && o.by.Tool == o.rule.Tool && (o.by.Tool != "Read" || o.by.List != permission.Deny):
		loss = "this rule does not apply to the " + o.rule.Tool + " tool"
	default:
		loss = "this rule does not apply to the file tools"
	}
	if o.AssumesStart {
		loss += " in a session that starts in this folder"
	}
	return loss
}

// exception returns the "!" rule that would free a shadowed path from a rule of the same file, or "".
func (o overlap) exception(p *lint.Pass) string {
	if o.in != p.Document || o.by.Kind != permission.Path || o.rule.Kind != permission.Path || o.rule.Root != permission.WorkingRoot {
		return ""
	}
	policy := p.Snapshot.Policy()
	exception := supposed(o.by.Tool+"(!"+strings.TrimPrefix(written(&o.rule.Rule), "./")+")", o.by)
	undoesAll := policy.Covers(supposed(o.by.Tool+"("+written(&o.rule.Rule)+")", o.by), o.by).Answer != permission.No
	if exception.Dead() || undoesAll || len(policy.With([]*permission.Rule{o.by, exception}, policy.Mode).Exceptions(o.by)) == 0 {
		return ""
	}
	return exception.Text
}

var undercutDeny = &lint.Check{
	ID:       "undercut-deny",
	Severity: lint.Warning,
	Summary:  "An ask rule that spells out a command beats a deny rule that needs a wildcard to match it.",
	Why: "Claude Code looks for an exact match in every list before it tries wildcards, so this one command prompts instead of being denied. " +
		"A prefix rule such as `Bash(git push:*)` spells out `git push`.",
	Bad:  lint.Example{Project: `{ "permissions": { "ask": ["Bash(make deploy prod)"], "deny": ["Bash(make deploy *)"] } }`},
	Good: lint.Example{Project: `{ "permissions": { "deny": ["Bash(make deploy *)"] } }`},
	Run:  checkUndercut,
}

func checkUndercut(p *lint.Pass) {
	for _, rule := range lint.Memo(p, rulesOf).restrictions {
		deny := p.Snapshot.Policy().Undercut(&rule.Rule)
		if deny == nil {
			continue
		}
		d := lint.Diagnostic{
			Span: rule.Span, Cause: documentOf(p, deny), Related: []lint.Related{{Span: deny.Span, Message: "this deny rule loses"}},
			Consequence: display.Code(strings.TrimSuffix(rule.Specifier, ":*")) + " prompts instead of being denied: an exact match beats the deny rule " +
				nameRule(p, deny),
			Remedy: "remove this rule unless you want that exception",
		}
		if d.Cause == p.Document {
			d.Cause, d.Fixes = nil, []lint.Fix{removeRule(rule.Node, false)}
		} else if p.Document.Layer.ServesAll() {
			d.Severity = lint.Info
		}
		p.Report(d)
	}
}
