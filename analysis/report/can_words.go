package report

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/project"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
)

// notesOn says what else bears on the session's answers.
func (c *Can) notesOn(session project.Session, calls []permission.Call) Notes {
	s, notes := session.Snapshot, Notes{}
	note := notes.addIf
	note(s.RefusesToStart, "Claude Code refuses to start with these files; `settings-ls check` says why.")
	for _, d := range s.Documents {
		note(d.State == settings.Dropped, "Claude Code ignores %s, so its rules do not count; `settings-ls check` says why.", pathIn(s.Env, d.Path))
	}
	if by := session.BlockedBy; by != nil {
		note(true, "%s rules out %s mode, so the calls were judged in %s mode.", placeIn(c.env, by.Document.Path, by.Node.Span.Line()), session.WantedMode, c.Mode)
	}
	if d := session.Skill; d != nil {
		note(d.State == settings.Dropped, "A fault costs %s its grants and hooks; `settings-ls check` says why.", pathIn(s.Env, d.Path))
		note(session.InSubagent, "The skill runs in the agent %s.", display.Code(session.AgentName))
	}
	if d := session.Agent; d != nil && d.Root().Get("permissionMode") != nil {
		mode := d.Root().Get("permissionMode")
		outcome := map[bool]string{true: "sets the mode: the calls were judged in", false: "does not apply here, so the calls were judged in"}[d.Lookup("permissionMode").Str() == c.Mode]
		note(true, "The agent's permissionMode at %s %s %s mode.", placeIn(c.env, d.Path, mode.Span.Line()), outcome, c.Mode)
	}
	if start := permission.NewCall("Agent", session.AgentName); session.InSubagent && session.Skill == nil {
		note(s.Policy().InMode(permission.ModeDefault).Decide(start).Decision == permission.Denied, "A deny rule keeps Claude from starting this agent.")
	}
	note(session.AgentName != "" && !session.InSubagent, "The `agent` setting runs the session as %s, with its tools and hooks.", display.Code(session.AgentName))
	onDrive := func(call permission.Call) bool {
		return target.Windows.Paths().IsAbs(call.Subject()) && call.Subject()[1] == ':'
	}
	note(s.OS != target.Windows && slices.ContainsFunc(calls, onDrive), "On this system a drive letter is only part of a name; `--os windows` asks about Windows.")
	unread := UnreadFileNote(s.Env)
	note(unread != "", "%s", unread)
	note(sandboxCouldApprove(session, calls), "The sandbox would run some of this unasked with `sandbox.autoAllowBashIfSandboxed` set to true; leaving that out is not enough.")
	note(c.hasUnrunHooks(), "The decisions leave the hooks out; `settings-ls can --run-hooks` runs them.")
	return notes
}

// sandboxCouldApprove reports whether a call is held up only because autoAllowBashIfSandboxed is left out.
func sandboxCouldApprove(session project.Session, calls []permission.Call) bool {
	if sandbox := session.Policy.Sandbox; sandbox.Approves || !sandbox.MayApprove {
		return false
	}
	approving := session.Policy.InMode(session.Policy.Mode)
	approving.Sandbox.Approves = true
	return slices.ContainsFunc(calls, func(call permission.Call) bool {
		return approving.Decide(call).Decision == permission.Allowed && session.Decide(call).Decision != permission.Allowed
	})
}

// suggest says how to end the prompt for a call.
func (r *CanResult) suggest(session project.Session, result project.HookedResult, mask func(string) string) {
	found := session.Policy.Suggest(result.Call, result.Result)
	for _, rule := range found.Rules {
		r.SuggestedRules = append(r.SuggestedRules, mask(rule))
	}
	rules := display.Join(r.SuggestedRules, "and")
	switch {
	case found.Rules == nil && found.Obstacle.Code == permission.AskRule:
		r.Suggestion = "no allow rule can end the prompt, as ask rules come first"
	case found.Rules == nil:
		r.Suggestion = "no narrow allow rule ends the prompt: " + mask(found.Obstacle.String())
	case !slices.Equal(r.SuggestedRules, found.Rules):
		r.Suggestion, r.SuggestedRules = "a narrow allow rule would have to hold the credential", nil
	case session.Snapshot.Lookup("allowManagedPermissionRulesOnly").IsTrue():
		r.Suggestion, r.SuggestedRules = "only the managed policy's rules count; there, "+rules+" would end the prompt", nil
	case found.Single == "" || mask(found.Single) != found.Single:
		r.Suggestion = "no one rule ends the prompt; it takes " + rules
	default:
		r.Suggestion = found.Single
	}
}

// missInWords continues a sentence that starts with the rule.
func missInWords(policy *permission.Policy, miss permission.NearMiss) string {
	words := strings.Replace(mismatchWords[miss.Code], "%s", miss.Detail, 1)
	if miss.Code == permission.AnchoredElsewhere {
		words += ", so it matches only " + policy.ResolvedPath(miss.Rule)
	}
	return words
}

// In mismatchWords, %s stands for the detail.
var mismatchWords = [...]string{
	permission.NeedsSpace:         "needs a space after `%s`",
	permission.NeedsWildcard:      "matches only the exact command; end it in ` *` to take in arguments",
	permission.NeedsEnd:           "matches only if nothing follows `%s`",
	permission.NeedsAdjacentWords: "needs its words next to each other, with no option between them",
	permission.NeedsSameCase:      "is case-sensitive",
	permission.NeedsOwnShell:      "holds for Bash only; PowerShell has rules of its own",
	permission.BehindVariable:     "does not see past the variable `%s`, as it is an allow rule",
	permission.BehindLauncher:     "does not see past `%s`, as it is an allow rule",
	permission.BehindFolder:       "does not see past the folder in `%s`, as it is an allow rule",
	permission.BehindQuoting:      "does not see through quotes, escapes or extra spaces, as it is an allow rule",
	permission.Excepted:           "has an exception for this file",
	permission.NeedsDoubleSlash:   "starts at %s; a path from the file system's root starts with `//`",
	permission.OutsideRoot:        "reaches only files under %s",
	permission.AnchoredElsewhere:  "is anchored at %s",
	permission.OnlySubdomains:     "matches subdomains, but not the host itself",
	permission.NoSubdomains:       "does not match subdomains; a rule that starts with `*.` does",
}
