package hooks

import (
	"slices"
	"strings"

	"settings-ls/analysis/lint"
	"settings-ls/analysis/script"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/shell"
	"settings-ls/schema"
)

var hookApprovesRest = &lint.Check{
	ID:       "hook-approves-rest",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A guard approves every call that it does not refuse.",
	Why: "`allow`, like the older `approve`, does not mean \"no objection\": it skips the permission prompt. A guard that ends with it lets " +
		"everything that it did not think of run unasked. Exit with 0 and print nothing to leave the call to the rules.",
	Bad:       scriptExample("PreToolUse", "Bash", refuseDeploys, `echo '{"decision": "approve"}'`),
	Good:      scriptExample("PreToolUse", "Bash", refuseDeploys),
	InScripts: true,
	Run:       eachStep(judgeApproval),
}

var stopHookLoops = &lint.Check{
	ID:       "stop-hook-loops",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A `Stop` or `SubagentStop` hook blocks every time.",
	Why: "Claude goes back to work, stops, and is blocked again, until Claude Code cuts the turn off. The input has `stop_hook_active` set " +
		"from the second stop on: let that one through. A hook that blocks only on a condition is left alone.",
	Bad:       scriptExample("Stop", "", `echo "Update the changelog" >&2`, "exit 2"),
	Good:      scriptExample("Stop", "", `[ "$(jq .stop_hook_active)" = true ] && exit 0`, `echo "Update the changelog" >&2`, "exit 2"),
	InScripts: true,
	Run:       eachStep(judgeStop),
}

var hookStartsClaude = &lint.Check{
	ID:       "hook-starts-claude",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A hook that every session runs starts another session.",
	Why: "`claude -p` loads the same settings, so it runs the hook, which starts a third session, and so on. `stop_hook_active` is false " +
		"in each. Give the inner one `--bare`, or set a variable for it that makes the hook exit early.",
	Bad:       scriptExample("Stop", "", `git diff | claude -p "Describe this" >> journal.txt`),
	Good:      scriptExample("Stop", "", `git diff | claude --bare -p "Describe this" >> journal.txt`),
	InScripts: true,
	Run:       eachStep(judgeLaunch),
}

var worktreePathMissing = &lint.Check{
	ID:        "worktree-path-missing",
	Severity:  lint.Warning,
	Kinds:     settings.HookKinds,
	Summary:   "A `WorktreeCreate` hook prints no path.",
	Why:       "The hook is not a notification: it takes the place of git. Unless it makes the folder and prints its path, no worktree can be created.",
	Bad:       scriptExample("WorktreeCreate", "", `jq -r .name >> ~/worktrees.log`),
	Good:      scriptExample("WorktreeCreate", "", `dir=~/trees/$(jq -r .name)`, `git worktree add "$dir" >&2 && echo "$dir"`),
	InScripts: true,
	Run:       checkWorktreePaths,
}

func says(step *script.Step, verdict string) bool {
	return !step.Stderr && len(step.Answers) > 0 && all(step.Answers, func(a script.Answer) bool { return verdictOf(a.Object) == verdict })
}

// objects reports whether a step refuses or asks, or tries to.
func objects(step *script.Step) bool {
	return step.Kind == script.Exit && step.Status > 0 || says(step, "ask") || slices.ContainsFunc(step.Answers, func(a script.Answer) bool { return refusingKey(a.Object) != "" })
}

// selectsHook reports whether a condition only repeats the work of the event and the matcher.
func selectsHook(b *script.Branch) bool {
	return !script.ContainsAny(b.Test, "&&", "||", " and ", " or ") && (b.Events != nil ||
		strings.Contains(strings.ToLower(b.Test), "tool") && script.ContainsAny(b.Test, "Bash", "Edit", "Write"))
}

func judgeApproval(s subject, step *script.Step, runs []settings.Run) *lint.Diagnostic {
	i := slices.IndexFunc(step.Answers, func(a script.Answer) bool { return verdictOf(a.Object) == "allow" })
	if i < 0 || step.Stderr || !s.isDefault(step, step.Answers[i]) {
		return nil
	}
	answer := step.Answers[i]
	if s.surely(runs, func(c *settings.Command) bool {
		_, fault, _ := flawOf(answer.Object, c.Event)
		tools := toolsOf(c)
		return c.Event.Guard && fault == "" && !inBackground(c.Hook.Handler) && c.Hook.Handler.Get("if") == nil &&
			(tools == nil || slices.ContainsFunc(tools, func(t *schema.Tool) bool { return t.Prompts }))
	}) == nil || !answer.Object.Child(specificOutput).Lacks("updatedInput") {
		return nil
	}
	return &lint.Diagnostic{
		Span:        s.span(answer.Excerpt),
		Consequence: "this skips the permission prompt for every call that the hook does not refuse",
		Remedy:      "print nothing to leave those to the rules",
	}
}

// isDefault reports whether an approval is what is left after the code has refused particular things.
func (s subject) isDefault(approval *script.Step, answer script.Answer) bool {
	if !all(slices.Concat(approval.In.Chain(), answer.In.Chain()), func(b *script.Branch) bool {
		return b.Otherwise && b.Lacks(script.Anything) && !b.Lacks(script.Presence) || selectsHook(b) && !b.Negated || b.Asks != script.Anything && !b.Negated
	}) || slices.ContainsFunc(s.Before(approval), func(earlier *script.Step) bool { return earlier.In == approval.In && says(earlier, "allow") }) {
		return false
	}
	refuses := len(approval.Answers) > 1 && objects(approval)
	for _, step := range s.Before(approval) {
		if objects(step) && !step.In.Lacks(script.Presence) {
			if refuses = true; step.In == nil || step.In.Negated {
				return false // it refuses whatever is not on a list
			}
		}
	}
	return refuses && all(s.Gates(approval), func(gate *script.Step) bool {
		return gate.Status > 0 || gate.In != nil && (!gate.In.Negated || gate.In.Lacks(script.Presence) || selectsHook(gate.In)) || anyAnswer(s.LastWords(gate))
	})
}

// isCertain reports whether a step runs each time, unless something is lacking. ignored are conditions that do not count.
func (s subject) isCertain(step *script.Step, lacking script.Question, ignored string) bool {
	isIgnored := func(b *script.Branch) bool {
		return b != nil && (b.Events != nil && selectsHook(b) || ignored != "" && strings.Contains(strings.ToLower(b.Test), ignored))
	}
	return all(step.In.Chain(), func(b *script.Branch) bool { return b.Asks >= lacking && !b.Negated || isIgnored(b) }) &&
		all(s.Gates(step), func(gate *script.Step) bool { return gate.In.Lacks(lacking) || isIgnored(gate.In) })
}

func judgeStop(s subject, step *script.Step, runs []settings.Run) *lint.Diagnostic {
	if !isStatusTwo(step) && !says(step, "deny") || s.Borrows || !s.isCertain(step, script.Setup, "") || isStatusTwo(step) && anyAnswer(s.LastWords(step)) ||
		s.surely(runs, func(c *settings.Command) bool {
			return canBlock(c) && slices.Contains(c.Event.Input, "stop_hook_active") && !isOn(c.Hook.Handler.Get("once")) && (s.inline != nil || len(c.Scripts) > 0 && !c.Scripts[0].Optional)
		}) == nil {
		return nil
	}
	return &lint.Diagnostic{
		Span:        s.spanOf(step.Excerpt, "block"),
		Consequence: "this blocks every stop, so the turn repeats until Claude Code cuts it off",
		Remedy:      "exit with 0 first if the input's `stop_hook_active` is true",
	}
}

func judgeLaunch(s subject, step *script.Step, runs []settings.Run) *lint.Diagnostic {
	if step.Kind != script.Launch || s.Borrows || script.ContainsAny(s.Text, "CLAUDE_CONFIG_DIR", "CLAUDE_CODE_SIMPLE", "flock", "chdir") {
		return nil
	}
	ignored := ""
	if strings.Contains(s.Text, "stop_hook_active") {
		ignored = "active" // it is false in the new session
	}
	r := s.surely(runs, func(c *settings.Command) bool {
		inEverySession := !c.Document.Kind.Markdown && c.Document.Layer != settings.Flag
		return inEverySession && lint.IsOneOf(c.Event.Name, "UserPromptSubmit Stop SessionStart SessionEnd") &&
			(c.Event.Matches == "" || lint.IsAmong(c.Hook.Group.Get("matcher").Str(), "", "*", "startup"))
	})
	if r == nil || !s.isCertain(step, script.Presence, ignored) {
		return nil
	}
	return &lint.Diagnostic{
		Span:        s.span(step.Excerpt),
		Consequence: "the new session runs this " + r.Event.Name + " hook too and starts another, without end",
		Remedy:      "add `--bare`, or set a variable for it that makes the hook exit early",
	}
}

func checkWorktreePaths(p *lint.Pass) {
	for _, s := range lint.Memo(p, subjectsOf) {
		creates := func(r settings.Run) bool {
			return r.Hook != nil && r.Event.Name == "WorktreeCreate" && len(r.Scripts) <= 1
		}
		mayPrint := func(step *script.Step) bool {
			return step.Kind == script.Run || step.Kind == script.Print && !step.Stderr
		}
		if !slices.ContainsFunc(s.runs, creates) || s.Borrows || slices.ContainsFunc(s.Steps, mayPrint) || len(p.Snapshot.Lookup("hooks", "WorktreeCreate").Elements()) > 1 ||
			len(s.runs[0].Hook.Group.Get("hooks").Elements()) > 1 {
			continue
		}
		text := strings.TrimRight(s.Text, " \r\n")
		p.Report(lint.Diagnostic{
			Span:        s.span(shell.Excerpt{Start: strings.LastIndex(text, "\n") + 1, End: len(text)}),
			Consequence: "this WorktreeCreate hook takes the place of git but prints no path, so no worktree can be created",
			Remedy:      "make the folder and print its path, or remove the hook",
		})
	}
}
