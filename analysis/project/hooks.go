package project

import (
	"cmp"
	"slices"
	"sync"

	"settings-ls/analysis/hook"
	"settings-ls/analysis/permission"
)

// A HookedResult is a decision, with the hooks that bear on it.
type HookedResult struct {
	permission.Result
	// Call is what was decided: a hook may have rewritten it.
	Call   permission.Call
	Hooks  []*Hook
	ByHook bool
}

// DecideWithHooks is Decide with the hooks that the call sets off. If run is nil, they are only named.
func (s Session) DecideWithHooks(call permission.Call, run hook.Runner) HookedResult {
	r := HookedResult{Result: s.Decide(call), Call: call}
	if cmp.Or(s.Snapshot.Lookup("hooks", hook.PreToolUse), s.Snapshot.Lookup("hooks", hook.PermissionRequest)) == nil && s.hookFiles == nil || r.PrecedesHooks(call) {
		return r
	}
	in := s.newInput()
	in.Event = hook.PreToolUse
	if r = s.fire(in, r, run); r.Decision == permission.Asked && r.Reason.Code != permission.HookDefers {
		in.Event = hook.PermissionRequest
		r = s.fire(in, r, run)
	}
	return r
}

// fire returns what the hooks of one event make of a result.
func (s Session) fire(in hook.Input, before HookedResult, run hook.Runner) HookedResult {
	in.Call = s.Policy.AsHooksSee(before.Call)
	hooks := s.hooksFor(in.Event, in.Call)
	before.Hooks = append(before.Hooks, hooks...)
	for _, h := range hooks {
		s.notePowers(h, before)
	}
	if run == nil || len(hooks) == 0 {
		return before
	}
	var running sync.WaitGroup
	answers := make([]hook.Answer, len(hooks))
	for i, h := range hooks {
		running.Go(func() {
			s.consult(h, in, run)
			if answers[i] = *h.Answer; h.Answer.Verdict == hook.Defer && s.Policy.Surface == permission.Terminal {
				answers[i] = hook.Answer{} // hooks/terminal
			}
		})
	}
	running.Wait()
	possible := hook.Combine(in.Event, answers)
	after := s.apply(in.Event, possible[0], before)
	for _, answer := range possible[1:] {
		if other := s.apply(in.Event, answer, before); other.Decision != after.Decision || other.Reason.Answerer != after.Reason.Answerer && other.Decision == permission.Undecided {
			return before.overruled(permission.Undecided, permission.UnsureHookAnswers, in.Event)
		}
	}
	return after
}

func (s Session) notePowers(h *Hook, r HookedResult) {
	if h.inBackground() {
		return
	}
	verdicts := []hook.Verdict{hook.Allow, hook.Ask, hook.Deny}
	if h.CouldRewrite = !h.asksModel(); h.asksModel() {
		verdicts = []hook.Verdict{hook.Deny}
	}
	h.Could = slices.DeleteFunc(verdicts, func(verdict hook.Verdict) bool {
		after := s.apply(h.Event, hook.Answer{Verdict: verdict}, r)
		return after.Decision == r.Decision && after.Reason.Code != permission.HookRacesHost || h.Event == hook.PermissionRequest && verdict == hook.Ask
	})
}

// apply returns what one combined answer makes of a result.
func (s Session) apply(event string, answer hook.Answer, r HookedResult) HookedResult {
	switch {
	case event == hook.PermissionRequest && answer.Verdict != hook.Silent && s.Policy.Surface == permission.SDK: // hooks/request-sdk
		return r.overruled(permission.Asked, permission.HookRacesHost, event)
	case answer.Verdict == hook.Deny:
		return r.overruled(permission.Denied, permission.HookDenies, event)
	case answer.Verdict == hook.Unknown:
		return r.overruled(permission.Undecided, permission.UnknownHookAnswer, event)
	case answer.Verdict == hook.Defer:
		return r.overruled(permission.Asked, permission.HookDefers, event)
	case answer.Input != nil:
		r.Call.Input = answer.Input
		if lacking := r.Call.Lacks(); lacking != "" {
			return r.overruled(permission.Denied, permission.HookBreaksInput, lacking)
		}
		r.Result, r.ByHook = s.Decide(r.Call), false
	case event == hook.PermissionRequest && answer.Verdict == hook.Allow: // it answers as the user would
		return r.overruled(permission.Allowed, permission.HookAllows, event)
	}
	says, code := permission.Allowed, permission.HookAllows
	if answer.Verdict == hook.Ask {
		says, code = permission.Asked, permission.HookAsks
	} else if answer.Verdict == hook.Silent || r.Decision == permission.Allowed {
		return r
	}
	switch yields, decided := s.Policy.YieldsToHook(r.Call, says); {
	case !decided && r.Decision != says:
		return r.overruled(permission.Undecided, permission.UnsureHookReach, event)
	case yields:
		return r.overruled(says, code, event)
	}
	return r
}

// overruled puts a decision that is due to hooks in the place of that of the rules.
func (r HookedResult) overruled(decision permission.Decision, code permission.ReasonCode, detail string) HookedResult {
	lost := slices.DeleteFunc(append([]*permission.Rule{r.Rule}, r.Lost...), func(rule *permission.Rule) bool {
		return rule == nil || rule.List.Decision() == decision
	})
	r.Result = permission.Result{Decision: decision, Reason: permission.Reason{Code: code, Detail: detail}, Lost: lost}
	r.ByHook = decision != permission.Undecided && code != permission.HookRacesHost
	return r
}
