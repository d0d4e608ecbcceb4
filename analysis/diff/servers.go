package diff

import (
	"cmp"
	"maps"
	"slices"

	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

// serverPairs returns the definitions under each name, on both sides. Either may be nil.
func (n *Neighbours) serverPairs() (names []string, pairs map[string][2]*settings.Value) {
	pairs = map[string][2]*settings.Value{}
	for side, s := range []*settings.Snapshot{n.old, n.now} {
		for _, server := range s.DefinedServers() {
			pair := pairs[server.Name]
			pair[side] = server.Definition
			pairs[server.Name] = pair
		}
	}
	maps.DeleteFunc(pairs, func(_ string, pair [2]*settings.Value) bool {
		return !slices.ContainsFunc(pair[:], func(v *settings.Value) bool { return v != nil && n.owns(v.Document) })
	})
	return slices.Sorted(maps.Keys(pairs)), pairs
}

// servers compares definitions whether or not they are approved: an approval goes by the name alone.
func (n *Neighbours) servers(showSecrets bool) []Change {
	names, pairs := n.serverPairs()
	c := newReport(n.old, n.now, showSecrets)
	for _, name := range names {
		before, after := pairs[name][0], pairs[name][1]
		switch {
		case before == nil:
			change := granted.change("server", after, false)
			change.After = c.show(after)
			c.add(change, "new MCP server %s: %s", c.mask(name), change.After)
		case after == nil:
			change := grantLost.change("server", before, true)
			change.Before = c.show(before)
			c.add(change, "MCP server %s no longer starts", c.mask(name))
		default:
			c.server(name, before, after)
		}
	}
	// Even a broken one keeps every other server from starting.
	if was := n.old.ManagedServers(); was != nil && n.now.ManagedServers() == nil {
		c.add(Change{Kind: "file", Loss: LostProtection, Span: was.File.Span(0, 0), Removed: true}, "without %s, users and projects may add MCP servers", settings.ManagedServersFileName)
	}
	return c.changes
}

func (c *comparison) server(name string, before, after *settings.Value) {
	first, seen := len(c.changes), map[string]bool{}
	for _, field := range slices.Concat(after.Members(), before.Members()) {
		s := setting{path: []string{field.Name}, key: schema.Servers.Lookup(settings.ServersKey, name, field.Name), before: before.Get(field.Name), after: after.Get(field.Name)}
		if s.key != nil {
			s.safer = s.key.Safer
		} else if field.Name == "description" || settings.IsComment(field.Name) {
			continue
		}
		isEmpty := len(cmp.Or(s.before, s.after).Children()) == 0 && cmp.Or(s.before, s.after).Text == "" && (s.before == nil || s.after == nil)
		if !seen[field.Name] && !isEmpty && !s.restatesDefault() && canonical(s.before) != canonical(s.after) {
			c.value(s)
		}
		seen[field.Name] = true
	}
	for i := first; i < len(c.changes); i++ {
		c.changes[i].Kind = "server"
		c.changes[i].prefix("MCP server", c.mask(name))
	}
}
