package values

import (
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
)

var deadPlugin = &lint.Check{
	ID:       "dead-plugin",
	Severity: lint.Warning,
	Summary:  "A plugin or marketplace is named in a way that Claude Code cannot resolve.",
	Why: "A plugin is `name@marketplace`; without the marketplace it is not loaded, and nothing says so. A `github` source takes `owner/repo`, " +
		"and a `url` source the address of a `marketplace.json`. For a repository's URL, use a `git` source.",
	Bad:  lint.Example{Project: `{ "enabledPlugins": { "formatter": true } }`},
	Good: lint.Example{Project: `{ "enabledPlugins": { "formatter@team-tools": true } }`},
	Run: func(p *lint.Pass) {
		checkPluginNames(p)
		checkMarketplaces(p)
	},
}

func checkPluginNames(p *lint.Pass) {
	for _, plugin := range p.Document.Lookup("enabledPlugins").Members() {
		if plugin.IsFalse() || settings.IsComment(plugin.Name) {
			continue
		}
		var declared []string
		for _, marketplace := range p.Snapshot.Lookup("extraKnownMarketplaces").Members() {
			declared = append(declared, marketplace.Name)
		}
		name, marketplace, found := strings.Cut(plugin.Name, "@")
		if !found { // plugin/without-marketplace
			p.Report(lint.Diagnostic{Span: plugin.Node.Key.Span, Consequence: "this plugin is not loaded, as it names no marketplace", Remedy: "write " + display.Code(name+"@MARKETPLACE")})
		} else if meant := lint.NameMeant(marketplace, declared); meant != "" && !slices.Contains(declared, marketplace) {
			p.Report(lint.Diagnostic{
				Span: plugin.Node.Key.Span, Severity: lint.Info, // it may have been added with /plugin
				Consequence: "no settings file declares the marketplace " + display.Code(marketplace) + ", so this plugin may not be found",
				Remedy:      "did you mean " + display.Code(meant) + "?",
			})
		}
	}
}

func checkMarketplaces(p *lint.Pass) {
	for _, marketplace := range p.Document.Lookup("extraKnownMarketplaces").Members() {
		from := marketplace.Get("source")
		repo, url := from.Get("repo"), from.Get("url")
		switch kind := from.Get("source").Str(); {
		case kind == "github" && (strings.Contains(repo.Str(), "://") || strings.HasPrefix(repo.Str(), "github.com/")):
			p.Report(lint.Diagnostic{Span: repo.Node.Span, Severity: lint.Info, Consequence: "`repo` takes `owner/repo`, so this marketplace may not be found", Remedy: "shorten it, or use a `git` source with `url`"})
		case kind == "url" && strings.HasSuffix(url.Str(), ".git"):
			p.Report(lint.Diagnostic{Span: url.Node.Span, Severity: lint.Info, Consequence: "a `url` source downloads one `marketplace.json` and clones nothing", Remedy: "for a repository, set `source` to `git`"})
		}
	}
}
