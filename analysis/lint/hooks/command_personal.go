package hooks

import (
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

var personalPath = &lint.Check{
	ID:       "personal-path",
	Severity: lint.Warning,
	Kinds:    settings.AllKinds,
	Summary:  "The shared project file has a path inside one person's home folder.",
	Why: "It works on one machine only, and gives away a user name. Start from `\"$CLAUDE_PROJECT_DIR\"` or `~`, or move the entry to " +
		"`settings.local.json`. In an allow rule or a list of open folders it is only an info, as nothing breaks for the others; so are a file's further paths, and one in a server's field that Claude Code ignores.",
	Bad:  hookExample("Stop", "", "/Users/ana/code/shop/scripts/notify"),
	Good: guardExample(quotedProjectDir + "/.claude/hooks/guard.sh"),
	Run:  checkPersonalPaths,
}

// findHome returns the bounds of the first /home/NAME or /Users/NAME in text; end is 0 if there is none.
func findHome(text string) (start, end int) {
	for _, root := range []string{"/Users/", "/home/", `:\Users\`} {
		before, after, found := strings.Cut(text, root)
		if !found {
			continue
		}
		name := after[:strings.IndexAny(after+"/", `/\ "'):`)]
		// Containers and CI give everyone the same account.
		shared := []string{"", "Shared", "Public", "linuxbrew", "node", "vscode", "codespace", "runner", "ubuntu", "user", "app", "claude"}
		startsPath := root[0] == ':' || before == "" || strings.ContainsAny(before[len(before)-1:], ` "'(/=:`) || strings.HasSuffix(before, "/c")
		if startsPath && !slices.Contains(shared, name) && !strings.ContainsAny(name, "*$%<{") {
			return len(before), len(before) + len(root) + len(name)
		}
	}
	return 0, 0
}

func checkPersonalPaths(p *lint.Pass) {
	if p.Document.Layer != settings.Project || p.Root == nil || !strings.Contains(p.File.Text, "/home/") && !strings.Contains(p.File.Text, "Users") || p.Snapshot.IsDotfile(p.Document) && p.Document.Kind != settings.SettingsKind {
		return
	}
	const consequence = "this path is in one person's home folder, so it does not work for anyone else"
	remedy := "start it with `$CLAUDE_PROJECT_DIR` or `~`, or move it to settings.local.json"
	if p.Document.Kind != settings.SettingsKind {
		remedy = "start from the project or `${HOME}`"
	}
	severity := lint.Warning
	report := func(d lint.Diagnostic) {
		if d.Severity == 0 {
			d.Severity, severity = severity, lint.Info // the first speaks for the file
		}
		p.Report(d)
	}
	// A script is reported on the same span as missing-script, whose cause this is.
	reported := map[*jsonc.Node]bool{}
	for c, script := range scriptsOf(p) {
		if _, end := findHome(script.Text); end > 0 && script.Variable == "" {
			d := lint.Diagnostic{Span: c.SpanOf(script), Consequence: consequence, Remedy: remedy}
			if path := p.Snapshot.ScriptPath(c, script); path != "" && lint.ShortPath(p, path) != path {
				d.Fixes = anchorFix(p, c, script, path)
			}
			report(d)
			reported[c.NodeOf(script)] = true
		}
	}
	for n := range p.Root.Walk() {
		start, end := findHome(n.Str())
		if end == 0 || reported[n] || p.Document.Kind.Markdown && isProse(p.Document.KeyOf(n)) {
			continue
		}
		d := lint.Diagnostic{Span: n.SubSpan(start, end), Consequence: consequence, Remedy: remedy}
		isIgnored := p.Document.Kind == settings.ServersKind && p.Document.KeyOf(n) == nil
		if isIgnored || p.Document.IsRuleIn(n, permission.Allow) || n.Parent.Is(jsonc.Array) && lint.IsOneOf(n.Parent.Name(), "additionalDirectories allowRead allowWrite") {
			d.Severity = lint.Info
		}
		if start == 0 && n.Parent.Is(jsonc.Array) && (n.Path()[0] == "sandbox" || isPath(p.Document.KeyOf(n))) {
			d.Fixes = lint.UnsafeFix("Start from ~", rewrite(n, start, end, "~"))
		}
		report(d)
	}
}

func isProse(key *schema.Key) bool { return key == nil || key.Safer.Kind == schema.Any }

func isPath(key *schema.Key) bool { return key != nil && key.Holds == schema.HoldsPath }
