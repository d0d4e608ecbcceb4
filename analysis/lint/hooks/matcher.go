package hooks

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/hook"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/schema"
)

var deadMatcher = &lint.Check{
	ID:       "dead-matcher",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A hook's matcher, or one of its alternatives, never matches.",
	Why: "A matcher is a list of exact, case-sensitive names joined by `|`, or else a JavaScript regular expression. On tool events it sees the " +
		"tool's name and nothing else: filter on arguments with the handler's `if`. All of an MCP server's tools are `mcp__server__.*`. Claude Code " +
		"does not warn about a matcher that cannot match; if that silences a whole `PreToolUse` group, it is an error.",
	Bad:  hookExample("PreToolUse", "Bash(git commit *)", "make lint"),
	Good: hookExample("PreToolUse", "Bash", "make lint", `"if": "Bash(git commit *)"`),
	Run:  checkMatchers,
}

var ignoredMatcher = &lint.Check{
	ID:       "ignored-matcher",
	Severity: lint.Warning,
	Kinds:    settings.HookKinds,
	Summary:  "A hook has a matcher on an event that takes none.",
	Why:      "`Stop`, `UserPromptSubmit` and several other events run every group, whatever its matcher says. Filter inside the command instead.",
	Bad:      hookExample("Stop", "Edit|Write", "make fmt"),
	Good:     hookExample("PostToolUse", "Edit|Write", "make fmt"),
	Run:      checkIgnoredMatchers,
}

// A hookGroup is a group that has at least one well-formed handler.
type hookGroup struct {
	node, matcherNode *jsonc.Node // matcherNode may be nil
	event             *schema.Event
	matcher           *hook.Matcher
	handlers          []*jsonc.Node
}

func hookGroupsOf(p *lint.Pass) (groups []hookGroup) {
	for _, h := range p.Document.Hooks {
		if len(groups) == 0 || groups[len(groups)-1].node != h.Group {
			event, matcher := schema.LookupEvent(h.Event.Name()), h.Group.Get("matcher")
			groups = append(groups, hookGroup{node: h.Group, matcherNode: matcher, event: event, matcher: hook.ParseMatcher(matcher.Str(), event)})
		}
		last := &groups[len(groups)-1]
		last.handlers = append(last.handlers, h.Handler)
	}
	return groups
}

// silenced says what it means that a hook never runs, and how grave that is.
func (g hookGroup) silenced() (string, lint.Severity) {
	if g.event.Guard && g.event.Blocks != "" {
		return "this hook never runs and calls go ahead unchecked", lint.Error
	}
	return "this hook never runs", lint.Warning
}

func checkIgnoredMatchers(p *lint.Pass) {
	for _, g := range lint.Memo(p, hookGroupsOf) {
		if g.event.Matches == "" && !hook.IsWildcard(g.matcherNode.Str()) {
			p.Report(lint.Diagnostic{
				Span: g.matcherNode.Entry(), Unnecessary: true,
				Consequence: g.event.Name + " ignores matchers, so this hook runs every time",
				Remedy:      "remove the matcher, or filter in the command",
				Fixes:       lint.UnsafeFix("Remove the matcher", lint.Removal(g.matcherNode)),
			})
		}
	}
}

func checkMatchers(p *lint.Pass) {
	for _, g := range lint.Memo(p, hookGroupsOf) {
		if g.matcher.All {
			continue
		}
		consequence, severity := g.silenced()
		d := lint.Diagnostic{Span: g.matcherNode.Span, Severity: severity}
		switch text := g.matcherNode.Text; {
		case g.matcher.Invalid != nil && g.isRule(text):
			d.Consequence, d.Remedy = "a matcher sees only the tool's name, so "+consequence, useIf
			d.Fixes = g.moveRuleFix()
		case g.matcher.Invalid != nil:
			d.Consequence, d.Remedy = "this is not a valid JavaScript regular expression ("+g.matcher.Invalid.Error()+"), so "+consequence, g.invalidRemedy(text)
		case len(g.matcher.Branches) == 0:
			d.Consequence, d.Remedy = "this matcher names nothing, so "+consequence, "remove it to match everything"
		default:
			g.checkBranches(p)
			g.checkNames(p)
			continue
		}
		p.Report(d)
	}
}

const useIf = "match the tool, and put a rule such as `Bash(git *)` or `Edit(*.ts)` in the hook's `if`"

func (g hookGroup) isRule(text string) bool {
	name, _, found := strings.Cut(text, "(")
	return found && g.event.AboutTool() && schema.LookupTool(name) != nil && strings.HasSuffix(text, ")")
}

func (g hookGroup) invalidRemedy(text string) string {
	switch {
	case g.event.Name == "FileChanged":
		return "list whole file names, joined by `|`"
	case g.event.AboutTool() && strings.Contains(text, "*."):
		return useIf
	case strings.Contains(text, "(?i)"):
		return "write the names in their exact case"
	}
	return "list names joined by `|`, and write `.*` for any text"
}

// moveRuleFix turns the matcher Bash(git *) into the matcher Bash and an "if" on each handler.
func (g hookGroup) moveRuleFix() []lint.Fix {
	rule := g.matcherNode.Text
	if !g.isRule(rule) || hook.ParseCondition(rule).Flaw != hook.NoFlaw || slices.ContainsFunc(g.handlers, func(h *jsonc.Node) bool { return h.Get("if") != nil }) {
		return nil
	}
	return lint.UnsafeFix("Move the rule into if", func() []source.Edit {
		edits := jsonc.ReplaceText(g.matcherNode, strings.Index(rule, "("), len(rule), "")
		for _, handler := range g.handlers {
			edits = append(edits, jsonc.Set(handler, []string{"if"}, jsonc.Quote(rule))...)
		}
		return edits
	})
}

// A flawedBranch is an alternative that never matches.
type flawedBranch struct {
	hook.Branch
	flaw  hook.Flaw
	meant string
}

// checkBranches gives one finding for a matcher, about its first dead alternative.
func (g hookGroup) checkBranches(p *lint.Pass) {
	var dead []flawedBranch
	for _, b := range g.matcher.Branches {
		if flaw, meant := g.matcher.Flaw(b); flaw != hook.NoFlaw {
			dead = append(dead, flawedBranch{b, flaw, meant})
		} else if meant := g.unshortened(b.Text); meant != "" {
			dead = append(dead, flawedBranch{b, hook.UnknownName, meant})
		}
	}
	allDead := len(dead) == len(g.matcher.Branches)
	// Edit|MultiEdit costs nothing, and serves older versions.
	covered := map[string]bool{}
	dead = slices.DeleteFunc(dead, func(b flawedBranch) bool {
		if b.flaw != hook.RetiredTool && b.flaw != hook.WrongCase {
			return false
		}
		if _, known := covered[b.meant]; !known {
			covered[b.meant], _ = g.matcher.Matches(b.meant)
		}
		return covered[b.meant]
	})
	if len(dead) == 0 {
		return
	}
	first := &dead[0]
	consequence, severity := g.silenced()
	if slices.ContainsFunc(g.matcher.Branches, func(b hook.Branch) bool { return b.Text == "" }) {
		consequence, severity = "this part never matches, while the `||` beside it matches everything", lint.Warning
	} else if !allDead {
		consequence, severity = "this part never matches", lint.Warning
	}
	if first.flaw == hook.UnknownName && first.meant == "" {
		first.meant = g.guess(first.Text)
	}
	cause, remedy := g.explain(p, *first)
	if first.flaw == hook.UnknownName && first.meant == "" && (g.event.AboutTool() || !allDead) || first.flaw == hook.PatternForFile || first.flaw == hook.RetiredTool && !allDead {
		severity = lint.Info // a newer Claude Code may have the name, or a hook may add files to watch
	}
	d := lint.Diagnostic{Span: g.matcherNode.SubSpan(first.Start, first.End), Severity: severity, Consequence: cause + ", so " + consequence, Remedy: remedy, Fixes: g.moveRuleFix()}
	if first.meant != "" {
		title := "Change to " + first.meant
		if named, _ := g.matcher.Matches(first.meant); named {
			title = "Remove " + display.Code(first.Text)
		}
		d.Fixes = lint.UnsafeFix(title, func() []source.Edit { return g.mend(dead) })
	}
	p.Report(d)
}

// checkNames finds an alternative that just misses a visible agent, or the server of a plugin.
func (g hookGroup) checkNames(p *lint.Pass) {
	for _, b := range g.matcher.Branches {
		d, meant := lint.Diagnostic{}, ""
		if rest, ok := strings.CutPrefix(b.Text, "mcp__"); ok && g.event.AboutTool() {
			server, _, _ := strings.Cut(rest, "__")
			if full := lint.Memo(p, lint.ToolServersOf).Prefixed[server]; full != "" {
				d.Consequence, meant = "the tools of a plugin's server have the plugin in their names", "mcp__"+full+rest[len(server):]
			}
		} else if g.event.Matches == "agent type" {
			miss := lint.Resolve(b.Text, lint.NamesOf(p, schema.HoldsAgent))
			if fires, decided := g.matcher.Matches(miss.Meant.Text); decided && !fires && miss.Miss != lint.Similar {
				d.Severity, d.Consequence, meant = miss.Severity(p), miss.Cause("agent"), miss.Meant.Text
			}
		}
		if meant != "" {
			d.Span = g.matcherNode.SubSpan(b.Start, b.End)
			d.Consequence, d.Remedy = d.Consequence+", so this misses it", "write "+display.Code(meant)
			p.Report(d)
		}
	}
}

// mend respells the dead alternatives, and removes those whose name the matcher then has already.
func (g hookGroup) mend(dead []flawedBranch) []source.Edit {
	var parts [][2]int
	var names []string
	text, done := g.matcherNode.Text, 0
	for _, b := range dead {
		named, _ := g.matcher.Matches(b.meant)
		before, after := strings.TrimRight(text[:b.Start], " "), strings.TrimLeft(text[b.End:], " ")
		switch {
		case b.meant == "":
			continue
		case !named && !slices.Contains(names, b.meant):
			parts, names = append(parts, [2]int{b.Start, b.End}), append(names, b.meant)
		case len(before) > done && strings.ContainsAny(before[len(before)-1:], "|,"):
			parts, names = append(parts, [2]int{max(done, len(strings.TrimRight(before[:len(before)-1], " "))), b.End}), append(names, "")
		case strings.IndexAny(after, "|,") == 0:
			parts, names = append(parts, [2]int{b.Start, len(text) - len(strings.TrimLeft(after[1:], " "))}), append(names, "")
		default:
			continue
		}
		done = parts[len(parts)-1][1]
	}
	return jsonc.ReplaceTexts(g.matcherNode, parts, names)
}

// unshortened returns the notification type that a name is the first word of, as "idle" is of idle_prompt, or "".
func (g hookGroup) unshortened(name string) string {
	i := slices.IndexFunc(g.event.Values, func(value string) bool { return strings.HasPrefix(value, name+"_") })
	if g.event.Name != "Notification" || i < 0 {
		return ""
	}
	if fires, _ := g.matcher.Matches(g.event.Values[i]); fires {
		return ""
	}
	return g.event.Values[i]
}

// guess returns the name that was probably meant by an unknown one, or "".
func (g hookGroup) guess(name string) string {
	switch name = strings.ToLower(name); {
	case name == "all" || name == "any" || name == "always":
		return ".*"
	case name == "start" && g.event.Name == "SessionStart":
		return "startup"
	case !g.event.AboutTool():
	case name == "update" || name == "editfile" || name == "edit_file": // Update is how the terminal labels Edit
		return "Edit"
	case name == "create" || name == "writefile" || name == "write_file":
		return "Write"
	case name == "shell" || name == "terminal":
		return "Bash"
	case name == "mcp" || name == "mcp__":
		return "mcp__.*"
	}
	return lint.Closest(name, hook.Candidates(g.event))
}

func (g hookGroup) explain(p *lint.Pass, b flawedBranch) (cause, remedy string) {
	remedy = "write " + display.Code(b.meant)
	switch b.flaw {
	case hook.WrongCase:
		return "matchers are case-sensitive", remedy
	case hook.RetiredTool:
		return "Claude Code no longer has " + display.Code(b.Text), remedy
	case hook.SpacedNames:
		return "the spaces or commas here are taken as part of a name", remedy
	case hook.ServerOnly:
		return "this names a server, not a tool", remedy
	case hook.GlobForRegexp:
		return "in a regular expression `*` only repeats the `_` before it", remedy
	case hook.RuleSyntax, hook.BeyondName:
		if text := g.matcherNode.Text; len(text) > 2 && text[0] == '/' && text[len(text)-1] == '/' {
			return "the slashes count as part of the expression", "write " + display.Code(text[1:len(text)-1])
		}
		return "a matcher sees only the tool's name", useIf
	case hook.PatternForFile:
		return "FileChanged watches the files that it names literally", "list whole file names, joined by `|`"
	}
	cause = g.event.Name + " matches on the " + g.event.Matches + ", which is never " + display.Code(b.Text)
	if g.event.AboutTool() && g.event.Values == nil {
		cause = "Claude Code " + p.Snapshot.Version + " has no tool " + display.Code(b.Text)
	}
	switch {
	case b.meant != "":
		return cause, "did you mean " + display.Code(b.meant) + "?"
	case g.event.Values != nil && g.event.Open:
		return cause, "use one such as " + display.Code(g.event.Values[0])
	case g.event.Values != nil:
		return cause, "use " + display.Join(g.event.Values, "or")
	}
	return cause, "use a tool's name, such as `Bash` or `mcp__server__tool`"
}
