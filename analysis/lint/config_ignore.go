package lint

import (
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
)

// IgnoresBeyond returns the entries of "ignore" that may suppress more than those of old, which may be nil.
func (c *ConfigFile) IgnoresBeyond(old *ConfigFile) (entries []*jsonc.Node) {
	for _, ignore := range c.ignores {
		if old == nil || old.byScope[ignore.scope] == nil && !slices.ContainsFunc(old.ignores, ignore.within) {
			entries = append(entries, ignore.node)
		}
	}
	return entries
}

func (i *Ignore) within(other *Ignore) bool {
	rest, below := strings.CutPrefix(i.Key, other.Key)
	return i.Check == other.Check && (other.Rule == "" || other.Rule == i.Rule) &&
		below && (other.Key == "" || rest == "" || rest[0] == '.' || rest[0] == '[')
}
