package report

import (
	"slices"

	"settings-ls/analysis/hook"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/project"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
)

// Can is the answer to "what does Claude Code do with these calls?".
type Can struct {
	Results []CanResult `json:"results"`
	// Mode is the permission mode that the calls were judged in.
	Mode string `json:"mode"`
	// Notes say what else bears on the answers.
	Notes Notes `json:"notes"`

	env settings.Env
}

// A CanResult is the decision on one call.
type CanResult struct {
	CanVerdict
	// Parts has an entry for each command of a compound shell command.
	Parts []CanVerdict `json:"parts"`
	// Lost are the rules that matched but did not decide, and NearMisses those that almost matched.
	Lost       []CitedRule `json:"lost"`
	NearMisses []CitedRule `json:"nearMisses"`
	// Hooks are those that bear on the decision.
	Hooks []CanHook `json:"hooks"`
	// DecidedBy is "hook" if one made the decision, and "classifier" if auto mode leaves it to that.
	DecidedBy string `json:"decidedBy,omitempty"`
	// InDefaultMode is the verdict in default mode, if the session is in auto mode and that differs.
	InDefaultMode *CanVerdict `json:"inDefaultMode,omitempty"`
	// For a prompt, Suggestion is an allow rule that ends it, or says why none does. SuggestedRules end it together.
	Suggestion     string   `json:"suggestion,omitempty"`
	SuggestedRules []string `json:"suggestedRules,omitempty"`

	explainedByParts bool
}

// A CanVerdict is the decision on a call or on one command in it.
type CanVerdict struct {
	Call     string              `json:"call"`
	Decision permission.Decision `json:"decision"`
	Reason   string              `json:"reason"`
	// Rule, File and Line are null if no rule decided.
	Rule *string `json:"rule"`
	File *string `json:"file"`
	Line *int    `json:"line"`
}

// A CitedRule is a rule at its place.
type CitedRule struct {
	List string `json:"list"`
	Rule string `json:"rule"`
	File string `json:"file"`
	Line int    `json:"line"`
	// Reason says why a near miss does not match.
	Reason string `json:"reason,omitempty"`
}

// NewCan decides the calls in a session. Hooks are run with run, unless it is nil.
func NewCan(session project.Session, calls []permission.Call, run hook.Runner, showSecrets bool) *Can {
	can := &Can{Results: make([]CanResult, len(calls)), Mode: session.Policy.Mode, env: session.Snapshot.Env}
	manual := session.DefaultModePolicy()
	for i, call := range calls {
		can.Results[i] = newCanResult(session, manual, call, session.DecideWithHooks(call, run), showSecrets)
	}
	can.Notes = can.notesOn(session, calls)
	return can
}

// maskedCall returns the call as text without its credentials.
func maskedCall(call permission.Call) string {
	mask := secret.Masker(call.Subject())
	call.Input, _ = secret.MaskValue("", call.Input).(map[string]any)
	return mask(call.String())
}

// newCanResult describes a result. manual is the session's policy in default mode.
func newCanResult(session project.Session, manual *permission.Policy, call permission.Call, result project.HookedResult, showSecrets bool) CanResult {
	text, mask := call.String(), func(text string) string { return text }
	if !showSecrets {
		text, mask = maskedCall(call), maskerOfResult(session.Snapshot, call, result)
	}
	cite := func(rule *permission.Rule, reason string) CitedRule {
		if !showSecrets && reason != "" {
			reason = secret.Masker(rule.Text)(reason)
		}
		return CitedRule{rule.List.String(), mask(rule.Text), rule.Span.File.Path, rule.Span.Line(), mask(reason)}
	}
	verdict := func(call string, decision permission.Decision, reason permission.Reason, rule *permission.Rule) CanVerdict {
		v := CanVerdict{Call: call, Decision: decision, Reason: mask(reason.String())}
		if rule != nil {
			cited := cite(rule, "")
			v.Rule, v.File, v.Line = &cited.Rule, &cited.File, &cited.Line
		}
		return v
	}
	answer := CanResult{
		CanVerdict: verdict(text, result.Decision, result.Reason, result.Rule), Parts: []CanVerdict{}, Lost: []CitedRule{}, NearMisses: []CitedRule{},
		Hooks: newCanHooks(session.Snapshot, call, result.Hooks, showSecrets), explainedByParts: explainedByParts(result.Result),
	}
	if result.Parts == nil && !result.ByHook {
		result.Parts = session.Policy.PartsAlone(result.Call)
	}
	for _, part := range result.Parts {
		answer.Parts = append(answer.Parts, verdict(mask(part.Command), part.Decision, part.Reason, part.Rule))
	}
	for _, rule := range result.Lost {
		answer.Lost = append(answer.Lost, cite(rule, ""))
	}
	if result.ByHook {
		answer.DecidedBy = "hook"
		return answer
	}
	if result.Classified() {
		answer.DecidedBy = "classifier"
	}
	if session.Policy.Mode == permission.ModeAuto {
		if other := manual.Decide(result.Call); other.Decision != result.Decision {
			answer.InDefaultMode = new(verdict(text, other.Decision, other.Reason, other.Rule))
		}
	}
	if result.Decision == permission.Asked && result.Reason.Code != permission.HookRacesHost {
		answer.suggest(session, result, mask)
	}
	for _, miss := range session.Policy.NearMisses(result.Call, result.Result) {
		answer.NearMisses = append(answer.NearMisses, cite(miss.Rule, missInWords(session.Policy, miss)))
	}
	return answer
}

// explainedByParts reports whether the reason for the whole would only repeat those of the parts.
func explainedByParts(r permission.Result) bool {
	allAllowed := len(r.Parts) > 0 && !slices.ContainsFunc(r.Parts, func(part permission.Part) bool { return part.Decision != permission.Allowed })
	return allAllowed && r.Decision == permission.Allowed || slices.ContainsFunc(r.Parts, func(part permission.Part) bool { return part.Reason == r.Reason })
}
