package hooks

import (
	"cmp"
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/hook"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lazy"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

var oneShellHook = &lint.Check{
	ID:       "one-shell-hook",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A `PreToolUse` guard runs for only one of Bash and PowerShell, and Claude has both.",
	Why: "The matcher `Bash` and the filter `Bash(…)` do not select the PowerShell tool, which Claude has on Windows and wherever " +
		"`CLAUDE_CODE_USE_POWERSHELL_TOOL` switches it on. Both tools put their text in `tool_input.command`, but a script that looks for `rm` " +
		"will not know `Remove-Item`. Only hooks that visibly refuse calls are reported.",
	Bad:  withPowerShell(hookExample("PreToolUse", "Bash", refuseDeploys)),
	Good: withPowerShell(hookExample("PreToolUse", "Bash|PowerShell", refuseDeploys)),
	Run:  checkGuardTwins,
}

var (
	refusalInCode = lazy.Compile(`(?i)\b(exit[ (]2|exitCode = 2|return 2)\b|ecision\W+(deny|block|ask)\b`)
	// mayRefuse spares a keystroke the search of whole scripts.
	mayRefuse  = lazy.Recent(64, refusalInCode.In)
	guardsName = lazy.Compile(`(?i)guard|block|deny|protect|prevent`)
	bashInCode = lazy.Compile(`(?i)tool.?name(?s:.*)[="'] ?(?-i:Bash)\b`)
)

// A loneGuard is a handler that refuses calls of one shell only.
type loneGuard struct {
	handler *jsonc.Node
	// conditions are the filters that its copies need; none if it has no filter itself.
	conditions []string
	testsTool  bool
}

func checkGuardTwins(p *lint.Pass) {
	shells := lint.ShellsOf(p)
	if !shells.Both {
		return
	}
	for _, g := range lint.Memo(p, hookGroupsOf) {
		for _, tool := range []string{"Bash", "PowerShell"} {
			if g.event.Name != "PreToolUse" || !shells.Reach(p, tool) || !shells.Reach(p, permission.OtherShell(tool)) {
				continue
			}
			if guards := g.loneGuards(p, tool); guards != nil {
				d := g.reportLone(guards, tool)
				d.Cause = shells.Cause
				p.Report(d)
			}
		}
	}
}

func (g hookGroup) loneGuards(p *lint.Pass, tool string) (guards []loneGuard) {
	if fires, _ := g.matcher.Matches(tool); !fires {
		return nil
	}
	for _, handler := range g.handlers {
		condition, code := handler.Get("if").Str(), codeOf(p, handler)
		filter := permission.Parse(cmp.Or(condition, tool), permission.Deny)
		asksModel := lint.IsAmong(handler.Get("type").Str(), "prompt", "agent")
		if filter.Tool != tool || !p.Snapshot.StatusOf(handler).InForce() || isOn(handler.Get("async")) ||
			!asksModel && !mayRefuse(code) && !guardsName.In(handler.Get("command").Str()) {
			continue
		}
		twins := filter.Twins(p.Snapshot.OS)
		if twins == nil || slices.ContainsFunc(twins, func(twin permission.Twin) bool {
			return slices.ContainsFunc(twin.Calls, func(call permission.Call) bool { return g.isGuarded(p, call, handler) })
		}) {
			continue
		}
		guard := loneGuard{handler: handler, testsTool: tool == "Bash" && bashInCode.In(code)}
		for _, twin := range twins {
			if condition != "" {
				guard.conditions = append(guard.conditions, twin.Rule)
			}
		}
		guards = append(guards, guard)
	}
	return guards
}

// codeOf returns a handler's command, with the text of the scripts that it runs.
func codeOf(p *lint.Pass, handler *jsonc.Node) string {
	code := handler.Get("command").Str()
	for _, f := range lint.Memo(p, scriptFilesOf) {
		if f.command.Hook != nil && f.command.Hook.Handler == handler {
			code += "\n" + f.text
		}
	}
	return code
}

// isGuarded reports whether a call of the other shell may set off the same guard, or a hook that is meant for that shell.
func (g hookGroup) isGuarded(p *lint.Pass, call permission.Call, guard *jsonc.Node) bool {
	action := func(handler *jsonc.Node) string { return handler.Get("command").Str() + handler.Get("prompt").Str() }
	for _, d := range append([]*settings.Document{p.Document}, p.Snapshot.Documents...) {
		for _, h := range d.Hooks {
			if h.Event.Name() != g.event.Name {
				continue
			}
			matcher, condition := hook.ParseMatcher(h.Group.Get("matcher").Str(), g.event), h.Handler.Get("if").Str()
			fires, matchDecided := matcher.Matches(call.Tool)
			holds, decided := hook.Holds(condition, p.Snapshot.Policy(), call)
			if (fires || !matchDecided) && (holds || !decided) && (action(h.Handler) == action(guard) || condition != "" || strings.Contains(h.Group.Get("matcher").Str(), call.Tool) && h.Group != g.node) {
				return true
			}
		}
	}
	return false
}

func (g hookGroup) reportLone(guards []loneGuard, tool string) lint.Diagnostic {
	other := permission.OtherShell(tool)
	d := lint.Diagnostic{Consequence: "this guard runs for " + tool + " only, so a command in " + other + " gets round it"}
	var steps []string
	selected, _ := g.matcher.Matches(other)
	if selected {
		d.Span = guards[0].handler.Get("if").Span
	} else {
		d.Span, steps = g.matcherNode.Span, []string{"write " + display.Code(g.matcherNode.Text+"|"+other)}
	}
	if i := slices.IndexFunc(guards, func(guard loneGuard) bool { return guard.conditions != nil }); i >= 0 {
		steps = append(steps, "add a handler with "+display.Code(guards[i].conditions[0]))
	}
	if slices.ContainsFunc(guards, func(guard loneGuard) bool { return guard.testsTool }) {
		d.Remedy = display.Join(append(steps, "have its code accept that `tool_name` too"), "and")
		return d
	}
	d.Remedy = display.Join(steps, "and")
	d.Fixes = lint.UnsafeFix("Guard "+other+" too", func() (edits []source.Edit) {
		if end := len(g.matcherNode.Str()); !selected {
			edits = rewrite(g.matcherNode, end, end, "|"+other)()
		}
		for _, guard := range guards {
			edits = append(edits, guard.copies()...)
		}
		return edits
	})
	return d
}

// copies repeats the handler with each of its twin filters.
func (guard loneGuard) copies() []source.Edit {
	if guard.conditions == nil {
		return nil
	}
	whole, filter := guard.handler.Span, guard.handler.Get("if").Span
	var texts []string
	for _, condition := range guard.conditions {
		texts = append(texts, whole.File.Text[whole.Start:filter.Start]+jsonc.Quote(condition)+whole.File.Text[filter.End:whole.End])
	}
	return jsonc.InsertAfter(guard.handler, texts...)
}
