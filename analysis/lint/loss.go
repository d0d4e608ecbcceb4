package lint

import (
	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/settings"
)

// A FileLoss says what a fault that costs the whole file costs. Get it with Memo(p, LossOf).
type FileLoss string

// LossOf words the loss of the checked file.
func LossOf(p *Pass) FileLoss {
	switch d := p.Document; {
	case p.Project.Snapshot.StopsStart(d):
		return "Claude Code refuses to start"
	case d.PastLimit():
		return "settings-ls cannot check this file"
	case d.BreaksPlugin():
		return "Claude Code does not load this plugin"
	case d.Kind == settings.ServersKind:
		return "none of this file's servers starts"
	case d.SurvivesFaults() && d.Err == nil && p.Root == nil:
		return FileLoss("Claude Code ignores every field of this " + d.Kind.Name)
	case d.SurvivesFaults() && d.Err == nil:
		return FileLoss("Claude Code ignores this " + d.Kind.Name + "'s hooks and `allowed-tools`")
	case d.Kind.Markdown:
		return FileLoss("Claude Code does not load this " + d.Kind.Name)
	}
	if contents := Contents(p.Root, false); contents != "" {
		return FileLoss("Claude Code ignores this whole file, including its " + contents)
	}
	return "Claude Code ignores this whole file"
}

// Contents counts a file's rules and hooks: "4 deny rules and 1 hook". Unless
// withAllow is set, allow rules are named only if there is no other rule.
func Contents(root *jsonc.Node, withAllow bool) string {
	var parts []string
	for _, list := range []string{"deny", "ask", "allow"} {
		if n := len(root.Get("permissions", list).Elements()); n > 0 && (list != "allow" || withAllow || len(parts) == 0) {
			parts = append(parts, display.Count(n, list+" rule"))
		}
	}
	hooks := 0
	for _, event := range root.Get("hooks").Members() {
		for _, group := range event.Elements() {
			hooks += max(len(group.Get("hooks").Elements()), 1)
		}
	}
	if hooks > 0 {
		parts = append(parts, display.Count(hooks, "hook"))
	}
	return display.Join(parts, "and")
}
