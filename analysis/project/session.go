package project

import (
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
)

// A Session is Claude Code as started under a snapshot. It decides calls.
type Session struct {
	Snapshot *settings.Snapshot
	// Policy holds the rules in force, the surface, and the mode that the session is really in.
	Policy *permission.Policy
	// WantedMode is that of --permission-mode, or "". BlockedBy is the setting that rules it out, if any.
	WantedMode string
	BlockedBy  *settings.Value
	// Skill is the one whose turn it is, and Agent the file of the subagent that makes the calls. Either may be nil.
	Skill, Agent *settings.Document
	// InSubagent is set for a built-in one too.
	InSubagent bool
	// AgentName is set for an agent without a file too, and for one that runs the whole session.
	AgentName string

	// hookFiles are the neighbours whose hooks are in force.
	hookFiles []*settings.Document
}

// StartSession stands for claude --permission-mode; "" leaves the mode to the files and the surface.
func StartSession(s *settings.Snapshot, surface permission.Surface, wanted string) Session {
	mode, blockedBy := s.StartMode(wanted, surface)
	policy := s.Policy().InMode(mode)
	policy.Surface = surface
	return Session{Snapshot: s, Policy: policy, WantedMode: wanted, BlockedBy: blockedBy}.withPlugins().asMainAgent()
}

// StartingSessions returns a session for each mode that the files let one start in: their own first, then a terminal's.
func StartingSessions(s *settings.Snapshot) []Session {
	sessions := []Session{Session{Snapshot: s, Policy: s.Policy().InMode(s.Policy().Mode)}.asMainAgent()}
	if s.TerminalMode() != s.Mode {
		sessions = append(sessions, StartSession(s, permission.Terminal, ""))
	}
	return sessions
}

// Decide says what the session does with a call, and why.
func (s Session) Decide(call permission.Call) permission.Result { return s.Policy.Decide(call) }
