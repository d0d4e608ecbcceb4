package rules

import (
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
)

var narrowRule = &lint.Check{
	ID:       "narrow-rule",
	Severity: lint.Info,
	Kinds:    settings.RuleKinds,
	Summary:  "A rule works, but matches less than it seems to.",
	Why: "`*/x` is one folder deep, and `**/x` stays inside the working directories. In `allow`, so does `Read(*)`, and a bare `Edit` leaves out the Write tool. " +
		"`npm run test:*` needs a space after `test`, so it misses the script `test:unit`.",
	Bad:  lint.Example{User: `{ "permissions": { "deny": ["Read(*/.env)"] } }`},
	Good: lint.Example{User: `{ "permissions": { "deny": ["Read(**/.env)"] } }`},
	Run:  checkNarrowRules,
}

// mayBeNarrow marks a relative path, the whole of a file tool, and a prefix for Bash.
var mayBeNarrow = newTrait(func(rule *permission.Rule) bool {
	return rule.Kind == permission.Path && rule.Root == permission.WorkingRoot ||
		rule.Kind == permission.WholeTool && rule.List == permission.Allow && (rule.Tool == "Read" || rule.Tool == "Edit") ||
		rule.Kind == permission.Command && rule.Form == permission.Prefix && rule.Tool == "Bash"
})

func checkNarrowRules(p *lint.Pass) {
	for rule := range mayBeNarrow.in(p) {
		var gap narrowing
		switch rule.Kind {
		case permission.Path:
			gap = narrowPath(p, &rule.Rule)
		case permission.WholeTool:
			gap = narrowTool(p, &rule.Rule)
		case permission.Command:
			gap = narrowScript(p, &rule.Rule)
		}
		if gap.meant != nil && !holdsSecret(rule) {
			p.Report(lint.Diagnostic{
				Span: rule.Span, Severity: gap.severity, Consequence: gap.miss, Remedy: "if that is not what you mean, write " + display.CodeList(gap.meant, "and"),
				Fixes: []lint.Fix{changeTo(rule.Node, gap.meant, false)},
			})
		}
	}
}

// A narrowing says what a rule misses, and which rules would not.
type narrowing struct {
	miss     string
	meant    []string
	severity lint.Severity
}

// misses reports whether a call escapes what rules of this list are meant to do to it.
func misses(p *lint.Pass, list permission.List, tool, subject string) bool {
	decision := p.Snapshot.Policy().Decide(permission.NewCall(tool, subject))
	if list == permission.Allow {
		return decision.Decision == permission.Asked && decision.Rule == nil
	}
	return decision.Rule == nil && decision.Decision != permission.Undecided || decision.Rule != nil && decision.Rule.List < list
}

// outsideFile stands for a file in no working directory.
const outsideFile = "/srv/example/notes.txt"

func narrowPath(p *lint.Pass, rule *permission.Rule) narrowing {
	text := strings.TrimPrefix(rule.Specifier, "./")
	switch {
	case strings.HasPrefix(text, "*/") && strings.Trim(text, "*/") != "":
		gap := narrowing{"this rule misses the top level and deeper folders: `*/` is exactly one folder", rulesFor(rule.Name, "*"+strings.TrimPrefix(written(rule), "./")), lint.Info}
		if rule.List == permission.Allow {
			gap.severity = lint.Hint
		}
		return gap
	case rule.List == permission.Allow:
		if rule.Tool == "Read" && strings.Trim(text, "*/") == "" {
			return readsInside(p)
		}
	case rule.Tool != "Cd":
		name, _, _ := strings.Cut(strings.TrimPrefix(text, "**/"), "/")
		for _, file := range secretFiles {
			if name != file.mark || !strings.HasPrefix(file.path, "~/") {
				continue
			}
			inHome := rule.Name + "(~/" + strings.TrimPrefix(strings.TrimPrefix(written(rule), "./"), "**/") + ")"
			if calls := p.Snapshot.Policy().Examples(supposed(inHome, rule)); len(calls) > 0 && misses(p, rule.List, rule.Tool, calls[0].Subject()) {
				return narrowing{"this rule misses " + display.Code("~/"+name) + ": a path without a prefix stays inside the working directories", []string{rule.Text, inHome}, lint.Info}
			}
		}
	}
	return narrowing{}
}

func readsInside(p *lint.Pass) narrowing {
	if !misses(p, permission.Allow, "Read", outsideFile) {
		return narrowing{}
	}
	return narrowing{"reads outside the working directories still prompt, and those inside need no rule", []string{"Read"}, lint.Info}
}

func narrowTool(p *lint.Pass, rule *permission.Rule) narrowing {
	switch {
	case rule.Tool == "Read" && rule.Specifier == "*":
		return readsInside(p)
	case rule.Tool == "Edit" && misses(p, permission.Allow, "Write", "notes.txt"):
		return narrowing{"the Write tool still prompts: without a path, `Edit` means that one tool", []string{rule.Text, "Write" + rule.Text[len(rule.Name):]}, lint.Hint}
	}
	return narrowing{}
}

// packageScripts maps "test" to a script such as "test:unit" in the project's package.json.
type packageScripts map[string]string

func scriptGroupsOf(p *lint.Pass) packageScripts {
	groups := packageScripts{}
	for _, script := range p.Snapshot.PackageScripts() {
		if group, _, ok := strings.Cut(script, ":"); ok && groups[group] == "" {
			groups[group] = script
		}
	}
	return groups
}

func narrowScript(p *lint.Pass, rule *permission.Rule) narrowing {
	prefix := commandText(rule)
	group := lastWord(prefix)
	if rule.List == permission.Allow && strings.HasSuffix(group, "/") && misses(p, rule.List, "Bash", prefix+"example") {
		return narrowing{"this rule misses the files in " + display.Code(group) + ": `:*` matches only further words, after a space", rulesFor(rule.Name, strings.TrimSuffix(written(rule), ":*")+"*"), lint.Hint}
	}
	switch runner := strings.TrimSuffix(prefix, group); runner {
	case "npm run ", "pnpm run ", "pnpm ", "yarn run ", "yarn ", "bun run ":
		if script := lint.Memo(p, scriptGroupsOf)[group]; script != "" && misses(p, rule.List, "Bash", runner+script) {
			return narrowing{"this rule misses " + display.Code(runner+script) + ": `:*` matches only further words, after a space", rulesFor(rule.Name, prefix+"*"), lint.Info}
		}
	}
	return narrowing{}
}
