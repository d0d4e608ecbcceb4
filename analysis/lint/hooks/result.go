package hooks

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/shell"
)

var hookDoesNotBlock = &lint.Check{
	ID:       "hook-does-not-block",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A hook tries to block in a way that Claude Code does not obey.",
	Why: "Only exit status 2 blocks. Status 1 shows an error and the action goes ahead. Status 2 is lost too in a hook that is `async`, in a " +
		"subshell followed by `|| true`, and on `PermissionRequest`, which takes JSON. A JSON refusal on `PreToolUse` needs `permissionDecision` " +
		"and `hookEventName`, both inside `hookSpecificOutput`.",
	Bad:  hookExample("PreToolUse", "Bash", `echo "releases go through CI" >&2; exit 1`, `"if": "Bash(make deploy *)"`),
	Good: hookExample("PreToolUse", "Bash", `echo "releases go through CI" >&2; exit 2`, `"if": "Bash(make deploy *)"`),
	Run:  checkBlocking,
}

var hookReasonLost = &lint.Check{
	ID:       "hook-reason-lost",
	Severity: lint.Info,
	Kinds:    settings.HookKinds,
	Summary:  "A hook blocks, but prints its reason where Claude does not look.",
	Why:      "With exit status 2, Claude is given the hook's standard error. A reason on standard output is dropped, so Claude tends to try again.",
	Bad:      hookExample("PreToolUse", "Bash", `echo "use pnpm"; exit 2`, `"if": "Bash(npm *)"`),
	Good:     hookExample("PreToolUse", "Bash", `echo "use pnpm" >&2; exit 2`, `"if": "Bash(npm *)"`),
	Run:      checkReasons,
}

var hookInputField = &lint.Check{
	ID:       "hook-input-field",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A hook asks `jq` for a field that the event does not have.",
	Why:      "`jq` prints `null` for it, so the hook works on nothing. A tool's arguments are under `.tool_input`, and its result is `.tool_response`.",
	Bad:      hookExample("PostToolUse", "Edit|Write", `jq -r .file_path | xargs prettier --write`),
	Good:     hookExample("PostToolUse", "Edit|Write", `jq -r .tool_input.file_path | xargs prettier --write`),
	Run:      checkInputFields,
}

func isStatusTwo(exit shell.Exit) bool { return exit.Status == 2 }

func checkBlocking(p *lint.Pass) {
	for _, c := range lint.Memo(p, lint.CommandsOf) {
		if c.Hook == nil {
			continue
		}
		if i := slices.IndexFunc(c.Exits, isStatusTwo); i >= 0 {
			checkStatusTwo(p, c, c.Exits[i])
		} else if canBlock(c) && !failsClosed(c) && !strings.Contains(c.Node.Text, "ecision") {
			checkOtherStatuses(p, c)
		}
		if c.Event.Name == "PreToolUse" && !slices.ContainsFunc(c.Exits, isStatusTwo) {
			checkPrintedRefusals(p, c)
		}
	}
	for _, f := range lint.Memo(p, scriptFilesOf) {
		if isGuard(f.command) && f.Optional && hidesStatus(f.command.Node.Text) && (bytes.Contains(f.text, []byte("exit 2")) || bytes.Contains(f.text, []byte("exit(2)"))) {
			p.Report(lint.Diagnostic{
				Span:        f.command.SpanOf(f.Script),
				Consequence: "this script refuses with status 2, but the final `||` hides that, so " + f.command.Event.Blocks + " goes ahead",
				Remedy:      "remove the fallback",
			})
		} else if isGuard(f.command) && refusesWithOne(f.text) {
			p.Report(lint.Diagnostic{
				Span: f.command.SpanOf(f.Script), Severity: lint.Info,
				Consequence: "this script seems to refuse with status 1, which lets " + f.command.Event.Blocks + " go ahead",
				Remedy:      "have it exit with 2",
			})
		}
	}
}

// hidesStatus reports whether a command ends in a fallback that always succeeds, and passes no status on before it.
func hidesStatus(command string) bool {
	before, fallback, _ := strings.Cut(command, "||")
	return lint.IsAmong(fallback, "true", ":", "exit 0") && !strings.Contains(before, "exit") && !strings.Contains(before, "exec ")
}

func checkStatusTwo(p *lint.Pass, c *settings.Command, exit shell.Exit) {
	d := lint.Diagnostic{Span: excerptSpan(c, exit.Excerpt)}
	switch async := c.Hook.Handler.Get("async"); {
	case c.Event.Name == "PermissionRequest":
		d.Consequence, d.Remedy = "PermissionRequest ignores status 2, so the prompt still appears", "refuse with a JSON decision, or move the hook to PreToolUse"
	case c.Event.Blocks != "" && isOn(async) && !isOn(c.Hook.Handler.Get("asyncRewake")):
		d.Span, d.Consequence, d.Remedy = async.Entry(), "a background hook cannot block, so "+c.Event.Blocks+" goes ahead despite `exit 2`", "remove `async`"
		d.Fixes = lint.UnsafeFix("Remove async", lint.Removal(async))
	case canBlock(c) && exit.Swallowed:
		d.Consequence, d.Remedy = "this ends only the subshell and `||` hides the status, so "+c.Event.Blocks+" goes ahead", "use `{ …; }` in place of `( … )`"
	default:
		return
	}
	p.Report(d)
}

func checkOtherStatuses(p *lint.Pass, c *settings.Command) {
	for _, exit := range c.Exits {
		if exit.Status == 0 || exit.Setup {
			continue
		}
		d := lint.Diagnostic{
			Span:        excerptSpan(c, exit.Excerpt),
			Consequence: display.Code(exit.Text) + " only reports an error and does not block " + c.Event.Blocks,
			Remedy:      "use `exit 2`",
			Fixes:       lint.UnsafeFix("Change to exit 2", rewrite(c.Node, exit.Start, exit.End, "exit 2")),
		}
		if !c.Event.Guard && c.Event.Name != "UserPromptSubmit" {
			d.Severity = lint.Info // it is also how a Stop hook tells the user something
		}
		p.Report(d)
	}
}

// checkPrintedRefusals reports the shapes that hook/outcome/json-* shows to be ignored.
func checkPrintedRefusals(p *lint.Pass, c *settings.Command) {
	for _, printed := range c.Prints {
		var output struct {
			Decision, PermissionDecision string
			HookSpecificOutput           struct{ HookEventName, PermissionDecision string }
		}
		if !strings.HasPrefix(printed.Text, "{") || json.Unmarshal([]byte(printed.Text), &output) != nil || output.Decision == "block" {
			continue
		}
		specific := output.HookSpecificOutput
		if specific.PermissionDecision != "" && specific.HookEventName != c.Event.Name || specific.PermissionDecision == "" && (output.PermissionDecision != "" || output.Decision == "deny") {
			p.Report(lint.Diagnostic{
				Span:        excerptSpan(c, printed.Excerpt),
				Consequence: "Claude Code ignores a decision in this form",
				Remedy:      "print `{\"hookSpecificOutput\": {\"hookEventName\": \"PreToolUse\", \"permissionDecision\": …}}`",
			})
		}
	}
}

// refusesWithOne guesses from a script's text, in any language, that it has no way to block but means to.
func refusesWithOne(script []byte) bool {
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(script, []byte(word)) })
	}
	return has("exit 1", "exit(1)") && !has("exit 2", "exit(2)", "exit $", `exit "$`, "return 2", "ecision") &&
		has("blocked", "Blocked", "BLOCKED", "not allowed", "denied", "forbidden")
}

func checkReasons(p *lint.Pass) {
	for _, c := range lint.Memo(p, lint.CommandsOf) {
		if !canBlock(c) || len(c.Prints) == 0 || !slices.ContainsFunc(c.Exits, isStatusTwo) || strings.Contains(c.Node.Text, ">&2") ||
			slices.ContainsFunc(c.Prints, func(printed shell.Print) bool { return printed.Stderr || strings.HasPrefix(printed.Text, "{") }) {
			continue
		}
		p.Report(lint.Diagnostic{Span: excerptSpan(c, c.Prints[0].Excerpt), Consequence: "Claude does not see standard output when a hook blocks", Remedy: "add `>&2`"})
	}
}

// realField returns the field of a tool event that people mean by one that it lacks, or "".
func realField(name string) string {
	switch name {
	case "file_path", "command":
		return "tool_input." + name
	case "filePath", "file", "path":
		return "tool_input.file_path"
	case "input", "toolInput", "parameters", "params", "arguments", "args":
		return "tool_input"
	case "tool_output", "tool_result", "toolResponse", "output", "result":
		return "tool_response"
	case "toolName":
		return "tool_name"
	}
	return ""
}

func checkInputFields(p *lint.Pass) {
	for _, c := range lint.Memo(p, lint.CommandsOf) {
		for _, filter := range c.Filters {
			// A filter that also tries a real field is being careful, not wrong.
			if c.Hook == nil || !c.Event.AboutTool() || !strings.HasPrefix(filter.Text, ".") || strings.Contains(filter.Text, " .tool_") {
				continue
			}
			name := filter.Text[1 : 1+strings.IndexAny(filter.Text[1:]+" ", " .|/[?")]
			if field := realField(name); field != "" {
				start := filter.Start + strings.Index(c.Node.Text[filter.Start:], ".") + 1
				p.Report(lint.Diagnostic{
					Span:        excerptSpan(c, filter),
					Consequence: "the event has no " + display.Code("."+name) + ", so `jq` finds nothing",
					Remedy:      "use " + display.Code("."+field),
					Fixes:       lint.UnsafeFix("Change to ."+field, rewrite(c.Node, start, start+len(name), field)),
				})
			}
		}
	}
}
