package project

import (
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
)

// A Session is Claude Code as started under a snapshot. It decides calls.
type Session struct {
	Snapshot *settings.Snapshot
	// Policy holds the rules in force and the mode that the session is really in.
	Policy *permission.Policy
	// WantedMode is that of --permission-mode, or "". BlockedBy is the setting that rules it out, if any.
	WantedMode string
	BlockedBy  *settings.Value
}

// StartSession stands for claude --permission-mode; "" leaves the mode to the files.
func StartSession(s *settings.Snapshot, mode string) Session {
	policy, blockedBy := s.PolicyInMode(mode)
	return Session{s, policy, mode, blockedBy}
}

// Decide says what the session does with a call, and why.
func (s Session) Decide(call permission.Call) permission.Result { return s.Policy.Decide(call) }

// NeedsTrust reports whether a result holds only once the user trusts the folder.
func (s Session) NeedsTrust(result permission.Result) bool {
	return result.Decision == permission.Allowed && result.Rule != nil && s.Snapshot.Document(result.Rule.Span.File.Path).Layer == settings.Project
}

// ModeIsUnset reports whether neither the command line nor a file names a mode.
func (s Session) ModeIsUnset() bool {
	return s.WantedMode == "" && s.Snapshot.Lookup("permissions", "defaultMode") == nil
}
