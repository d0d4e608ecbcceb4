package rules

import (
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

var skippedRule = &lint.Check{
	ID:       "skipped-rule",
	Severity: lint.Error,
	Kinds:    settings.RuleKinds,
	Summary:  "A permission rule is malformed, so Claude Code skips it.",
	Why: "The rest of the file still applies, so the loss is easy to miss. A rule is `Tool` or `Tool(pattern)`, with the tool's exact name " +
		"and nothing after the parenthesis. In `allow`, a wildcard in the name works only after `mcp__server__`. " + flawSeverities,
	Bad:     lint.Example{Project: `{ "permissions": { "deny": ["make deploy"] } }`},
	Good:    lint.Example{Project: `{ "permissions": { "deny": ["Bash(make deploy *)"] } }`},
	Prepare: func(p *lint.Pass) { lint.Memo(p, rulesOf) },
	Run:     reportFlaws(skippedFlaw),
}

const flawSeverities = "This is an error in `deny` and `ask`, a warning in `allow`, and an info if a working rule does the job or it may be an approval that Claude Code saved in the local file."

// skipReason explains a rule that Claude Code drops when it loads the file.
func skipReason(rule *permission.Rule) *flaw {
	f := &flaw{kind: skippedFlaw}
	inner := written(rule)
	switch rule.Problem {
	case permission.Blank:
		f.cause, f.idle = "it is blank", true
	case permission.Unclosed:
		f.cause, f.meant = "its parenthesis is never closed", []string{rule.Text + ")"}
		if folder, ok := strings.CutSuffix(rule.Text, `\)`); ok && rule.Name != "Bash" {
			f.cause, f.meant = "the backslash escapes its closing parenthesis", []string{folder + "/)"}
		} else if strings.ContainsAny(inner, "\n<") {
			f.meant = nil // the first line of a saved here-document
		}
	case permission.TextAfterClose:
		end := strings.LastIndexByte(rule.Text, ')') + 1
		f.cause, f.remedy = "there is text after its closing parenthesis", "put the whole pattern inside, and one rule in each string"
		switch rest := strings.TrimSpace(rule.Text[end:]); {
		case strings.Trim(rest, ",;") == "":
			f.meant, f.certain = []string{rule.Text[:end]}, true
		case rest == ":*" || rest == "*":
			f.meant = []string{rule.Text[:end-1] + " *)"}
		case rest[0] == '#' || strings.HasPrefix(rest, "//"):
			f.meant = []string{rule.Text[:end]}
		}
	case permission.StrayParenthesis:
		f.cause, f.remedy = "it closes a parenthesis that was never opened", "write a tool's name and a pattern, as in `Bash(make *)`"
	case permission.AmbiguousEscape:
		f.cause, f.remedy = "some of its inner parentheses are escaped, and the others do not balance", "escape all of them or none"
	case permission.EmptyParentheses, permission.EmptyPrefix:
		f.cause, f.remedy = "the parentheses name nothing", "fill them in, or drop them to match every call"
	case permission.LowerCaseName:
		f.cause, f.meant, f.certain = guessTool(rule)
		f.remedy = "write a tool's name and a pattern, as in `Bash(make *)`"
	case permission.ColonStarInPath:
		f.cause = "`:*` works for commands, not for paths"
		if path, ok := strings.CutSuffix(inner, ":*"); ok && path != "" {
			f.meant = rulesFor(rule.Name, path)
		}
		f.remedy = "use `*` and `**`"
	case permission.MissingDomainPrefix, permission.URLInWebFetch:
		f.cause, f.remedy = "WebFetch rules take `domain:` and a host name, and no URL", "write `WebFetch(domain:HOST)`"
		f.wider = namesPage(inner)
		if f.meant, f.certain = domainRules(inner); strings.Trim(inner, "*") == "" {
			f.meant = []string{rule.Name}
		}
	case permission.WildcardInWebSearch:
		f.cause, f.meant, f.wider = "WebSearch rules take no pattern", []string{"WebSearch"}, strings.Trim(inner, "*:") != ""
	case permission.MCPParentheses:
		f.cause, f.meant, f.certain = "MCP rules take no pattern in parentheses", []string{rule.Name}, inner == "*"
		if _, tool := rule.MCP(); tool == "" && inner != "*" && !isSpelledOut(strings.TrimSuffix(inner, ":*")) {
			f.meant = []string{rule.Name + "__" + strings.TrimSuffix(inner, ":*")}
		} else if inner != "*" {
			f.meant, f.remedy = nil, "write "+display.Code(rule.Name)+" to match every call"
		}
	case permission.LaterSyntax:
		need, _ := rule.Needs()
		if f.cause, f.remedy = need.Before(), "require Claude Code "+need.Since(); rule.Name == "Bash" {
			f.remedy = "put a `*` in the place of that part, or " + f.remedy
		}
	case permission.NameWildcardInAllow:
		f.cause, f.remedy = "an allow rule must name its tool, or at least its MCP server", "name each tool"
		if server, _ := rule.MCP(); server != "" {
			f.remedy = "write `mcp__SERVER__*` for each server"
			// A plugin's server is plugin_PLUGIN_SERVER, so there the wildcard stands for part of its name.
			if name := strings.TrimRight(server, "*_:."); name != "" && !strings.Contains(name, "*") && !strings.HasPrefix(name, "plugin") {
				f.meant = []string{"mcp__" + name + "__*"}
			}
		} else if name := strings.TrimRight(rule.Text, "*:. "); schema.LookupTool(name) != nil {
			f.cause, f.meant = "a tool's name alone matches every call, and takes no `*`", []string{name}
			if schema.LookupTool(name).Retired() {
				f = retiredTool(supposed(name, rule))
			}
		} else if isSpelledOut(rule.Name) {
			f.cause, f.meant, f.certain = guessTool(rule)
		}
	}
	return f
}
