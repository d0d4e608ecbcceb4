package hooks

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"settings-ls/analysis/lint"
	"settings-ls/analysis/script"
	"settings-ls/analysis/settings"
)

var hookDoesNotBlock = &lint.Check{
	ID:       "hook-does-not-block",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A hook tries to block in a way that Claude Code does not obey.",
	Why: "Only exit status 2 blocks. Status 1 shows an error and the action goes ahead. Status 2 is lost too in a hook that is `async`, in a " +
		"subshell followed by `|| true`, and on `PermissionRequest`, which takes JSON. A JSON refusal on `PreToolUse` needs `permissionDecision` " +
		"and `hookEventName`, both inside `hookSpecificOutput`. It is an error where a guard plainly means to refuse. A status that reports a missing " +
		"program, bad input or a warning is left alone.",
	Bad:       hookExample("PreToolUse", "Bash", `echo "releases go through CI" >&2; exit 1`, `"if": "Bash(make deploy *)"`),
	Good:      hookExample("PreToolUse", "Bash", `echo "releases go through CI" >&2; exit 2`, `"if": "Bash(make deploy *)"`),
	InScripts: true,
	Run:       checkBlocking,
}

func isStatusTwo(step *script.Step) bool { return step.Kind == script.Exit && step.Status == 2 }

func checkBlocking(p *lint.Pass) {
	eachStep(judgeExit)(p)
	eachStep(judgeEmptyThreat)(p)
	eachStep(func(s subject, step *script.Step, runs []settings.Run) *lint.Diagnostic {
		return s.judgeAnswers(step, runs, true)
	})(p)
	if p.Script != nil {
		return
	}
	for _, f := range lint.Memo(p, scriptFilesOf) {
		if isGuard(f.command) && f.Optional && hidesStatus(f.command.Node.Text) && script.ContainsAny(f.text, "exit 2", "exit(2)") {
			p.Report(lint.Diagnostic{
				Span:        f.command.SpanOf(f.Script),
				Consequence: "this script blocks with exit code 2, but the final `||` hides that, so " + f.command.Event.Blocks + " goes ahead",
				Remedy:      "remove the fallback",
			})
		} else if isGuard(f.command) && refusesWithOne(f.text) {
			p.Report(lint.Diagnostic{
				Span: f.command.SpanOf(f.Script), Severity: lint.Info,
				Consequence: "this script seems to refuse with exit code 1, which lets " + f.command.Event.Blocks + " go ahead",
				Remedy:      "have it exit with 2",
			})
		}
	}
}

// refusesWithOne guesses from a script's text, in any language, that it has no way to block but means to.
func refusesWithOne(text string) bool {
	return script.ContainsAny(text, "exit 1", "exit(1)") && !script.ContainsAny(text, "exit 2", "exit(2)", "exit $", `exit "$`, "return 2", "ecision") &&
		script.ContainsAny(text, "blocked", "Blocked", "BLOCKED", "not allowed", "denied", "forbidden")
}

// hidesStatus reports whether a command ends in a fallback that always succeeds, and passes no status on before it.
func hidesStatus(command string) bool {
	before, fallback, _ := strings.Cut(command, "||")
	return lint.IsAmong(fallback, "true", ":", "exit 0") && !strings.Contains(before, "exit") && !strings.Contains(before, "exec ")
}

func judgeExit(s subject, exit *script.Step, runs []settings.Run) *lint.Diagnostic {
	switch {
	case exit.Kind != script.Exit || exit.Status <= 0:
		return nil
	case exit.Status == 2:
		return s.judgeStatusTwo(exit, runs)
	}
	r := s.surely(runs, func(c *settings.Command) bool { return canBlock(c) && !failsClosed(c) })
	if r == nil || !r.Last && strings.Contains(r.Node.Text, "exit") {
		return nil
	}
	meant := s.intentOf(exit)
	d := &lint.Diagnostic{
		Span:        s.span(exit.Excerpt),
		Consequence: "exit code " + strconv.Itoa(exit.Status) + " only reports an error and does not block " + r.Event.Blocks,
		Remedy:      "exit with 2",
	}
	if s.inline != nil && strings.HasPrefix(exit.Text, "exit") {
		d.Fixes = lint.UnsafeFix("Change to exit 2", rewrite(r.Node, exit.Start, exit.End, "exit 2"))
	}
	switch {
	case meant == somethingElse, meant < refusal && s.mayRefuse():
		return nil
	case meant == refusal && r.Event.Guard:
		d.Severity = lint.Error
	case meant == perhapsRefusal && !r.Event.Guard && r.Event.Name != "UserPromptSubmit":
		d.Severity = lint.Info // it is also how a Stop hook tells the user something
	}
	return d
}

// judgeEmptyThreat finds a guard that says that it blocks, and never fails or answers.
func judgeEmptyThreat(s subject, step *script.Step, runs []settings.Run) *lint.Diagnostic {
	words := strings.TrimLeftFunc(step.Words, func(c rune) bool { return !unicode.IsLetter(c) })
	if !strings.EqualFold(words[:min(len(words), len("blocked"))], "blocked") || step.Answers != nil || step.In == nil || s.mayRefuse() || slices.ContainsFunc(s.Steps, objects) {
		return nil
	}
	if r := s.surely(runs, isGuard); r != nil && (s.ExitAfter(step) != nil || s.Steps[len(s.Steps)-1] == step) {
		return &lint.Diagnostic{Span: s.span(step.Excerpt), Consequence: "the hook prints this but exits with 0, so " + r.Event.Blocks + " goes ahead", Remedy: "exit with 2"}
	}
	return nil
}

func (s subject) judgeStatusTwo(exit *script.Step, runs []settings.Run) *lint.Diagnostic {
	c := runs[0].Command
	d, async := &lint.Diagnostic{Span: s.span(exit.Excerpt)}, c.Hook.Handler.Get("async")
	switch {
	case all(runs, func(r settings.Run) bool { return r.Event.Name == "PermissionRequest" }) && !anyAnswer(s.LastWords(exit)):
		d.Consequence, d.Remedy = "PermissionRequest ignores exit code 2, so the prompt still appears", "refuse with a JSON decision, or move the hook to PreToolUse"
	case len(runs) == 1 && c.Event.Blocks != "" && isOn(async) && !isOn(c.Hook.Handler.Get("asyncRewake")):
		d.Consequence, d.Remedy = "a background hook cannot block, so "+c.Event.Blocks+" goes ahead despite `exit 2`", "remove `async`"
		if s.inline != nil {
			d.Span, d.Fixes = async.Entry(), lint.UnsafeFix("Remove async", lint.Removal(async))
		}
	case canBlock(c) && exit.Swallowed:
		d.Consequence, d.Remedy = "this ends only the subshell and `||` hides the exit code, so "+c.Event.Blocks+" goes ahead", "use `{ …; }` in place of `( … )`"
	default:
		return nil
	}
	return d
}

// An intent is what the author means by a failing exit.
type intent uint8

const (
	somethingElse intent = iota // a warning, a fault of the hook's own, or an answer in JSON
	perhapsRefusal
	complaint // about Claude's work
	refusal
)

func (s subject) intentOf(exit *script.Step) intent {
	prints := s.LastWords(exit)
	if slices.ContainsFunc(prints, s.mayBeAnswer) || slices.ContainsFunc(exit.In.Chain(), func(b *script.Branch) bool { return b.Lacks(script.Setup) }) {
		return somethingElse
	}
	var words string
	for _, printed := range prints {
		words += " " + strings.ToLower(printed.Words)
	}
	lacks, unfound := exit.In.Lacks(script.Presence), script.ContainsAny(words, "not found", "missing", "cannot find", "cannot read")
	switch {
	case lacks && unfound, script.ContainsAny(words, "non-block", "not block", "n't block", "not installed", "skipping", "usage:"):
		return somethingElse
	case script.ContainsAny(words, "blocked", "blocking", "block:", "denied", "not allowed", "not permitted", "refus", "reject"):
		return refusal
	case lacks, unfound, exit.In == nil && len(s.Gates(exit)) == 0 && s.inline == nil,
		script.ContainsAny(words, "warn", "⚠", "note:", "reminder", " json", "parse", " input", "unknown", "unexpected", "could not", "failed to", "is required"):
		return somethingElse
	case script.ContainsAny(words, "forbidden", "prohibited", "protected", "before finishing", "before stopping", "before you"):
		return refusal
	case script.ContainsAny(words, "fix ", "must ", "fail"):
		return complaint
	}
	return perhapsRefusal
}

// mayRefuse reports whether the code has a way to block that may work.
func (s subject) mayRefuse() bool {
	return s.Borrows && s.inline == nil || slices.ContainsFunc(s.Steps, func(step *script.Step) bool {
		return isStatusTwo(step) || step.Kind == script.Exit && step.Status == script.UnknownStatus || s.mayBeAnswer(step)
	})
}

// mayBeAnswer reports whether a step may print a decision.
func (s subject) mayBeAnswer(step *script.Step) bool {
	return step.Kind == script.Print && !step.Stderr && (step.Words == "" || step.Words[0] == '{' || step.Answers != nil) && s.decides
}

func anyAnswer(prints []*script.Step) bool {
	return slices.ContainsFunc(prints, func(step *script.Step) bool { return step.Answers != nil })
}
