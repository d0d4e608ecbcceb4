package values

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
	"settings-ls/schema"
)

var ineffectiveValue = &lint.Check{
	ID:       "ineffective-value",
	Severity: lint.Warning,
	Summary:  "A value passes validation, but does nothing as it is written.",
	Why: "A required version needs three numbers. `autoMemoryDirectory` and `claudeMdExcludes` need absolute paths, and `plansDirectory` one inside " +
		"the project. `enforceAvailableModels` needs a list to enforce. The lists of `.mcp.json` servers take exact names, and a rejection wins.",
	Bad:  lint.Example{Managed: `{ "requiredMinimumVersion": "2.1" }`},
	Good: lint.Example{Managed: `{ "requiredMinimumVersion": "2.1.0" }`},
	Run: func(p *lint.Pass) {
		checkValueForms(p)
		checkServerLists(p)
	},
}

var autoModeDefaults = &lint.Check{
	ID:       "auto-mode-defaults-lost",
	Severity: lint.Info,
	Summary:  "A list in `autoMode` replaces the classifier's built-in rules instead of adding to them.",
	Why:      "The built-in rules stay only where the list holds the entry `$defaults`. Without it, one rule of your own in `soft_deny` lifts all the others.",
	Bad:      lint.Example{User: `{ "autoMode": { "soft_deny": ["Never run terraform apply"] } }`},
	Good:     lint.Example{User: `{ "autoMode": { "soft_deny": ["$defaults", "Never run terraform apply"] } }`},
	Run:      checkAutoModeLists,
}

// reportIneffective reports a value, unless it is ignored for another reason.
func reportIneffective(p *lint.Pass, value *settings.Value, severity lint.Severity, consequence, remedy string) {
	if p.Snapshot.StatusOf(value.Node).InForce() {
		p.Report(lint.Diagnostic{Span: lint.Brief(value.Node), Severity: severity, Consequence: consequence, Remedy: remedy})
	}
}

func checkValueForms(p *lint.Pass) {
	for _, value := range p.Document.ValuesHolding(schema.HoldsVersion) { // version/not-three-numbers, version/range
		if text := value.Str(); strings.Count(text, ".") < 2 || strings.ContainsAny(text, "<>^~*") || strings.HasSuffix(text, ".x") {
			reportIneffective(p, value, lint.Error, "Claude Code ignores what is not a full version, so every version starts", "write three numbers, such as `2.1.150`")
		}
	}
	for _, value := range p.Document.Lookup().Members() {
		switch text := value.Str(); value.Name {
		case "autoMemoryDirectory":
			if text != "" && !isRooted(text) {
				reportIneffective(p, value, lint.Warning, "only an absolute path counts here, so memory stays in its default folder", "start with `/` or `~/`")
			}
		case "plansDirectory":
			_, inside := lint.CutFolder(text, target.Disk.ToSlash(p.Snapshot.Dir))
			if strings.HasPrefix(text, "../") || isRooted(text) && !inside && text != "~/.claude/plans" {
				reportIneffective(p, value, lint.Info, "this is resolved from the project's root and ignored if it leaves it, so plans do not go there", "name a folder in the project")
			}
		case "claudeMdExcludes":
			for _, entry := range value.Elements() {
				if !isRooted(entry.Text) && strings.IndexAny(entry.Text, "*{!") != 0 {
					reportIneffective(p, entry, lint.Warning, "patterns are matched against absolute paths, so this excludes nothing", "write "+display.Code("**/"+strings.TrimPrefix(entry.Text, "./")))
				}
			}
		case "enforceAvailableModels":
			if value.IsTrue() && len(p.Snapshot.Lookup("availableModels").Elements()) == 0 {
				reportIneffective(p, value, lint.Info, "no file lists `availableModels`, so there is nothing to enforce", "list the models to allow")
			}
		}
	}
}

// isRooted reports whether a path starts from a root, a drive or the home folder, on any system.
func isRooted(path string) bool {
	return strings.IndexAny(path, `/\~`) == 0 || strings.IndexByte(path, ':') == 1
}

func checkServerLists(p *lint.Pass) {
	for _, key := range [...]string{"enabledMcpjsonServers", "disabledMcpjsonServers"} {
		entries := p.Document.Lookup(key).Elements()
		var servers []string
		// A user or managed entry may be about another project's server.
		if len(entries) > 0 && p.Document.Layer.InRepository() {
			servers = p.Snapshot.Servers()
		}
		rejected := p.Snapshot.Lookup("disabledMcpjsonServers").Elements()
		for _, entry := range entries {
			i := slices.IndexFunc(rejected, func(other *settings.Value) bool { return other.Text == entry.Text })
			switch meant := lint.Closest(strings.TrimPrefix(entry.Text, "mcp__"), servers); {
			case strings.Contains(entry.Text, "*"):
				reportIneffective(p, entry, lint.Warning, "this list takes no wildcards, so the entry matches no server", "name each one")
			case key == "enabledMcpjsonServers" && i >= 0:
				by := rejected[i]
				d := blaming(p, settings.Status{By: by.Node, ByLayer: by.Document.Layer}, entry.Node.Span, lint.Info, "the rejection")
				d.Consequence, d.Remedy = "`disabledMcpjsonServers` in "+by.Document.Layer.InWords()+" settings rejects this server and wins", "remove one of the two"
				p.Report(d)
			case meant != "" && !slices.Contains(servers, entry.Text):
				reportIneffective(p, entry, lint.Info, ".mcp.json has no such server, so this entry does nothing", "did you mean "+display.Code(meant)+"?")
			}
		}
	}
}

func checkAutoModeLists(p *lint.Pass) {
	for _, list := range p.Document.Lookup("autoMode").Members() {
		if merged := p.Snapshot.Lookup("autoMode", list.Name).Strings(); len(list.Elements()) > 0 && len(merged) > 0 && !slices.Contains(merged, "$defaults") {
			severity := lint.Hint
			if isInRestriction(p, list.Node.Path()) {
				severity = lint.Info
			}
			reportIneffective(p, list, severity, "this list replaces auto mode's built-in "+display.Code(list.Name)+" rules", "to keep them, add the entry `$defaults`")
		}
	}
}
