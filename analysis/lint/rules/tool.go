package rules

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

var unknownTool = &lint.Check{
	ID:       "unknown-tool",
	Severity: lint.Error,
	Kinds:    settings.RuleKinds,
	Summary:  "A permission rule names no tool that Claude Code has.",
	Why: "Names are exact and case-sensitive, and the labels in a transcript, such as `Update` or `Fetch`, are not names. " + flawSeverities +
		" A retired tool, or a name that resembles none and so may belong to a newer version, gets an info too.",
	Bad:  lint.Example{Project: `{ "permissions": { "deny": ["Fetch(domain:example.com)"] } }`},
	Good: lint.Example{Project: `{ "permissions": { "deny": ["WebFetch(domain:example.com)"] } }`},
	Run:  reportFlaws(toolFlaw),
}

var ignoredSpecifier = &lint.Check{
	ID:       "ignored-specifier",
	Severity: lint.Error,
	Kinds:    settings.RuleKinds,
	Summary:  "Claude Code never consults what this rule has in parentheses, such as a path on `Write`.",
	Why: "Only `Read` and `Edit` rules take paths, and they govern every tool that reads or writes files. Parameters can be matched in `ask` and " +
		"`deny` only, and never a tool's main input. Agents and skills cannot be named in `ask`. " + flawSeverities,
	Bad:  lint.Example{Project: `{ "permissions": { "deny": ["Write(/dist/**)"] } }`},
	Good: lint.Example{Project: `{ "permissions": { "deny": ["Edit(/dist/**)"] } }`},
	Run:  reportFlaws(specifierFlaw),
}

func toolNameFlaw(p *lint.Pass, rule *permission.Rule) *flaw {
	switch {
	case rule.Problem == permission.RetiredTool:
		return retiredTool(rule)
	case rule.Problem == permission.BadMCPName:
		return badMCPName(rule)
	case rule.Problem != permission.UnknownTool && !namesNoTool(p, rule):
		return nil
	case isHeading(rule.Text):
		return &flaw{
			kind: toolFlaw, heading: true, limit: lint.Hint, effect: "Claude Code reads this as a rule for an unknown tool",
			cause: "lists have no comments", remedy: "put notes under a key such as `\"//\"`",
		}
	}
	f := &flaw{kind: toolFlaw, remedy: "write a tool's name and a pattern, as in `Bash(make *)`"}
	if rule.Name == "List" { // the transcript's label for LS
		f.cause, f.limit = "listing a folder is no longer a tool of its own", lint.Info
		f.remedy = "remove it, or write a `Read` rule if you mean the files' contents too"
		return f
	}
	f.cause, f.meant, f.certain = guessTool(rule)
	if f.meant == nil && !isSpelledOut(rule.Name) {
		f.limit, f.remedy = lint.Info, "check the name, unless the tool is newer than Claude Code "+p.Snapshot.Version
	}
	return f
}

// namesNoTool recognises the names that Claude Code accepts unchecked, those with
// "_" or "*", if they fit no tool (mistake/names-that-are-no-tools).
func namesNoTool(p *lint.Pass, rule *permission.Rule) bool {
	if rule.Kind != permission.WholeTool && rule.Kind != permission.Parameter && rule.Problem != permission.SpecifierIgnored ||
		strings.HasPrefix(rule.Name, "mcp__") || !strings.ContainsAny(rule.Name, "_*") {
		return false
	}
	start, _, wild := strings.Cut(rule.Name, "*")
	if !wild || isSpelledOut(rule.Name) {
		return true
	}
	name := supposed(rule.Name, rule)
	fitsMCP := slices.Contains([]string{"", "m", "mc", "mcp", "mcp_"}, start)
	return !fitsMCP && !slices.ContainsFunc(schema.Tools(), func(tool *schema.Tool) bool {
		return p.Snapshot.Policy().Covers(name, supposed(tool.Name, &permission.Rule{})).Answer != permission.No
	})
}

// isSpelledOut reports whether a name holds something that no tool's name can.
func isSpelledOut(name string) bool { return name == "" || strings.ContainsFunc(name, isNotInName) }

func isNotInName(c rune) bool {
	return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '_' && c != '*' && c != '-'
}

// isHeading recognises a string that stands for a comment in a list.
func isHeading(text string) bool {
	return slices.ContainsFunc([]string{"// ", "#", "/* ", "--", "==", "__", "_comment"}, func(mark string) bool { return strings.HasPrefix(text, mark) })
}

// otherToolNames are transcript labels and other agents' names, in lower case, with the tool that they mean.
var otherToolNames = [...]struct{ tool, names string }{
	{"Bash", "shell sh run exec execute command cmd terminal runcommand executecommand runshellcommand"},
	{"Read", "view readfile fileread"},
	{"Edit", "update editfile fileedit strreplaceeditor strreplacebasededittool"},
	{"Write", "create writefile filewrite createfile"},
	{"WebFetch", "fetch"},
	{"Grep", "search"},
	{"Agent", "subagent"},
	{"TaskStop", "stoptask"},
}

// toolNamed returns the tool that a name stands for once case, spaces and
// underscores are set aside, and whether that is all that is wrong with it.
func toolNamed(name string) (tool string, certain bool) {
	name = lint.Squeeze(strings.ReplaceAll(name, "\t", ""))
	for _, tool := range schema.Tools() {
		if strings.EqualFold(tool.Name, name) || slices.ContainsFunc(tool.Aliases, func(alias string) bool { return strings.EqualFold(alias, name) }) {
			return tool.Name, true
		}
	}
	for _, other := range otherToolNames {
		if lint.IsOneOf(name, other.names) {
			return other.tool, false
		}
	}
	return "", false
}

// guessTool explains a rule that does not start with a tool's name.
func guessTool(rule *permission.Rule) (cause string, meant []string, certain bool) {
	text, name := strings.TrimSpace(rule.Text), strings.TrimSpace(rule.Name)
	tail := text[len(name):]
	if open := strings.IndexByte(text, '('); open >= 0 {
		tail = text[open:]
	}
	cause = "no tool is named " + display.Code(rule.Name)
	if tool, certain := toolNamed(name); tool != "" {
		return cause, []string{tool + tail}, certain
	}
	if len(name) >= 3 && strings.EqualFold(name[:3], "mcp") {
		rest := strings.NewReplacer(":", "__", "/", "__").Replace(strings.Trim(text[3:], "_-:.()/ "))
		return "the names of MCP tools start with `mcp__`", []string{"mcp__" + rest}, false
	}
	if strings.Contains(name, "__") && !isSpelledOut(name) {
		return "the names of MCP tools start with `mcp__`", []string{"mcp__" + text}, false
	}
	if strings.HasPrefix(name, "!") {
		return "a rule cannot be negated with `!`", nil, false
	}
	if tools := strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(",| ", c) }); len(tools) > 1 &&
		!slices.ContainsFunc(tools, func(name string) bool { return schema.LookupTool(name) == nil }) {
		return "a rule names one tool", tools, true
	}
	if end := strings.IndexFunc(text, isNotInName); end > 0 && schema.LookupTool(text[:end]) != nil {
		specifier := strings.Trim(strings.TrimLeft(text[end:], ":= "), "[]{}<>")
		if strings.Trim(specifier, ".*") == "" {
			return cause, []string{text[:end]}, false
		}
		return "the pattern belongs in parentheses", rulesFor(text[:end], specifier), false
	}
	if tool := lint.Closest(name, toolNames()); tool != "" {
		return cause, []string{tool + tail}, false
	}
	if meant = withTool(rule, name, tail); meant != nil {
		cause = "a rule starts with the name of a tool"
	}
	return cause, meant, false
}

var toolNames = sync.OnceValue(func() (names []string) {
	for _, tool := range schema.Tools() {
		if !tool.Retired() && !tool.Legacy {
			names = append(names, tool.Name)
		}
	}
	return names
})

// withTool guesses the rule for a command, path or URL that stands alone.
func withTool(rule *permission.Rule, name, tail string) []string {
	text := strings.TrimSpace(name + " " + strings.Trim(tail, "()"))
	first, _, hasArguments := strings.Cut(text, " ")
	switch {
	case text == "":
		return nil
	case strings.HasPrefix(first, "domain:") || strings.Contains(first, "://"):
		return rulesFor("WebFetch", text)
	case !hasArguments && strings.ContainsAny(first, "./") && !strings.HasSuffix(first, ".sh") && !strings.HasSuffix(first, ":*"):
		return rulesFor("Read", text)
	case unicode.IsUpper([]rune(first)[0]) && !schema.ProgramNamed(strings.ToLower(first)).Subcommands, !isSpelledOut(text) && strings.Contains(text, "_"):
		return nil
	case tail != "":
		text = strings.ToLower(name) + text[min(len(name), len(text)):] // Git(push:*)
	}
	if rule.List != permission.Allow && !strings.Contains(text, "*") {
		text += " *"
	}
	return rulesFor("Bash", text)
}

func retiredTool(rule *permission.Rule) *flaw {
	successor := schema.LookupTool(rule.Name).Successor
	f := &flaw{kind: toolFlaw, cause: display.Code(rule.Name) + " was replaced by " + display.Code(successor), meant: []string{successor}}
	if inner := written(rule); inner != "" && inner != "*" {
		f.meant = rulesFor(successor, inner)
	}
	// Commands live on as skills. The other tools are gone, so there is nothing left to block.
	if successor != "Skill" || rule.List == permission.Allow {
		f.limit, f.idle = lint.Info, true
	}
	if f.idle && successor != "Skill" {
		f.meant = nil
	}
	return f
}

// unusedSpecifier explains a rule for a real tool that does not look at what is in the parentheses.
func unusedSpecifier(rule *permission.Rule) *flaw {
	f := flaw{kind: specifierFlaw}
	switch rule.Problem {
	case permission.PathOnOtherTool:
		governor := schema.LookupTool(rule.Name).PathRule
		f.cause, f.meant = "paths work only in `"+governor+"` rules, which cover `"+rule.Name+"` too", rulesFor(governor, written(rule))
		// To keep a search out of a folder is not the same as to forbid reading it.
		f.certain = governor == "Edit" || rule.List == permission.Allow
	case permission.SpecifierIgnored:
		f.cause, f.remedy = display.Code(rule.Name)+" takes no such pattern", "write "+display.Code(rule.Name)+" alone to match every call"
	case permission.ParameterInAllow:
		f.cause, f.remedy = "only ask and deny rules can match a parameter", "allow the tool, and deny the values that you do not want"
	case permission.CdInAsk:
		f.cause, f.remedy = "your own /cd command never prompts", "move the rule to deny"
	case permission.NameInAsk:
		f.cause, f.remedy = "names of agents and skills count in allow and deny only", "move the rule to deny, or ask for every "+display.Code(rule.Name)+" call"
	case permission.MainInputAsParameter:
		input, value, _ := strings.Cut(written(rule), ":")
		f.cause, f.remedy = display.Code(input)+" is the tool's main input, which cannot be matched as a parameter", "drop the prefix"
		if value = strings.TrimSpace(value); value != "" && value != "*" {
			f.meant, f.certain = rulesFor(rule.Name, value), true
		}
	case permission.JoinedRules:
		f.cause = "Claude Code reads the whole string as one rule"
		for piece := range strings.SplitAfterSeq(rule.Text, ")") {
			if piece = strings.TrimLeft(piece, ",;| "); piece != "" {
				f.meant = append(f.meant, piece)
			}
		}
		f.kind, f.certain, f.remedy = toolFlaw, true, "put each rule in a string of its own"
	default:
		return nil
	}
	return new(f)
}
