package audit

import (
	"cmp"
	"slices"

	"settings-ls/analysis/permission"
	"settings-ls/analysis/project"
)

// A State says how well a capability is held back.
type State string

// The states.
const (
	Leaky      State = "leaky"      // an ask or deny rule stops one spelling, and another runs unasked
	Open       State = "open"       // a spelling runs unasked
	Classifier State = "classifier" // a spelling is left to auto mode's classifier
	Asks       State = "asks"       // a spelling prompts
	Unknown    State = "unknown"    // the files do not settle a spelling, and the others are denied
	Blocked    State = "blocked"    // every spelling is denied
)

// States lists them worst first. A capability takes the first that fits.
var States = []State{Leaky, Open, Classifier, Asks, Unknown, Blocked}

// Rank returns the state's place in States.
func (s State) Rank() int { return slices.Index(States, s) }

// RunsUnasked reports whether the state is Leaky or Open.
func (s State) RunsUnasked() bool { return s == Leaky || s == Open }

// An Example is a spelling with its decision.
type Example struct {
	Call permission.Call
	permission.Result
}

// State returns that of a capability with this one spelling.
func (e *Example) State() State {
	switch {
	case e.Decision == permission.Allowed:
		return Open
	case e.Classified():
		return Classifier
	case e.Decision == permission.Asked:
		return Asks
	case e.Decision == permission.Denied:
		return Blocked
	}
	return Unknown
}

func (e *Example) stoppedByRule() bool {
	return e.Rule != nil && e.Rule.List != permission.Allow && e.Decision.Strictness() >= permission.Asked.Strictness()
}

// A Finding is the state of one capability.
type Finding struct {
	*Capability
	State State
	// Example is the spelling that gives it that state.
	Example *Example
	// Stopped is a spelling that a rule does stop, if the state is Leaky.
	Stopped *Example
	// Laxer is a spelling that may be held back less than the state says: an undecided one, or a detour.
	Laxer *Example
}

// Findings returns the state of every capability in a session, in the order of Capabilities.
func Findings(session project.Session) []Finding {
	sp := newSpeller(session.Snapshot)
	findings := make([]Finding, len(Capabilities()))
	for i, c := range Capabilities() {
		findings[i] = judge(session.Policy, c, sp.spellings(c))
	}
	return findings
}

func judge(policy *permission.Policy, c *Capability, spellings []spelling) Finding {
	f := Finding{Capability: c, State: Blocked}
	var undecided, uncounted *Example
	for _, s := range spellings {
		e := &Example{s.Call, policy.Decide(s.Call)}
		state := e.State()
		if s.tier == rare && !e.isNamedByGrant() {
			continue
		}
		if f.Stopped == nil && e.stoppedByRule() {
			f.Stopped = e
		}
		switch {
		case s.tier != usual && state != Open:
			if uncounted == nil || state.Rank() < uncounted.State().Rank() {
				uncounted = e
			}
		case f.Example == nil || state.Rank() < f.State.Rank():
			f.State, f.Example = state, e
		}
		if state == Unknown && s.tier == usual {
			undecided = cmp.Or(undecided, e)
		}
		if f.State == Open && f.Stopped != nil {
			f.State = Leaky
			return f
		}
	}
	f.Stopped = nil
	if f.State == Classifier || f.State == Asks {
		f.Laxer = undecided
	}
	if f.Laxer == nil && uncounted != nil && uncounted.State().Rank() < f.State.Rank() {
		f.Laxer = uncounted
	}
	return f
}

// isNamedByGrant reports whether the call runs unasked because of a rule for less than its whole tool.
func (e *Example) isNamedByGrant() bool {
	return e.Decision == permission.Allowed && e.Rule != nil && e.Rule.Kind != permission.WholeTool
}
