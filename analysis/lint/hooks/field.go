package hooks

import (
	"math"
	"strconv"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/schema"
)

var millisecondsForSeconds = &lint.Check{
	ID:       "milliseconds-for-seconds",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A hook's `timeout` or the status line's `refreshInterval` looks like milliseconds.",
	Why: "Both count seconds. With `5000`, a stuck hook holds up the session for 83 minutes. " +
		"An `async` hook is left alone, as its timeout is not enforced. A file's further timeouts get an info.",
	Bad:  hookExample("Stop", "", "make fmt", `"timeout": 5000`),
	Good: hookExample("Stop", "", "make fmt", `"timeout": 5`),
	Run:  checkSeconds,
}

var hookTypeUnsupported = &lint.Check{
	ID:       "hook-type-unsupported",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A handler's type does not run on its event.",
	Why: "`prompt` and `agent` handlers run only on events within a turn, such as `PreToolUse` and `Stop`, and `SessionStart` and `Setup` do not " +
		"take `http` either. A prompt handler asks a model for a verdict; to give Claude text, print it from a command.",
	Bad:  handlerExample("SessionStart", "", `"type": "prompt", "prompt": "Read NOTES.md first."`),
	Good: hookExample("SessionStart", "", "echo Read NOTES.md first."),
	Run:  checkHookTypes,
}

var hookFieldIgnored = &lint.Check{
	ID:       "hook-field-ignored",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A valid field of a handler has no effect where it stands.",
	Why: "`once` works only in a skill's hooks. `onFailure` does nothing in the background or on the events that end a turn or a task. " +
		"`shell` is unused when there are `args`.",
	Bad:  hookExample("UserPromptSubmit", "", "git status --short", `"once": true`),
	Good: hookExample("SessionStart", "startup", "git status --short"),
	Run:  checkHookFields,
}

func checkSeconds(p *lint.Pass) {
	severity := lint.Warning
	for _, h := range p.Document.Hooks {
		// Nothing waits for an async hook, nor stops it (hook/async-timeout), and the end of a session has a limit of its own.
		if isAsync := isOn(h.Handler.Get("async")) && !isOn(h.Handler.Get("asyncRewake")); !isAsync && h.Event.Name() != "SessionEnd" {
			if reportMilliseconds(p, h.Handler.Get("timeout"), severity, "a stuck hook is stopped only after ") {
				severity = lint.Info // the same mistake again
			}
		}
	}
	reportMilliseconds(p, p.Root.Get("statusLine", "refreshInterval"), lint.Warning, "the status line is refreshed every ")
}

func reportMilliseconds(p *lint.Pass, n *jsonc.Node, severity lint.Severity, consequence string) bool {
	// 1800 and 3600 are round numbers of minutes; 1500 and 5000 are round only as milliseconds.
	value := n.Float()
	if value < 1000 || math.Mod(value, 500) != 0 {
		return false
	}
	wait := display.Count(int(math.Round(value/60)), "minute")
	if value >= 2*3600 {
		wait = strconv.FormatFloat(value/3600, 'f', 0, 64) + " hours"
	}
	seconds := strconv.FormatFloat(value/1000, 'f', -1, 64)
	p.Report(lint.Diagnostic{
		Span:        n.Span,
		Severity:    severity,
		Consequence: display.Code(n.Name()) + " is in seconds, so " + consequence + wait,
		Remedy:      "did you mean " + seconds + "?",
		Fixes:       lint.UnsafeFix("Change to "+seconds, func() []source.Edit { return jsonc.Replace(n, seconds) }),
	})
	return true
}

func checkHookTypes(p *lint.Pass) {
	for _, g := range lint.Memo(p, hookGroupsOf) {
		for _, handler := range g.handlers {
			if n := handler.Get("type"); !g.event.Runs(n.Text) {
				p.Report(lint.Diagnostic{Span: n.Span, Consequence: g.event.Name + " runs no " + display.Code(n.Text) + " hooks, so this one never runs", Remedy: "use the type `command`"})
			}
		}
	}
}

func checkHookFields(p *lint.Pass) {
	for _, h := range p.Document.Hooks {
		if n := h.Handler.Get("once"); isOn(n) && p.Document.Catalog != schema.Skill {
			d := lint.Diagnostic{Span: n.Entry(), Unnecessary: true, Consequence: "`once` works only in skills, so this hook runs every time", Remedy: "have the command remember that it ran"}
			if lint.IsOneOf(h.Event.Name(), "SessionStart SessionEnd Setup") {
				d.Severity = lint.Info // most sessions have one anyway
			}
			p.Report(d)
		}
		if n := h.Handler.Get("onFailure"); n.Str() == "block" && (inBackground(h.Handler) || ignoresOnFailure(h.Event.Name())) {
			p.Report(lint.Diagnostic{Span: n.Entry(), Unnecessary: true, Consequence: "`onFailure` is ignored in the background and at the end of a turn or task, so a failure here blocks nothing", Remedy: "remove it"})
		}
		if n := h.Handler.Get("shell"); n != nil && h.Handler.Get("args") != nil {
			p.Report(lint.Diagnostic{
				Span: n.Entry(), Severity: lint.Info, Unnecessary: true,
				Consequence: "with `args` no shell is used",
				Remedy:      "remove `shell`", Fixes: lint.SafeFix("Remove shell", lint.Removal(n)),
			})
		}
	}
}
