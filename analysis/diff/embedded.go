package diff

import (
	"slices"

	"settings-ls/analysis/hook"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
)

// embedded reports the commands that the text of a skill or command gains.
func (n *Neighbours) embedded(c *comparison, p couple) {
	if p.now == nil {
		return
	}
	known := map[string]bool{}
	if p.old != nil {
		for _, command := range p.old.EmbeddedCommands() {
			known[command.Text] = true
		}
	}
	for _, command := range p.now.EmbeddedCommands() {
		if !known[command.Text] {
			known[command.Text] = true
			ranked := n.rankEmbedded(p.now, command)
			change := Change{Direction: ranked.direction, Unproven: ranked.unproven, Kind: "command", Span: command.Span, After: c.mask(command.Text)}
			c.add(change, "new command %s in its text"+ranked.why, change.After)
		}
	}
}

func (n *Neighbours) rankEmbedded(d *settings.Document, command *jsonc.Node) ranking {
	call := n.embeddedCall(d, command)
	shared := n.after.Shared()
	switch result := forAnyone(shared.Using(d).Policy(), permission.ModeDefault).Decide(call); {
	case shared.Lookup("disableSkillShellExecution").IsTrue() && d.Layer != settings.Managed, result.Decision == permission.Denied:
		return harmless.because(", which the settings or its own rules keep from running")
	case result.Decision != permission.Allowed:
		return unranked.because(", which runs for those whose rules or mode allow it")
	case !n.onlyReads(call):
		return granted.because(", which runs unasked")
	case slices.ContainsFunc(handlersOf(n.after), func(h *handler) bool { return guards(h, call.Tool) }):
		return unranked.because(", which only reads, but which no PreToolUse hook sees")
	}
	return harmless.because(", which only reads")
}

func (n *Neighbours) embeddedCall(d *settings.Document, command *jsonc.Node) permission.Call {
	if d.Lookup("shell").Str() == "powershell" {
		return permission.NewCall("PowerShell", command.Text)
	}
	return permission.NewCall("Bash", d.WithFolders(command.Text, n.now.Dir))
}

// onlyReads reports whether a command needs no rule.
func (n *Neighbours) onlyReads(call permission.Call) bool {
	return forAnyone(n.now.Policy(), permission.ModeDefault).Decide(call).Decision == permission.Allowed
}

func guards(h *handler, tool string) bool {
	matches, decided := hook.ParseMatcher(h.matcher, h.event).Matches(tool)
	return h.event.Name == hook.PreToolUse && h.blocks() && (matches || !decided)
}
