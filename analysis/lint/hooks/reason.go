package hooks

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/script"
	"settings-ls/analysis/settings"
)

var hookReasonLost = &lint.Check{
	ID:       "hook-reason-lost",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A hook blocks, but prints its reason where Claude does not look.",
	Why: "With exit status 2, Claude is given the hook's standard error. A reason on standard output is dropped, so Claude tends to try again. " +
		"A refusal in JSON takes its reason from `permissionDecisionReason` or the top-level `reason`. After a tool call, status 1 tells Claude nothing.",
	Bad:       hookExample("PreToolUse", "Bash", `echo "use pnpm"; exit 2`, `"if": "Bash(npm *)"`),
	Good:      hookExample("PreToolUse", "Bash", `echo "use pnpm" >&2; exit 2`, `"if": "Bash(npm *)"`),
	InScripts: true,
	Run:       eachStep(judgeReason),
}

// passesReason reports whether a hook's status 2 hands its standard error on.
func passesReason(c *settings.Command) bool {
	return canBlock(c) && c.Event.Name != "WorktreeCreate" || strings.HasPrefix(c.Event.Name, "PostToolUse") && !inBackground(c.Hook.Handler)
}

func judgeReason(s subject, step *script.Step, runs []settings.Run) *lint.Diagnostic {
	if s.surely(runs, passesReason) == nil {
		return nil
	}
	for _, answer := range step.Answers {
		top, specific := answer.Object, answer.Object.Child(specificOutput)
		unexplained := !step.Stderr && verdictOf(top) == "deny" && top.Lacks("reason") && specific.Lacks("permissionDecisionReason")
		for _, key := range []string{"reason", "message", "permissionDecisionReason"} {
			if unexplained && (top.Has(key) || specific.Has(key)) {
				wanted := "reason"
				if specific.Has("permissionDecision") {
					wanted = "permissionDecisionReason"
				}
				return &lint.Diagnostic{Span: s.spanOf(answer.Excerpt, key), Consequence: "the hook blocks, but Claude never sees this reason", Remedy: "put it in " + display.Code(wanted) + ", beside the decision"}
			}
		}
	}
	if step.Kind == script.Exit && step.Status == 1 && !s.mayRefuse() && s.intentOf(step) >= complaint &&
		all(runs, func(r settings.Run) bool { return r.Last && r.Event.Name == "PostToolUse" }) {
		return &lint.Diagnostic{Span: s.span(step.Excerpt), Consequence: "Claude is not told of this problem, as the hook exits with 1", Remedy: "print it on standard error and exit with 2"}
	}
	if !isStatusTwo(step) {
		return nil
	}
	prints := s.LastWords(step)
	// What is printed whether or not the hook blocks is no reason.
	reasons := slices.DeleteFunc(slices.Clone(prints), func(printed *script.Step) bool { return printed.In != step.In && printed.In.Holds(step.In) })
	if len(reasons) == 0 || slices.ContainsFunc(prints, func(printed *script.Step) bool {
		return printed.Stderr || printed.Answers == nil && s.mayBeAnswer(printed) || slices.ContainsFunc(printed.Answers, func(a script.Answer) bool { return mayExplain(a.Object, runs[0].Event) })
	}) {
		return nil
	}
	first := reasons[max(0, slices.IndexFunc(reasons, func(printed *script.Step) bool { return printed.Words != "" }))]
	return &lint.Diagnostic{Span: s.span(first.Excerpt), Consequence: "Claude never sees this reason: with exit code 2 it gets only standard error", Remedy: "print it to standard error"}
}
