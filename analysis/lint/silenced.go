package lint

import (
	"settings-ls/analysis/config"
	"settings-ls/analysis/jsonc"
)

// Silenced reports whether the configuration switches a check off, or ignores it for a value.
func Silenced(c config.Set, checkID string, subject *jsonc.Node) bool {
	severity, set := configured(c, checkID)
	return set && severity == 0 || c.Ignoring(checkID, func() *jsonc.Node { return subject }) != nil
}
