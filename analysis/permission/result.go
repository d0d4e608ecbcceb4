package permission

import (
	"cmp"
	"slices"
)

// A Decision is what Claude Code does with a call.
type Decision string

// The decisions. Undecided means that the settings files alone do not settle it.
const (
	Allowed   Decision = "allow"
	Asked     Decision = "ask"
	Denied    Decision = "deny"
	Undecided Decision = "unknown"
)

// Strictness ranks a decision from 0, for Allowed. What the files leave open lies between a grant and a prompt.
func (d Decision) Strictness() int {
	return slices.Index([]Decision{Allowed, Undecided, Asked, Denied}, d)
}

// Decision returns what a rule of this list does to a call.
func (l List) Decision() Decision { return Decision(l.String()) }

// A Result is a decision with its grounds. Reasons quote the call and rules as
// they are, so mask secrets before showing them.
type Result struct {
	Decision Decision
	Reason   Reason
	// Rule is the rule that decided; nil if none did.
	Rule *Rule
	// Lost are the rules that matched but were of no effect, in file order.
	Lost []*Rule
	// Parts has an entry for each command of a compound shell command.
	Parts []Part
}

// Classified reports whether the call is left to auto mode's classifier. Its decision is then Undecided.
func (r Result) Classified() bool { return r.Reason.Answerer == ByClassifier }

// A Part is one command of a compound command, judged by itself.
type Part struct {
	Command  string
	Decision Decision
	Reason   Reason
	Rule     *Rule
}

// A verdict is the outcome of a tool's own check, before modes and bare rules apply.
type verdict struct {
	grade  grade
	reason Reason
	rule   *Rule
}

// A grade orders verdicts by how hard they are to overrule.
type grade uint8

const (
	approved  grade = iota
	unmatched       // nothing speaks for or against the call
	objected        // asks, unless a bare allow rule or bypassPermissions applies
	guarded         // asks, except in bypassPermissions
	critical        // asks in every mode
	askedFor        // an ask rule matches
	refused
)

func (g grade) decision() Decision {
	switch g {
	case approved:
		return Allowed
	case refused:
		return Denied
	}
	return Asked
}

// by returns the verdict of a rule that matches.
func by(rule *Rule) verdict {
	switch rule.List {
	case Allow:
		return verdict{approved, Reason{Code: AllowRule}, rule}
	case Ask:
		return verdict{askedFor, Reason{Code: AskRule}, rule}
	}
	return verdict{refused, Reason{Code: DenyRule}, rule}
}

// because returns a verdict that no rule gave.
func because(grade grade, code ReasonCode, detail ...string) verdict {
	return verdict{grade: grade, reason: Reason{Code: code, Detail: cmp.Or(detail...)}}
}

// worse returns the graver verdict; among equals the first, unless only the second has a rule to show.
func worse(a, b verdict) verdict {
	if b.grade > a.grade || b.grade == a.grade && (a.reason.Code == 0 || a.rule == nil && b.rule != nil) {
		return b
	}
	return a
}
