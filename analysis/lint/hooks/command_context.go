package hooks

import (
	"iter"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/shell"
	"settings-ls/analysis/source"
)

// quotedProjectDir starts a path that works from any folder.
const quotedProjectDir = `"$` + settings.ProjectDirVariable + `"`

// scriptsOf yields every script that the file's commands run.
func scriptsOf(p *lint.Pass) iter.Seq2[*settings.Command, shell.Script] {
	return func(yield func(*settings.Command, shell.Script) bool) {
		for _, c := range p.Document.Commands() {
			for _, script := range c.Scripts {
				if !yield(c, script) {
					return
				}
			}
		}
	}
}

func excerptSpan(c *settings.Command, e shell.Excerpt) source.Span {
	return c.Node.SubSpan(e.Start, e.End)
}

// rewrite is the edits of a fix that replaces part of a string.
func rewrite(n *jsonc.Node, start, end int, text string) func() []source.Edit {
	return func() []source.Edit { return jsonc.ReplaceText(n, start, end, text) }
}

func isOn(n *jsonc.Node) bool { return n.Is(jsonc.Bool) && n.Text == "true" }

func inBackground(handler *jsonc.Node) bool {
	return isOn(handler.Get("async")) || isOn(handler.Get("asyncRewake"))
}

// canBlock reports whether a command's exit status 2 stops something.
func canBlock(c *settings.Command) bool {
	return c.Hook != nil && c.Event.Blocks != "" && !inBackground(c.Hook.Handler)
}

// failsClosed reports whether any failure of a command blocks, not only status 2.
func failsClosed(c *settings.Command) bool {
	return canBlock(c) && (c.Event.Name == "WorktreeCreate" || c.Hook.Handler.Get("onFailure").Str() == "block" && !ignoresOnFailure(c.Event.Name))
}

func ignoresOnFailure(event string) bool {
	return event == "Stop" || event == "SubagentStop" || event == "TaskCompleted" || event == "TeammateIdle"
}

// isGuard reports whether a call goes ahead unchecked when the command cannot run.
func isGuard(c *settings.Command) bool { return canBlock(c) && c.Event.Guard && !failsClosed(c) }

// failureOf says what follows when a command cannot run, and how grave that is if it is certain.
func failureOf(c *settings.Command) (string, lint.Severity) {
	switch {
	case c.Key == "statusLine":
		return "the status line stays empty", lint.Warning
	case c.Hook == nil:
		return display.Code(c.Key) + " fails", lint.Warning
	case failsClosed(c):
		return "the hook fails and blocks " + c.Event.Blocks + " every time", lint.Warning
	case isGuard(c):
		return "the hook fails and " + c.Event.Blocks + " goes ahead unchecked", lint.Error
	}
	return "the hook fails", lint.Warning
}

// statusTwoOf is failureOf for a command that happens to fail with status 2,
// as Python and /bin/sh do (hook/outcome/python-missing, hook/outcome/syntax-error).
func statusTwoOf(c *settings.Command) (string, lint.Severity) {
	if canBlock(c) {
		return "the hook fails with exit code 2, which blocks " + c.Event.Blocks + " every time", lint.Warning
	}
	return failureOf(c)
}
