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
	Why: "A plugin is `name@marketplace`; without the marketplace it is not loaded, and nothing says so. Both parts must be exact. A `github` source takes `owner/repo`, " +
		"and a `url` source the address of a `marketplace.json`. For a repository's URL, use a `git` source.",
	Bad:  lint.Example{Project: `{ "enabledPlugins": { "formatter": true } }`},
	Good: lint.Example{Project: `{ "enabledPlugins": { "formatter@team-tools": true } }`},
	Run: func(p *lint.Pass) {
		checkPluginNames(p)
		checkMarketplaces(p)
	},
}

func checkPluginNames(p *lint.Pass) {
	for _, plugin := range slices.Concat(p.Document.Lookup("enabledPlugins").Members(), p.Document.Lookup("pluginConfigs").Members()) {
		name, marketplace, found := strings.Cut(plugin.Name, "@")
		d := lint.Diagnostic{Span: plugin.Node.Key.Span}
		switch {
		case settings.IsComment(plugin.Name):
		case found || plugin.IsFalse() || plugin.Node.Parent.Name() != "enabledPlugins":
			reportMisspeltPlugin(p, plugin, name, marketplace)
		default: // plugin/without-marketplace
			d.Consequence, d.Remedy = "this plugin is not loaded, as it names no marketplace", "write "+display.Code(name+"@MARKETPLACE")
			p.Report(d)
		}
	}
}

// reportMisspeltPlugin compares an ID with the plugins on this machine, and else its marketplace with the known ones.
func reportMisspeltPlugin(p *lint.Pass, plugin *settings.Value, name, marketplace string) {
	ids, marketplaces := p.Snapshot.KnownPlugins(plugin.Name), p.Snapshot.KnownMarketplaces()
	if slices.Contains(ids, plugin.Name) {
		return
	}
	var offered []lint.Name
	for _, id := range ids {
		if other, ok := strings.CutSuffix(id, "@"+marketplace); ok {
			offered = append(offered, lint.Name{Text: other})
		}
	}
	d := lint.Diagnostic{Span: plugin.Node.Key.Span, Severity: lint.Info} // it may have been added with /plugin
	miss := lint.Resolve(name, offered)
	meant := lint.NameMeant(marketplace, marketplaces)
	switch i := slices.IndexFunc(ids, func(id string) bool { return strings.HasPrefix(id, name+"@") }); {
	case miss.Miss != lint.Absent:
		d.Severity, d.Consequence, meant = miss.Severity(p), miss.Cause("plugin")+", so this entry finds none", miss.Meant.Text+"@"+marketplace
	case slices.Contains(marketplaces, marketplace):
		return
	case meant != "":
		d.Consequence = "no settings file declares the marketplace " + display.Code(marketplace) + ", so this plugin may not be found"
		if slices.Contains(ids, name+"@"+meant) {
			d.Severity = lint.Warning
		}
	case i >= 0:
		d.Consequence, meant = "the plugin of this name is installed from another marketplace, so this entry is not about it", ids[i]
	default:
		return
	}
	d.Remedy = "did you mean " + display.Code(meant) + "?"
	p.Report(d)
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
