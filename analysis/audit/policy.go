package audit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"settings-ls/analysis/config"
	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/project"
)

// A Policy is what must hold in every project.
type Policy struct {
	calls []config.Expectation
	// worst holds the worst state that a capability may have.
	worst map[*Capability]State
}

const capabilitiesKey = "capabilities"

// NewPolicy reads the "expect" of a file in the form of settings-ls.jsonc. It refuses
// whatever it does not understand there, which would otherwise pass untested.
func NewPolicy(file *config.File) (*Policy, error) {
	if file.Err != nil {
		return nil, file.Err
	}
	if faults := file.Faults(); len(faults) > 0 {
		return nil, fmt.Errorf("line %d: %s", faults[0].Span.Line(), faults[0].Cause)
	}
	root := file.Tree.Root
	for _, problem := range file.ProblemsIn("expect") {
		n := problem.Node
		switch {
		case problem.Cause == config.Unknown && n.Text == capabilitiesKey:
		case problem.Cause == config.Replaced:
			return nil, errorAt(n, "a later %s replaces this one", display.Code(n.Text))
		case problem.Cause == config.WrongType:
			return nil, errorAt(n, "this must be a JSON %s", problem.Wanted[0])
		default:
			return nil, errorAt(n, "%s is unknown here; use deny, ask, allow or %s", display.Code(n.Text), capabilitiesKey)
		}
	}
	if stray := root.Get(capabilitiesKey); stray != nil {
		return nil, errorAt(stray.Key, `"%s" belongs in "expect"`, capabilitiesKey)
	}
	p := &Policy{calls: file.Expectations(), worst: map[*Capability]State{}}
	for _, e := range p.calls {
		if e.Err != nil {
			return nil, errorAt(e.Node, "%s is not a tool call: %v", display.Code(e.Node.Text), e.Err)
		}
		if Lookup(e.Node.Text) != nil {
			return nil, errorAt(e.Node, `%s is a capability; write "%s": {"%[1]s": "blocked"} in "expect"`, e.Node.Text, capabilitiesKey)
		}
	}
	if err := p.readCapabilities(root.Get("expect", capabilitiesKey)); err != nil {
		return nil, err
	}
	if len(p.calls)+len(p.worst) == 0 {
		return nil, errors.New(`it expects nothing; write, say, {"expect": {"deny": ["Read(.env)"], "capabilities": {"force-push": "blocked"}}}`)
	}
	return p, nil
}

func (p *Policy) readCapabilities(section *jsonc.Node) error {
	if section == nil {
		return nil
	}
	if !section.Is(jsonc.Object) {
		return errorAt(section, "this must be a JSON object")
	}
	for _, entry := range section.Children {
		c, state := Lookup(entry.Name()), State(entry.Str())
		switch {
		case c == nil:
			return errorAt(entry.Key, "%s is no capability; use one of %s", display.Code(entry.Name()), strings.Join(IDs(), ", "))
		case p.worst[c] != "":
			return errorAt(entry.Key, "%s is there twice", c.ID)
		case !slices.Contains([]State{Classifier, Asks, Blocked}, state):
			return errorAt(entry, "the worst state that %s may have must be classifier, asks or blocked", c.ID)
		}
		p.worst[c] = state
	}
	return nil
}

func errorAt(n *jsonc.Node, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", n.Span.Line(), fmt.Sprintf(format, args...))
}

// A Failure is an expectation that does not hold.
type Failure struct {
	// Subject is a capability's ID with states, or a call with decisions.
	Subject, Expected, Actual string
	Mode                      string
	Example                   *Example
}

// Failures returns each expectation that fails in one of the sessions of a project, with the first such.
func (p *Policy) Failures(sessions []project.Session) (failures []Failure) {
	sp := newSpeller(sessions[0].Snapshot)
	for _, c := range Capabilities() {
		worst, expected := p.worst[c]
		for i := 0; expected && i < len(sessions); i++ {
			f := judge(sessions[i].Policy, c, sp.spellings(c))
			if f.Laxer != nil && f.Laxer.State() == Unknown {
				f.State, f.Example = Unknown, f.Laxer
			}
			if f.State == Unknown || f.State.Rank() < worst.Rank() {
				failures = append(failures, Failure{c.ID, string(worst), string(f.State), sessions[i].Policy.Mode, f.Example})
				break
			}
		}
	}
	for _, e := range p.calls {
		for _, session := range sessions {
			if result := session.Decide(e.Call); result.Decision != e.Want {
				failures = append(failures, Failure{e.Node.Text, string(e.Want), string(result.Decision), session.Policy.Mode, &Example{e.Call, result}})
				break
			}
		}
	}
	return failures
}
