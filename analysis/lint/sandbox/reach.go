package sandbox

import (
	"path"
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
)

var sandboxOff = &lint.Check{
	ID:       "sandbox-off",
	Severity: lint.Info,
	Summary:  "The sandbox has restrictions, but no file switches it on.",
	Why:      "They apply only while `sandbox.enabled` is true. That may be intended, if each person opts in with `/sandbox`, so `--isolated` does not report it of a project.",
	Bad:      lint.Example{Project: `{ "sandbox": { "network": { "allowedDomains": ["github.com"] } } }`},
	Good:     sandboxExample(`"network": { "allowedDomains": ["github.com"] }`),
	Run:      checkSandboxOff,
}

var sandboxGap = &lint.Check{
	ID:       "sandbox-gap",
	Severity: lint.Info,
	Summary:  "A sandbox list reaches less far than its name suggests.",
	Why: "The sandbox binds commands, not the Read, Edit and Write tools; a `Read(…)` or `Edit(…)` deny rule binds both. `allowRead` only makes " +
		"exceptions to what is denied, as everything else is readable already. `allowWrite` makes no exceptions: `denyWrite` wins. " +
		"`allowUnixSockets` works on macOS only.",
	Bad:  sandboxExample(`"filesystem": { "denyRead": ["./secrets"] }`),
	Good: lint.Example{Project: `{ "sandbox": { "enabled": true }, "permissions": { "deny": ["Read(/secrets/**)"] } }`},
	Run:  checkSandboxGaps,
}

func checkSandboxOff(p *lint.Pass) {
	sandbox := p.Document.Lookup("sandbox")
	restricts := sandbox.Get("filesystem") != nil || sandbox.Get("network") != nil || sandbox.Get("credentials") != nil || sandbox.Get("allowUnsandboxedCommands").IsFalse()
	unseen := p.Snapshot.Isolated && p.Document.Layer != settings.User // the user file may switch it on
	if restricts && !unseen && p.Snapshot.OS != target.Windows && p.Snapshot.Lookup("sandbox", "enabled") == nil && p.Snapshot.Lookup("sandbox", "network", "covers").Str() != "everything" {
		p.Report(lint.Diagnostic{Span: sandbox.Node.Key.Span, Consequence: "no file sets `sandbox.enabled`, so commands run without these limits", Remedy: "set it to true"})
	}
}

// sandboxTarget returns the absolute path, with slashes, that a sandbox entry means.
func sandboxTarget(s *settings.Snapshot, entry *settings.Value) string {
	text, base := strings.TrimSuffix(entry.Text, "/**"), s.Dir
	switch {
	case strings.HasPrefix(text, "/"):
		base = "/"
	case text == "~" || strings.HasPrefix(text, "~/"):
		text, base = text[1:], s.Home
	case entry.Document.Layer == settings.User:
		base = s.UserDir()
	}
	return path.Join(s.OS.FromDisk(base), text)
}

// checkSandboxGaps follows sandbox/file-tools and sandbox/allow-read-alone.
func checkSandboxGaps(p *lint.Pass) {
	if sockets := p.Document.Lookup("sandbox", "network", "allowUnixSockets"); len(sockets.Elements()) > 0 && p.Snapshot.OS == target.Linux &&
		p.Snapshot.Lookup("sandbox", "network", "allowAllUnixSockets") == nil {
		p.Report(lint.Diagnostic{Span: lint.Brief(sockets.Node), Consequence: "this list works on macOS only, so it opens no socket on Linux or WSL", Remedy: "there, only `allowAllUnixSockets` does"})
	}
	own := p.Document.Lookup("sandbox", "filesystem")
	if own == nil || p.Snapshot.OS == target.Windows {
		return
	}
	for _, list := range [][2]string{{"denyRead", "Read"}, {"denyWrite", "Edit"}} {
		for _, entry := range own.Get(list[0]).Elements() {
			reportOpenToTool(p, entry, list[1])
		}
	}

	merged := p.Snapshot.Lookup("sandbox")
	denied := map[string]*settings.Value{}
	for _, entry := range merged.Get("filesystem", "denyWrite").Elements() {
		denied[sandboxTarget(p.Snapshot, entry)] = entry
	}
	for _, entry := range own.Get("allowWrite").Elements() {
		for dir := sandboxTarget(p.Snapshot, entry); dir != path.Dir(dir); dir = path.Dir(dir) {
			if by := denied[dir]; by != nil {
				p.Report(lint.Diagnostic{
					Span: entry.Node.Span, Cause: by.Document, Related: []lint.Related{{Span: by.Node.Span, Message: "the entry that wins"}},
					Consequence: "`denyWrite` covers this path and wins, so it stays read-only",
					Remedy:      "narrow that entry",
				})
				break
			}
		}
	}

	deniesRead := func(rule *settings.Rule) bool { return rule.List == permission.Deny && rule.Tool == "Read" }
	if list := own.Get("allowRead"); len(list.Elements()) > 0 && len(merged.Get("filesystem", "denyRead").Elements()) == 0 && merged.Get("credentials") == nil &&
		!p.Snapshot.Lookup("permissions", "blockReadsOutsideWorkingDirectories").IsTrue() && !slices.ContainsFunc(p.Snapshot.Rules(), deniesRead) {
		p.Report(lint.Diagnostic{Span: list.Node.Entry(), Consequence: "`allowRead` only makes exceptions, so commands can still read other paths", Remedy: "add `denyRead` to confine them"})
	}
}

// reportOpenToTool reports a path that the sandbox closes, if no rule closes it to a file tool.
func reportOpenToTool(p *lint.Pass, entry *settings.Value, tool string) {
	resolved := sandboxTarget(p.Snapshot, entry)
	severity := lint.Info
	if !strings.HasPrefix(resolved, p.Snapshot.Policy().Dir+"/") {
		severity = lint.Hint // outside the project, the tool usually asks first
	}
	probe := &permission.Rule{Pattern: permission.Parse(tool+"(/"+resolved+"/**)", permission.Allow), List: permission.Allow, Span: entry.Node.Span}
	for rule := range p.Snapshot.Policy().Coverers(probe) {
		if rule.List != permission.Allow {
			return
		}
	}
	p.Report(lint.Diagnostic{Span: entry.Node.Span, Severity: severity, Consequence: "the sandbox limits only shell commands, so the " + tool + " tool still reaches the path", Remedy: "deny it with " + display.Code(tool+"(…)") + " in `permissions`, which covers both"})
}
