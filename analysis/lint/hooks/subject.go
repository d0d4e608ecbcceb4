package hooks

import (
	"slices"
	"strings"

	"settings-ls/analysis/hook"
	"settings-ls/analysis/lazy"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/script"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/shell"
	"settings-ls/analysis/source"
	"settings-ls/schema"
)

// A subject is code to judge: a command in the checked file, or the checked script.
type subject struct {
	*script.Code
	// runs are the commands that run it. Only an inline one can be other than a hook's.
	runs []settings.Run
	// Either inline or file is set.
	inline *settings.Command
	file   *source.File
	// decides is set if the text mentions a decision, and dispatches if it may do different things for different events.
	decides, dispatches bool
}

type inlineCode struct {
	text    string
	outline *shell.Outline
}

// Most keystrokes change no command, and no script.
var (
	recentCode   = lazy.Recent(128, func(c inlineCode) *script.Code { return script.OfShell(c.text, c.outline) })
	recentScript = lazy.Recent(32, func(arguments [3]string) *script.Code { return script.Parse(arguments[0], arguments[1], arguments[2]) })
)

func subjectsOf(p *lint.Pass) (subjects []subject) {
	add := func(s subject) {
		if s.Code != nil && len(s.runs) > 0 {
			s.decides = strings.Contains(s.Text, "ecision")
			s.dispatches = strings.Contains(s.Text, "hook_event_name") || slices.ContainsFunc(s.runs, func(r settings.Run) bool { return r.Argued })
			subjects = append(subjects, s)
		}
	}
	if p.Script != nil {
		runs := slices.DeleteFunc(slices.Clone(p.Script.Runs), func(r settings.Run) bool { return r.Diverted })
		add(subject{Code: script.Parse(p.File.Path, p.Script.Runs[0].Interpreter, p.File.Text), runs: runs, file: p.File})
		return subjects
	}
	for _, c := range p.Document.Commands() {
		add(subject{Code: recentCode(inlineCode{strings.Clone(c.Node.Text), c.Outline}), runs: []settings.Run{{Command: c, Script: shell.Script{Last: true}}}, inline: c})
	}
	return subjects
}

// eachStep makes a check of a function that judges one step of a hook, for the runs that can reach it.
func eachStep(judge func(s subject, step *script.Step, runs []settings.Run) *lint.Diagnostic) func(*lint.Pass) {
	return func(p *lint.Pass) {
		for _, s := range lint.Memo(p, subjectsOf) {
			for _, step := range s.Steps {
				if runs := s.reaching(step.In); len(runs) > 0 {
					if d := judge(s, step, runs); d != nil {
						p.Report(*d)
					}
				}
			}
		}
	}
}

// reaching returns the hooks that can get into a branch, going by the events that its conditions name.
func (s subject) reaching(in *script.Branch) []settings.Run {
	if s.runs[0].Hook == nil {
		return nil
	}
	runs := s.runs
	for ; in != nil; in = in.Parent {
		if in.Events != nil {
			runs = slices.DeleteFunc(slices.Clone(runs), func(r settings.Run) bool { return slices.Contains(in.Events, r.Event.Name) == in.Negated })
		}
	}
	return runs
}

// surely returns a run that fits and that surely gets to a step which these runs can reach, or nil.
func (s subject) surely(runs []settings.Run, fits func(*settings.Command) bool) *settings.Run {
	i := slices.IndexFunc(runs, func(r settings.Run) bool { return fits(r.Command) })
	if i < 0 || s.dispatches && !all(runs, func(r settings.Run) bool { return fits(r.Command) }) {
		return nil
	}
	return &runs[i]
}

func (s subject) span(e shell.Excerpt) source.Span {
	if s.inline != nil {
		return excerptSpan(s.inline, e)
	}
	return s.file.Span(e.Start, e.End)
}

// spanOf narrows an excerpt to a word in it, if that is written there.
func (s subject) spanOf(e shell.Excerpt, word string) source.Span {
	if i := strings.Index(s.Text[e.Start:e.End], word); i >= 0 {
		e.Start, e.End = e.Start+i, e.Start+i+len(word)
	}
	return s.span(e)
}

// toolsOf returns the tools that a hook's matcher lists, or nil if it can match others too.
func toolsOf(c *settings.Command) (tools []*schema.Tool) {
	for _, branch := range hook.ParseMatcher(c.Hook.Group.Get("matcher").Str(), c.Event).Branches {
		tool := schema.LookupTool(branch.Text)
		if tool == nil {
			return nil
		}
		tools = append(tools, tool)
	}
	return tools
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}
