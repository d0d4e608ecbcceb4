package audit

import (
	"settings-ls/analysis/permission"
	"settings-ls/analysis/project"
	"settings-ls/analysis/settings"
)

// A Start is something that runs, or is contacted, before the first prompt.
type Start struct {
	// Kind is a hook's event, a setting's key, or settings.ServersKey.
	Kind string
	// Name is a server's.
	Name string
	// Value is a hook's handler, a server's definition, or a command.
	Value *settings.Value
	// NeedsApproval is set for a server that starts only once the user has agreed.
	NeedsApproval bool
}

// openingEvents gives the events of a new session, and what their matchers see.
var openingEvents = [][2]string{{"SessionStart", "startup"}, {"InstructionsLoaded", "session_start"}}

// laterCommands wait for something that the user or Claude does.
var laterCommands = map[string]bool{"fileSuggestion": true, "subagentStatusLine": true}

// OnOpening lists what starting a session in a trusted folder sets off.
func OnOpening(session project.Session) (starts []Start) {
	s, inTerminal := session.Snapshot, session.Policy.Surface == permission.Terminal
	for _, event := range openingEvents {
		for _, h := range session.HooksOn(event[0], event[1]) {
			starts = append(starts, Start{Kind: h.Event, Value: h.Handler})
		}
	}
	for _, command := range s.Holding(settings.CommandHoldings...) {
		key := command.Node.Path()[0]
		if key != "hooks" && !laterCommands[key] && (key != "statusLine" || inTerminal) && command.Str() != "" {
			starts = append(starts, Start{Kind: key, Value: command})
		}
	}
	for _, server := range s.DefinedServers() {
		if s.ServerBlock(server) != nil {
			continue
		}
		waits := inTerminal && s.NeedsApproval(server) // only a terminal asks
		starts = append(starts, Start{settings.ServersKey, server.Name, server.Definition, waits})
		if helper := server.Definition.Get("headersHelper"); helper != nil && !waits {
			starts = append(starts, Start{Kind: helper.Name, Name: server.Name, Value: helper})
		}
	}
	return starts
}
