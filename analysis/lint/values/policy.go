package values

import (
	"slices"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

var blockedByPolicy = &lint.Check{
	ID:       "blocked-by-policy",
	Severity: lint.Warning,
	Kinds:    []*settings.Kind{settings.SettingsKind, settings.ServersKind, settings.ManifestKind},
	Summary:  "A policy keeps this MCP server, plugin or marketplace from loading.",
	Why: "Claude Code leaves it out without a word, however it is approved or enabled. A server must pass `deniedMcpServers` and " +
		"`allowedMcpServers`, where a name counts only while no entry gives a command or address. A plugin's marketplace must pass " +
		"`blockedMarketplaces` and `strictKnownMarketplaces`. A server's definition gets only an info if it is denied, which is deliberate.",
	Bad:  lint.Example{Managed: `{ "allowedMcpServers": [{ "serverName": "tickets" }] }`, Project: `{ "enabledMcpjsonServers": ["notes"] }`, Files: exampleServers},
	Good: lint.Example{Managed: `{ "allowedMcpServers": [{ "serverName": "notes" }] }`, Project: `{ "enabledMcpjsonServers": ["notes"] }`, Files: exampleServers},
	Run: func(p *lint.Pass) {
		checkBlockedServers(p)
		checkBlockedPlugins(p)
	},
}

var exampleServers = []lint.ExampleFile{{Path: "/repo/.mcp.json", Text: `{ "mcpServers": { "notes": { "command": "notes-server" } } }`}}

// blockedBy words the finding for what a list leaves out, or one of its entries names.
func blockedBy(p *lint.Pass, by *settings.Value, span source.Span, what, lost string) lint.Diagnostic {
	d := blaming(p, settings.Status{By: by.Node, ByLayer: by.Document.Layer}, span, lint.Warning, "the policy")
	verb := " blocks "
	if by.Is(jsonc.Array) {
		verb = " does not allow "
	}
	d.Consequence = display.Code(by.Node.Path()[0]) + " in " + by.Document.Layer.InWords() + " settings" + verb + what + ", so " + lost
	if d.Remedy = "change that list"; by.Document.Layer == settings.Managed && p.Document.Layer != settings.Managed {
		d.Remedy = "ask your administrator to change that list"
	}
	return d
}

func checkBlockedServers(p *lint.Pass) {
	approvals, approvesAll := p.Document.Lookup("enabledMcpjsonServers").Elements(), p.Document.Lookup("enableAllProjectMcpServers")
	if p.Document.Kind == settings.SettingsKind && len(approvals) == 0 && !approvesAll.IsTrue() {
		return
	}
	if p.Document.Kind == settings.SettingsKind {
		checkExcludedServers(p, approvals)
	}
	if p.Snapshot.Lookup("allowedMcpServers") == nil && p.Snapshot.Lookup("deniedMcpServers") == nil {
		return
	}
	for _, server := range p.Snapshot.DefinedServers() {
		by, file := p.Snapshot.ServerBlock(server), server.Definition.Document
		if by == nil || by.Is(jsonc.String) { // a rejection is no policy
			continue
		}
		report := func(span source.Span, deliberate bool) {
			d := blockedBy(p, by, span, display.Code(server.Name), "that server never starts")
			if d.Unnecessary = false; deliberate {
				d.Severity = min(d.Severity, lint.Info)
			}
			p.Report(d)
		}
		switch i := slices.IndexFunc(approvals, func(entry *settings.Value) bool { return entry.Text == server.Name }); {
		case file == p.Document:
			report(server.Definition.Node.Key.Span, !by.Is(jsonc.Array))
		case i >= 0:
			report(approvals[i].Node.Span, false)
		case approvesAll.IsTrue() && file.Layer == settings.Project:
			report(approvesAll.Node.Key.Span, true)
		}
	}
}

// checkExcludedServers reports the approval of a server whose whole file policy shuts out.
func checkExcludedServers(p *lint.Pass, approvals []*settings.Value) {
	if len(approvals) == 0 || p.Snapshot.PolicyDir() == "" {
		return
	}
	for _, file := range p.Snapshot.Neighbours() {
		absence := p.Snapshot.AbsenceOf(file)
		if file.Kind != settings.ServersKind || file.InPlugin() || absence.Reason != settings.ManagedOnly && absence.Reason != settings.PluginsOnly {
			continue
		}
		for _, entry := range approvals {
			if file.Lookup("mcpServers", entry.Text) != nil && absence.By.Lookup("mcpServers", entry.Text) == nil {
				p.Report(lint.Diagnostic{
					Span: entry.Node.Span, Cause: absence.By, Remedy: "ask your administrator to add it",
					Consequence: display.Code(lint.ShortPath(p, absence.By.Path)) + " shuts out the project's servers, so this one never starts",
				})
			}
		}
	}
}

func checkBlockedPlugins(p *lint.Pass) {
	for _, plugin := range p.Document.Lookup("enabledPlugins").Members() {
		if by := p.Snapshot.PluginBlock(plugin.Name); by != nil && !plugin.IsFalse() {
			p.Report(blockedBy(p, by, plugin.Node.Key.Span, "this plugin's marketplace", "the plugin does not load"))
		}
	}
	for _, marketplace := range p.Document.Lookup("extraKnownMarketplaces").Members() {
		if from := marketplace.Get("source"); from != nil {
			if by := p.Snapshot.MarketplaceBlock(from.Node); by != nil {
				p.Report(blockedBy(p, by, marketplace.Node.Key.Span, "this source", "none of its plugins loads"))
			}
		}
	}
}
