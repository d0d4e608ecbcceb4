package settings

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
)

// PluginBlock returns the setting that surely keeps the plugin name@marketplace from loading, as for MarketplaceBlock.
// It goes by the source that the marketplace was added from, or else by the one that the settings declare.
func (s *Snapshot) PluginBlock(id string) *Value {
	allowed := s.Lookup("strictKnownMarketplaces")
	if allowed == nil && s.Lookup("blockedMarketplaces") == nil {
		return nil
	}
	_, name, _ := strings.Cut(id, "@")
	if name == amongSkills {
		return s.MarketplaceBlock(jsonc.Parse(source.NewFile("", `{"source": "`+amongSkills+`"}`)).Root)
	}
	if added := s.pluginRecord("known_marketplaces.json").Get(name, "source"); added != nil {
		return s.MarketplaceBlock(added)
	}
	if declared := s.Lookup("extraKnownMarketplaces", name, "source"); declared != nil {
		return s.MarketplaceBlock(declared.Node)
	}
	return nil
}

// MarketplaceBlock returns the setting that surely rules out a marketplace's source: an
// entry of blockedMarketplaces, or the list strictKnownMarketplaces. It is nil if none does.
func (s *Snapshot) MarketplaceBlock(source *jsonc.Node) *Value {
	for _, entry := range s.Lookup("blockedMarketplaces").Elements() {
		if matchesSource(entry.Node, source, true) {
			return entry
		}
	}
	allowed := s.Lookup("strictKnownMarketplaces")
	if slices.ContainsFunc(allowed.Elements(), func(entry *Value) bool { return matchesSource(entry.Node, source, false) }) {
		return nil
	}
	return allowed
}

// matchesSource compares a policy's entry with a source. An entry that blocks covers
// every ref and path, and both spellings of a GitHub repository (policy/marketplaces-blocked).
func matchesSource(entry, source *jsonc.Node, blocking bool) bool {
	kind := entry.Get("source").Str()
	same := func(field string, open bool) bool {
		return entry.Get(field).Str() == source.Get(field).Str() || open && entry.Get(field) == nil
	}
	if kind == "hostPattern" || kind == "pathPattern" {
		subject := sourceHost(source)
		if from := source.Get("source").Str(); kind == "pathPattern" {
			subject = map[string]string{"file": source.Get("path").Str(), "directory": source.Get("path").Str()}[from]
		}
		pattern, err := regexp.Compile(entry.Get(kind).Str())
		if err != nil { // JavaScript may read it
			return !blocking
		}
		return subject != "" && pattern.MatchString(subject)
	}
	if kind != source.Get("source").Str() && !blocking {
		return false
	}
	want, got := gitHubRepository(entry), gitHubRepository(source)
	if owner, ok := strings.CutSuffix(want, "/*"); ok {
		return strings.HasPrefix(got, owner+"/") && same("ref", blocking) && same("path", true)
	}
	isSame := want != "" && want == got || kind == source.Get("source").Str() && same("repo", false) && same("url", false) && same("package", false) && same("name", false)
	return isSame && same("ref", blocking) && same("path", blocking)
}

// sourceHost returns the host that a marketplace comes from, or "".
func sourceHost(source *jsonc.Node) string {
	if source.Get("repo") != nil {
		return "github.com"
	}
	return sourceAddress(source).host
}

// sourceAddress also reads git's user@host:path.
func sourceAddress(source *jsonc.Node) address {
	url := source.Get("url").Str()
	if !strings.Contains(url, "://") {
		url = "ssh://" + strings.Replace(url, ":", "/", 1)
	}
	return splitAddress(url)
}

// gitHubRepository returns owner/name in lower case, or "" for a source elsewhere.
func gitHubRepository(source *jsonc.Node) string {
	if sourceHost(source) != "github.com" {
		return ""
	}
	return strings.ToLower(cmp.Or(source.Get("repo").Str(), strings.TrimSuffix(strings.Trim(sourceAddress(source).path, "/"), ".git")))
}
