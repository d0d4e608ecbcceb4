package diff

import (
	"cmp"
	"slices"
	"strings"

	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

const agentModeField = "permissionMode"

// agent compares what two agents may do. Where there is none, Claude has the built-in one of that name, or one with every tool.
func (n *Neighbours) agent(c *comparison, p couple) {
	name := p.latest().Name
	_, isBuiltIn := settings.BuiltInAgents[name]
	if p.now == nil && !isBuiltIn && n.lingering(p) == nil && !n.isCalledFor(name) {
		return // nothing runs under its name any more
	}
	if p.old != nil || isBuiltIn { // a new one has no more tools than the session
		c.agentTools(p, settings.BuiltInAgents[name])
	}
	c.agentMode()
	for _, entry := range c.after.Lookup("skills").Elements() {
		if skill := n.now.Skill(entry.Text); skill != nil && len(skill.EmbeddedCommands()) > 0 && !slices.Contains(c.before.Lookup("skills").Strings(), entry.Text) {
			c.add(unranked.change("command", entry, false), "now runs the commands in the skill %s when it starts", c.mask(entry.Text))
		}
	}
}

// isCalledFor reports whether a settings file or a skill hands its work to an agent.
func (n *Neighbours) isCalledFor(name string) bool {
	return slices.ContainsFunc(slices.Concat(n.after.Documents, n.now.Neighbours()), func(d *settings.Document) bool { return d.Lookup("agent").Str() == name })
}

func (c *comparison) agentTools(p couple, otherwise settings.ToolSet) {
	was, is := otherwise, otherwise
	if p.old != nil {
		was = p.old.Tools()
	}
	if p.now != nil {
		is = p.now.Tools()
	}
	change := Change{Kind: "tool", Span: p.latest().File.Span(0, 0), Removed: p.now == nil}
	if list := cmp.Or(p.latest().Root().Get("tools"), p.latest().Root().Get("disallowedTools")); list != nil {
		change.Span = list.Entry()
	}
	if gained := c.mask(toolsBeyond(is, was)); gained != "" {
		change.Loss, change.After = LostProtection, gained
		if was.Limited && !is.Limited {
			c.add(change, "is no longer limited to the tools %s", c.mask(cmp.Or(strings.Join(was.Only, ", "), "[]")))
		} else {
			c.add(change, "gains the tools %s", gained)
		}
	}
	if lost := c.mask(toolsBeyond(was, is)); lost != "" {
		change.Direction, change.Loss, change.Before, change.After = Tighter, NoLoss, lost, ""
		if is.Limited && !was.Limited {
			c.add(change, "is now limited to the tools %s", c.mask(cmp.Or(strings.Join(is.Only, ", "), "[]")))
		} else {
			c.add(change, "loses the tools %s", lost)
		}
	}
}

// toolsBeyond lists what one set has and the other lacks. A star stands for the tools that neither names.
func toolsBeyond(set, other settings.ToolSet) string {
	var beyond []string
	for _, entry := range slices.Concat(set.Only, other.Without, []string{"*"}) {
		tool := settings.ToolOf(entry)
		switch known := schema.LookupTool(tool); {
		case known == nil && tool != "*" && !strings.HasPrefix(tool, "mcp__"):
			continue
		case known == nil && strings.Count(tool, "__") == 1 && tool != "mcp__*":
			tool += "__*"
		}
		// An agent that runs the whole session may start only the agents that it lists.
		startsMore := tool == "Agent" && slices.Contains(set.Only, entry) && !slices.Contains(other.Only, entry)
		switch {
		case !set.Has(tool) || slices.Contains(beyond, tool):
		case !other.Has(tool):
			beyond = append(beyond, tool)
		case startsMore && other.Limited && !slices.Contains(other.Only, "Agent") && !slices.Contains(other.Only, "Task"):
			beyond = append(beyond, entry)
		}
	}
	return strings.Join(beyond, ", ")
}

// agentMode ranks the modes as in a session in the default mode; in most others they are ignored.
func (c *comparison) agentMode() {
	before, after := c.before.Lookup(agentModeField), c.after.Lookup(agentModeField)
	was, is := cmp.Or(before.Str(), permission.ModeDefault), cmp.Or(after.Str(), permission.ModeDefault)
	if was == is {
		return
	}
	ranked := c.rankMode(was, is)
	if is == permission.ModeBypass {
		ranked = unranked.because(", which this release ignores there, and older ones obey")
	} else if was == permission.ModeBypass && c.rankMode(permission.ModeDefault, is).direction == Looser {
		ranked = granted
	}
	change := ranked.change("mode", cmp.Or(after, before), after == nil)
	change.Before, change.After = before.Str(), after.Str()
	c.add(change, "permission mode: %s becomes %s"+ranked.why, cmp.Or(change.Before, "unset"), cmp.Or(change.After, "unset"))
}
