package rules

import (
	"cmp"
	"slices"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

// A flaw is the reason why a rule does not match what its author meant.
type flaw struct {
	kind  flawKind
	cause string
	// meant are the rules that the author probably had in mind; certain is set if there is no other reading.
	meant   []string
	certain bool
	// remedy is for when nothing is meant. By default it is to remove an allow rule and rewrite any other.
	remedy string
	// effect replaces the usual consequence, that the rule does nothing.
	effect string
	// limit caps the severity of what may be intended.
	limit lint.Severity
	// wider is set if what is meant matches more than the rule names, so that no fix may grant it.
	wider bool
	// idle marks a rule that nobody would miss, and heading one that stands for a comment.
	idle, heading bool
}

// A flawKind selects the check that reports a flaw.
type flawKind uint8

const (
	skippedFlaw flawKind = iota
	toolFlaw
	specifierFlaw
	commandFlaw
	pathFlaw
	anchorFlaw
	nameFlaw
)

type flawedRule struct {
	rule *settings.Rule
	*flaw
}

// A ruleDoctor finds the flaws of one file's rules.
type ruleDoctor struct {
	*lint.Pass
	// anchored says, for names below the file's anchor, whether they exist.
	anchored map[string]bool
	// names holds the visible agents and skills, once a rule has named one.
	names map[schema.Holding][]lint.Name
}

// diagnose returns nil, without allocating, for a sound rule.
func (d *ruleDoctor) diagnose(rule *permission.Rule) *flaw {
	if rule.Skipped() {
		return skipReason(rule)
	}
	if f := cmp.Or(toolNameFlaw(d.Pass, rule), unusedSpecifier(rule)); f != nil {
		return f
	}
	switch rule.Kind {
	case permission.Command:
		if flawedCommand.of(rule) {
			return d.unlessItHolds(rule, commandPatternFlaw(rule))
		}
	case permission.Path:
		return d.pathFlawOn(rule)
	case permission.WholeTool:
		return misspeltServer(d.Pass, rule)
	case permission.Domain, permission.Named:
		return d.namePatternFlaw(rule)
	}
	return nil
}

// maxRepairs bounds the mistakes put right in one rule, and so the rules made from it.
const maxRepairs = 16

// followThrough repairs what is meant until it is sound: write(/etc/hosts) has
// three mistakes. If that fails, the flaw suggests nothing.
func (d *ruleDoctor) followThrough(rule *permission.Rule, f *flaw) *flaw {
	pending := f.meant
	f.meant = nil
	for repairs := 0; len(pending) > 0; repairs++ {
		next := d.diagnose(supposed(pending[0], rule))
		switch {
		case repairs > maxRepairs || next != nil && next.meant == nil:
			f.meant = nil
			return f
		case next != nil:
			f.certain, f.wider = f.certain && next.certain, f.wider || next.wider
			pending = slices.Concat(next.meant, pending[1:])
		default:
			f.meant, pending = append(f.meant, pending[0]), pending[1:]
		}
	}
	return f
}

// reportFlaws returns the Run of the check for one kind of flaw.
func reportFlaws(kind flawKind) func(*lint.Pass) {
	return func(p *lint.Pass) {
		for _, f := range lint.Memo(p, rulesOf).flawed {
			if f.kind == kind {
				p.Report(f.diagnostic(p))
			}
		}
	}
}

func (f flawedRule) diagnostic(p *lint.Pass) lint.Diagnostic {
	rule := f.rule
	protects := rule.List != permission.Allow && !rule.Exception && !f.idle
	d := lint.Diagnostic{Span: rule.Span, Severity: lint.Warning, Consequence: f.consequence() + ": " + f.cause, Broken: f.isSure()}
	if protects {
		d.Severity = lint.Error
	}
	d.Severity = min(d.Severity, cmp.Or(f.limit, lint.Error))
	if f.mayBeSaved(p) || f.offersEveryTool(p) {
		d.Severity = min(d.Severity, lint.Info)
	} else if f.idle && rule.Problem == permission.RetiredTool && p.Document.Kind.Markdown {
		d.Severity = lint.Hint // a shared skill may serve older releases too
	}

	substitute, whole := f.substitute(p)
	if substitute != nil {
		d.Severity = min(d.Severity, lint.Info)
		d.Related = []lint.Related{{Span: substitute.Span, Message: "this rule works"}}
		// Another file never justifies deleting a deny or ask rule.
		if own := substitute.Span.File == p.File; whole && (own || !protects) {
			d.Remedy = nameRule(p, substitute) + " covers what it means, so remove it"
			d.Unnecessary, d.Fixes = true, []lint.Fix{removeRule(rule.Node, own && f.certain)}
			return d
		}
		d.Remedy = nameRule(p, substitute) + " makes up for it, but it is better to "
	}
	switch {
	case holdsSecret(rule):
		d.Remedy += "remove it, as it holds a credential"
	case f.meant != nil:
		d.Remedy += "write " + display.CodeList(f.meant, "and")
		if rule.List != permission.Allow || !f.wider && !f.leavesRestrictionBehind(p) {
			d.Fixes = []lint.Fix{changeTo(rule.Node, f.meant, f.certain && protects)}
		}
	case f.remedy != "":
		d.Remedy += f.remedy
	case protects:
		d.Remedy += "rewrite it"
	default:
		d.Remedy += "remove it"
	}
	// A broken protection wants mending, and a rule that may be intended is left alone.
	if !protects && f.effect == "" && (f.idle || f.limit == 0) {
		d.Unnecessary, d.Fixes = true, append(d.Fixes, removeRule(rule.Node, false))
	}
	return d
}

// mayBeSaved reports whether Claude Code itself may have written the rule, for an approval. Nobody misses such a rule.
func (f flawedRule) mayBeSaved(p *lint.Pass) bool {
	return p.Document.Layer == settings.Local && f.rule.List == permission.Allow && (f.rule.Name == "Bash" || f.rule.Name == "Read") && f.rule.Text != f.rule.Name+"()"
}

// offersEveryTool recognises a skill's "allowed-tools: *". Its author wants no tool withheld, and none is.
func (f flawedRule) offersEveryTool(p *lint.Pass) bool {
	return p.Document.Kind.Markdown && f.rule.List == permission.Allow && f.rule.Text == "*"
}

// isSure reports whether the rule cannot have been intended as it is.
func (f flawedRule) isSure() bool { return f.limit == 0 || f.rule.Doubtful() }

// leavesRestrictionBehind reports whether a misanchored allow rule has an ask or deny rule beside it that
// is misanchored too and gets no fix. That may be the exception from the grant, which must not move alone.
func (f flawedRule) leavesRestrictionBehind(p *lint.Pass) bool {
	return f.kind == anchorFlaw && bool(lint.Memo(p, staysMisanchored))
}

type misanchoredRestriction bool

func staysMisanchored(p *lint.Pass) misanchoredRestriction {
	return misanchoredRestriction(slices.ContainsFunc(lint.Memo(p, rulesOf).flawed, func(f flawedRule) bool {
		return f.kind == anchorFlaw && f.rule.List != permission.Allow && !f.isSure()
	}))
}

// holdsSecret marks the rules of which no corrected form is suggested.
func holdsSecret(rule *settings.Rule) bool { return secret.Mask(rule.Text) != rule.Text }

func (f flawedRule) consequence() string {
	nothing := [...]string{"approves nothing", "never asks", "blocks nothing"}[f.rule.List]
	if f.rule.Exception {
		nothing = "exempts nothing"
	}
	switch {
	case f.effect != "":
		return f.effect
	case f.rule.Skipped():
		return "Claude Code skips this rule, so it " + nothing
	case f.rule.Dead():
		return "this rule " + nothing
	}
	return "this rule almost certainly " + nothing
}

// substitute returns a working rule that does what a flawed one was meant to, and whether it does all of it.
func (f flawedRule) substitute(p *lint.Pass) (by *permission.Rule, whole bool) {
	whole = true
	for _, text := range f.meant {
		meant := supposed(text, &f.rule.Rule)
		by = workingRule(p, meant)
		if by == nil && meant.List == permission.Deny && meant.Tool == "Edit" && meant.Kind == permission.Path {
			// A Read deny stops the editing tools too, though not shell commands that write.
			by, whole = workingRule(p, supposed(rulesFor("Read", written(meant))[0], meant)), false
		}
		if by == nil && f.rule.Problem == permission.PathOnOtherTool {
			by, whole = workingRule(p, supposed(f.rule.Name, meant)), false
		}
		if by == nil {
			return nil, false
		}
	}
	return by, whole && len(f.meant) == 1
}

// workingRule returns a rule in force that covers meant, from the checked file if there is one.
func workingRule(p *lint.Pass, meant *permission.Rule) (found *permission.Rule) {
	if meant.HasWindowsSpelling() { // which no rule covers on every system, but for itself
		for _, rule := range p.Document.Rules {
			if rule.Text == meant.Text && rule.List == meant.List {
				return &rule.Rule
			}
		}
	}
	for rule, coverage := range p.Snapshot.Policy().Coverers(meant) {
		opposed := meant.List == permission.Allow && rule.List != permission.Allow
		if opposed || coverage != (permission.Coverage{Answer: permission.Yes}) || rule.Span == meant.Span || rule.Doubtful() {
			continue
		}
		if rule.Span.File == p.File {
			return rule
		}
		if standsIn(p, documentOf(p, rule)) {
			found = rule
		}
	}
	return found
}
