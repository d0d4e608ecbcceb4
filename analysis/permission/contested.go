package permission

import (
	"path"
	"slices"
	"strings"

	"settings-ls/schema"
)

// A stricter set of rules nearly always gives a stricter decision. This file finds the calls for which it may not.

// SpellsOut reports whether a Bash rule names one command in full, which ranks it above any wildcard.
func (p *Pattern) SpellsOut() bool {
	return p.Kind == Command && p.Tool == "Bash" && p.Form != Wildcard && !p.Dead()
}

// Compound reports whether a command pattern has an operator, and so may match several commands at once.
func (p *Pattern) Compound() bool { return strings.ContainsAny(string(p.glob), "|&;\n") }

// A Contest is a deny rule that an ask rule may beat.
type Contest struct {
	Deny *Rule
	// Calls are likely to match both rules.
	Calls []Call
	// Open is set if other calls than these can match both.
	Open bool
}

// Contests returns a function that lists the policy's deny rules that an ask rule may beat.
func (p *Policy) Contests() func(ask *Rule) []Contest {
	var agents, disguises, compounds []*Rule
	for _, deny := range p.Rules {
		switch {
		case deny.List != Deny || deny.Dead():
		case deny.Kind == Named && deny.Tool == "Agent":
			agents = append(agents, deny)
		case deny.Kind != Command || deny.Tool != "Bash" || deny.Form == Exact:
		case deny.Compound():
			compounds = append(compounds, deny)
		case deny.mayMatchDisguise():
			disguises = append(disguises, deny)
		}
	}
	return func(ask *Rule) (contests []Contest) {
		if ask.names("Agent") || ask.Kind == Parameter && ask.Tool == "Agent" { // a subagent's name is checked after the prompt
			for _, deny := range agents {
				contests = append(contests, Contest{Deny: deny, Calls: p.Examples(deny), Open: ask.Kind == Parameter})
			}
		}
		if ask.Kind != Command || ask.Tool != "Bash" {
			return contests
		}
		command := strings.TrimSpace(ask.fixed().fill("foo"))
		around := func(deny *Rule) []Call {
			start, _, _ := strings.Cut(string(deny.glob), "*")
			end, filled := deny.glob[strings.LastIndexByte(string(deny.glob), '*')+1:].fill(""), deny.glob.fill("foo")
			return []Call{
				NewCall("Bash", filled), NewCall("Bash", deny.glob.fill(command)), NewCall("Bash", command+end), NewCall("Bash", start+command),
				NewCall("Bash", filled+" "+command), NewCall("Bash", "A="+strings.Fields(filled + " a")[0]+" "+command), NewCall("Bash", deny.glob.fill("foo | "+command)),
			}
		}
		// Once a part asks, Claude Code no longer tries the rules on the whole line.
		for _, deny := range compounds {
			contests = append(contests, Contest{deny, around(deny), true})
		}
		if !ask.SpellsOut() {
			return contests
		}
		if deny := p.Undercut(ask); deny != nil {
			contests = slices.Insert(contests, 0, Contest{Deny: deny, Calls: []Call{NewCall("Bash", command)}})
		}
		// An ask rule for "make a" also spells out "sudo make a" (mistake/exact-ask-under-launcher).
		for _, deny := range disguises {
			contests = append(contests, Contest{deny, around(deny), deny.glob[0] != '*'})
		}
		return contests
	}
}

// mayMatchDisguise reports whether the pattern can match what stands before a program: a launcher, a variable or a folder.
func (p *Pattern) mayMatchDisguise() bool {
	words := strings.Fields(string(p.glob))
	if len(words) == 0 || p.glob[0] == '*' || strings.Contains(words[0], "=") || strings.HasSuffix(words[0], "/*") {
		return len(words) > 0
	}
	name, _, wild := strings.Cut(path.Base(words[0]), "*")
	launches := schema.ProgramNamed(name).Launches != nil
	launches = launches || namedWrapperLength(name, []string{name, "1", "a"}) > 0
	return launches && (wild || len(words) > 1 && strings.ContainsAny(words[1][:1], "*-"+digits))
}

// Outvotes returns the command of an allow rule that spells out several at once. Such a rule
// beats an ask rule once a second part is open too (precedence/exact-allow-vs-space-star/ask).
func (r *Rule) Outvotes() (Call, bool) {
	if r.List != Allow || !r.SpellsOut() || !r.Compound() {
		return Call{}, false
	}
	return NewCall("Bash", r.fixed().fill("")), true
}
