package diff

import (
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

// strictValue returns, as JSON, the value that a managed file falls back to when
// it cannot read the key. Claude Code fails closed, so that is the strict one.
func strictValue(key *schema.Key) string {
	if key == nil {
		return ""
	}
	return string(key.Managed.Fallback)
}

// isAllowlist reports whether a list restricts by being there at all.
func isAllowlist(key *schema.Key) bool { return strictValue(key) == "[]" && key.Parent == nil }

// directionOf ranks the change of a whole value; either side may be nil.
func directionOf(path []string, key *schema.Key, before, after *settings.Value) Direction {
	written := func(v *settings.Value) string {
		if v != nil {
			return canonical(v)
		}
		return jsonc.Marshal(key.Default)
	}
	switch strict := strictValue(key); {
	case isAllowlist(key) && after != nil:
		return Tighter
	case strict != "" && written(before) == written(after):
		return Neutral
	case strict != "" && written(after) == strict:
		return Tighter
	case strict != "":
		// An absent switch is off, so writing false changes nothing for one whose strict value is true.
		if before == nil && after.IsFalse() && strict == "true" {
			return Neutral
		}
		return Looser
	case path[0] == "enabledPlugins" && (after == nil || after.IsFalse()), path[0] == "disableAllHooks" && !after.IsTrue():
		return Neutral
	case path[0] == "sandbox", path[0] == "permissions", path[0] == "env", after != nil && bringsCode(path[0]):
		return Looser
	}
	return Neutral
}

// bringsCode reports whether a top-level key decides which programs run.
func bringsCode(name string) bool {
	return settings.RunsCommand(name) || name == "disableAllHooks" || name == "processWrapper" || name == "policyHelper" ||
		strings.Contains(name, "Plugin") || strings.Contains(name, "Marketplaces") || strings.Contains(name, "McpServers")
}

// elementDirection ranks an element that a list gains or loses, by whether the list's name grants or forbids.
func elementDirection(key *schema.Key, removed bool) Direction {
	name := strings.ToLower(key.Name)
	forbids := strings.Contains(name, "den") || strings.HasPrefix(name, "disabled") || strings.HasPrefix(name, "blocked") ||
		name == "ask" || strings.HasPrefix(key.Path, "sandbox.credentials.")
	grants := strings.Contains(name, "allow") || strings.HasPrefix(name, "enabled") || isAllowlist(key) || bringsCode(key.Path) ||
		strings.HasPrefix(key.Path, "sandbox.") || strings.HasPrefix(key.Path, "permissions.")
	switch {
	case !forbids && !grants:
		return Neutral
	case forbids == removed:
		return Looser
	}
	return Tighter
}
