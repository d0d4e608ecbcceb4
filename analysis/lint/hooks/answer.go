package hooks

import (
	"cmp"
	"maps"
	"slices"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/script"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

var hookAnswerIgnored = &lint.Check{
	ID:       "hook-answer-ignored",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A hook prints JSON in a shape that Claude Code does not read.",
	Why: "`additionalContext`, `updatedInput` and `permissionDecision` count only inside `hookSpecificOutput`, and that only with the right " +
		"`hookEventName`. The top-level `decision` is `block` or `approve`; any other word voids the whole answer. The JSON must be all " +
		"that is on standard output. An ignored refusal is reported as `hook-does-not-block`.",
	Bad:       scriptExample("SessionStart", "", `echo '{"additionalContext": "Use pnpm"}'`),
	Good:      scriptExample("SessionStart", "", `echo '{"hookSpecificOutput": {"hookEventName": "SessionStart", "additionalContext": "Use pnpm"}}'`),
	InScripts: true,
	Run:       checkAnswers,
}

// checkAnswers reports each mistake of a script once, however many of its answers repeat it.
func checkAnswers(p *lint.Pass) {
	var found []*lint.Diagnostic
	eachStep(func(s subject, step *script.Step, runs []settings.Run) *lint.Diagnostic {
		d := s.judgeAnswers(step, runs, false)
		if d == nil || s.inline != nil {
			return d
		}
		if d.Severity = lint.Warning; step.In.Lacks(script.Presence) {
			d.Severity = lint.Info // only when something has gone wrong already
		}
		if i := slices.IndexFunc(found, func(first *lint.Diagnostic) bool { return first.Consequence == d.Consequence }); i < 0 {
			found = append(found, d)
		} else if first, again := found[i], (lint.Related{Span: d.Span, Message: "here too"}); first.Span != d.Span && !slices.Contains(first.Related, again) {
			first.Severity, first.Related = max(first.Severity, d.Severity), append(first.Related, again)
		}
		return nil
	})(p)
	for _, d := range found {
		p.Report(*d)
	}
}

const specificOutput = "hookSpecificOutput"

// verdictOf returns "deny" or "allow" if an answer has a valid word for it in a valid place.
func verdictOf(answer script.Object) string {
	specific := answer.Child(specificOutput)
	older := map[string]string{"block": "deny", "approve": "allow"}[answer.Str("decision")]
	return cmp.Or(specific.Str("permissionDecision"), specific.Child("decision").Str("behavior"), older)
}

// mayExplain reports whether an answer is read for a reason, or has a computed part that may be.
func mayExplain(answer script.Object, event *schema.Event) bool {
	specific := answer.Child(specificOutput)
	isComputed := func(o script.Object, key string) bool { return !o.Lacks(key) && o[key] == nil }
	_, fault, _ := flawOf(answer, event)
	return fault == "" && (verdictOf(answer) == "deny" || answer["continue"] == false || specific.Has("additionalContext") ||
		isComputed(answer, "decision") || isComputed(answer, specificOutput) || isComputed(specific, "permissionDecision"))
}

// refusingKey returns the member by which an answer of any shape means to refuse, or "".
func refusingKey(answer script.Object) string {
	for _, key := range slices.Sorted(maps.Keys(answer)) {
		switch value := answer[key]; {
		case lint.IsOneOf(key, "decision permissionDecision permission_decision permission behavior action result") && lint.IsAmong(answer.Str(key), "deny", "block", "reject", "blocked", "denied"),
			value == true && lint.IsOneOf(key, "block blocked deny"), value == false && lint.IsOneOf(key, "allow allowed approve approved"):
			return key
		case lint.IsOneOf(key, "decision "+specificOutput) && refusingKey(answer.Child(key)) != "":
			return refusingKey(answer.Child(key))
		}
	}
	return ""
}

// judgeAnswers reports either the ignored refusals that a step prints, or its other ignored answers.
func (s subject) judgeAnswers(step *script.Step, runs []settings.Run, refusals bool) *lint.Diagnostic {
	for _, answer := range step.Answers {
		refuses := refusingKey(answer.Object) != ""
		if exit := s.ExitAfter(step); refuses != refusals || exit != nil && isStatusTwo(exit) && runs[0].Event.Name != "PermissionRequest" {
			continue
		}
		var key, fault, remedy string
		if !all(runs, func(r settings.Run) bool {
			if key, fault, remedy = flawOf(answer.Object, r.Event); fault == "" && (refuses || answer.Object.Has(specificOutput)) {
				key, fault, remedy = s.flawAround(step, refuses)
			}
			return fault != "" && (!step.Stderr || refuses)
		}) {
			continue
		}
		d := &lint.Diagnostic{Span: s.spanOf(answer.Excerpt, key), Consequence: fault + ", so Claude Code ignores it", Remedy: remedy}
		if key == "decision" && !lint.IsAmong(answer.Object.Str(key), "", "block", "approve") {
			d.Consequence = fault + ", so Claude Code shows a hook error and ignores this output"
		}
		if refuses && isGuard(runs[0].Command) {
			d.Severity, d.Consequence = lint.Error, fault+", so "+runs[0].Event.Blocks+" goes ahead"
		}
		return d
	}
	return nil
}

// flawAround finds what keeps a well-formed answer from being read.
func (s subject) flawAround(step *script.Step, refuses bool) (key, fault, remedy string) {
	if step.Stderr {
		return "{", "this JSON is on standard error", "print it on standard output"
	}
	if refuses && slices.ContainsFunc(s.Before(step), func(earlier *script.Step) bool {
		return earlier.Kind == script.Print && !earlier.Stderr && earlier.In.Holds(step.In) && earlier.Words != "" && earlier.Words[0] != '{' && earlier.Answers == nil
	}) {
		return "{", "other text comes before this JSON on standard output", "print that text on standard error"
	}
	return "", "", ""
}

// flawOf returns the first member of an answer that an event does not read as it is meant.
func flawOf(answer script.Object, event *schema.Event) (key, fault, remedy string) {
	if event.Answer == nil {
		return "", "", ""
	}
	specific, decision := answer.Child(specificOutput), answer.Str("decision")
	wrapped := func(members string) string {
		return `{"` + specificOutput + `": {"hookEventName": "` + event.Name + `", ` + members + `}}`
	}
	decide := "print `{\"decision\": \"block\", \"reason\": …}` to block, and nothing otherwise"
	switch event.Name {
	case "PreToolUse":
		decide = "print `" + wrapped(`"permissionDecision": "deny"`) + "` to block, and nothing otherwise"
	case "PermissionRequest":
		decide = "print `" + wrapped(`"decision": {"behavior": …}`) + "`"
	case "SessionStart", "SubagentStart":
		decide = "leave it out: " + event.Name + " takes no decision"
	}
	reads := func(key string) bool { return slices.Contains(event.Answer, key) }
	switch named, word := specific.Str("hookEventName"), specific.Str("permissionDecision"); {
	case decision != "" && decision != "block" && decision != "approve":
		return "decision", display.Code(decision) + " is not a valid `decision`", decide
	case specific != nil && (specific.Lacks("hookEventName") || named != "" && named != event.Name):
		return specificOutput, "this output lacks `\"hookEventName\": \"" + event.Name + "\"`", "put that in `" + specificOutput + "`"
	case word != "" && reads("permissionDecision") && !lint.IsOneOf(word, "allow deny ask defer"):
		return "permissionDecision", display.Code(word) + " is not a valid `permissionDecision`", "use `deny`, `ask` or `allow`"
	case reads("decision") && (specific.Has("permissionDecision") && specific.Lacks("decision") || specific.Str("decision") != ""):
		return specificOutput, event.Name + " hooks cannot decide in this form", decide
	}
	refusing := refusingKey(answer)
	if refusing != "" && (answer["continue"] == false || !reads("decision") && decision == "block" ||
		reads("permissionDecision") && !specific.Lacks("permissionDecision") || reads("decision") && specific.Has("decision")) {
		return "", "", "" // the refusal holds
	}
	for _, key := range event.Answer {
		if answer.Has(key) && specific.Lacks(key) && answer.Lacks(specificOutput) == (specific == nil) && (refusing == "" || lint.IsOneOf(key, "permissionDecision decision")) {
			return key, display.Code(key) + " is outside `" + specificOutput + "`", "print `" + wrapped(`"`+key+`": …`) + "`"
		}
	}
	if refusing != "" && !answer.IsOpen() {
		return refusing, event.Name + " hooks cannot block with this field", decide
	}
	return "", "", ""
}
