package diff

import (
	"slices"
	"strings"

	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
)

// A trial is the two policies in one mode. It knows no disk, no sandbox and no real home folder, so its decisions are the same for everyone.
type trial struct {
	before, after *permission.Policy
	// otherMode is set if the files do not both start in that mode.
	otherMode bool
}

const anyHome = "/~"

// trialsOf returns the files' own mode first; a session can be started in any other.
func trialsOf(before, after *permission.Policy) (trials []trial) {
	modes := []string{permission.ModeDefault, permission.ModeBypass, permission.ModeAuto}
	if before.Mode == after.Mode && after.Mode != permission.ModeDefault {
		modes = slices.Insert(modes, 0, after.Mode)
	}
	was, is := forAnyone(before, ""), forAnyone(after, "")
	for _, mode := range modes {
		trials = append(trials, trial{was.InMode(mode), is.InMode(mode), mode != before.Mode || mode != after.Mode})
	}
	return trials
}

func forAnyone(p *permission.Policy, mode string) *permission.Policy {
	p = p.With(p.Rules, mode)
	p.FS, p.Sandbox, p.Home = nil, permission.Sandbox{}, p.OS.Paths().Join(p.OS.Paths().Volume(p.Dir)+anyHome)
	return p
}

var gapWords = [...]string{permission.Elsewhere: "on every machine", permission.InSandbox: "in the sandbox", permission.InAutoMode: "in auto mode"}

// maxExamples is how many rules in each direction get an example, which takes far longer to find than the proof.
const maxExamples = 200

// report lists a rule that is not shown harmless, with a call that it decides differently if one is found.
func (r *ruleComparison) report(change Change, rule *permission.Rule, short shortfall) {
	own, other, lacking, verb := r.trials[0].after, r.trials[0].before, r.before, "added"
	if change.Removed {
		own, other, lacking, verb = other, own, r.after, "removed"
	}
	r.sought[change.Direction]++
	seeks := r.wantsExamples && r.sought[change.Direction] <= maxExamples
	var calls []permission.Call
	var twin *permission.Rule
	if seeks {
		calls, twin = own.Examples(rule), r.twinOf(rule, other)
	}
	// The rule may be there on both sides, in a file that loads on only one.
	if d := lacking.Document(rule.Span.File.Path); r.wantsExamples && d != nil && d.State == settings.Dropped {
		if verb = "now loads"; change.Removed {
			verb = "lost"
		}
	}
	if twin != nil {
		verb = "changed reach of the"
		for _, exception := range slices.Concat(own.Exceptions(rule), other.Exceptions(twin)) {
			calls = append(calls, own.Examples(exception)...)
		}
	}
	cause := verb + " " + rule.List.String() + " rule %s"
	if r.exemplify(change, rule, calls, cause) {
		return
	}
	change.Unproven = change.Direction == Looser
	switch {
	case short.near != nil:
		r.add(change, cause+": %s does not do the same "+gapWords[short.gap], r.mask(rule.Text), r.mask(short.near.Text))
	case rule.Elsewhere() != nil && rule.WorksOn(target.Windows):
		r.add(change, cause+", which works on Windows", r.mask(rule.Text))
	case rule.Elsewhere() != nil:
		r.add(change, cause+", which works on Linux and macOS", r.mask(rule.Text))
	case change.Unproven && seeks:
		r.add(change, cause+": not shown to be harmless, although no call was found that it decides differently", r.mask(rule.Text))
	default:
		r.add(change, cause, r.mask(rule.Text))
	}
}

// twinOf returns the same path rule in the other policy, where its exceptions differ, or nil.
func (r *ruleComparison) twinOf(rule *permission.Rule, other *permission.Policy) *permission.Rule {
	if rule.Kind != permission.Path {
		return nil
	}
	if r.paths[other] == nil {
		r.paths[other] = map[identity]*permission.Rule{}
		for _, path := range slices.Backward(other.Rules) {
			if path.Kind == permission.Path {
				r.paths[other][identity{list: path.List, text: path.Text}] = path
			}
		}
	}
	return r.paths[other][identity{list: rule.List, text: rule.Text}]
}

// exemplify adds the change with the first of the calls whose decision moves in its direction, and reports whether there is one.
// cause has a %s for the rule and for each of the others.
func (r *ruleComparison) exemplify(change Change, rule *permission.Rule, calls []permission.Call, cause string, others ...*permission.Rule) bool {
	for _, t := range r.trials {
		for _, call := range calls {
			was, is := t.before.Decide(call), t.after.Decide(call)
			before, after := was.Decision, is.Decision
			isOpen := func(result permission.Result) bool {
				return result.Decision == permission.Undecided && !result.Classified()
			}
			if before == after || after.Strictness() < before.Strictness() != (change.Direction == Looser) || isOpen(was) || isOpen(is) {
				continue
			}
			// Two rules that trade places, as from deny to allow, are one change.
			text := fromHome(t.after, call).String()
			if r.shown[text] && r.wantsExamples {
				return true
			}
			r.shown[text] = true
			change.Kind, change.Call, change.Before, change.After = "call", r.maskFrom(rule.Text, text), string(before), string(after)
			moves := strings.ReplaceAll(change.Before+" → "+change.After, string(permission.Undecided), "classifier")
			outcome := outcomeOf(before, after, change.Removed)
			if t.otherMode {
				outcome += " in " + t.after.Mode + " mode"
			}
			quoted := []string{change.Call, r.mask(rule.Text)}
			for _, other := range others {
				quoted = append(quoted, r.mask(other.Text))
			}
			r.add(change, "%s is "+outcome+" ("+moves+"): "+cause, quoted...)
			return true
		}
	}
	return false
}

// fromHome writes a call's path from "~", so that every reviewer sees the same example.
func fromHome(p *permission.Policy, call permission.Call) permission.Call {
	if path, ok := strings.CutPrefix(call.Subject(), p.Home); ok {
		return permission.NewCall(call.Tool, "~"+p.OS.Paths().ToSlash(path))
	}
	return call
}

func outcomeOf(before, after permission.Decision, removed bool) string {
	switch {
	case before == permission.Denied:
		return "no longer denied"
	case after == permission.Undecided:
		return "left to the classifier"
	case after == permission.Allowed && removed:
		return "no longer asked"
	case after == permission.Allowed:
		return "newly allowed"
	case after == permission.Denied:
		return "newly denied"
	}
	return "newly asked"
}
