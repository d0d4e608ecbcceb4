package settings

import (
	"cmp"
	"slices"
	"strings"

	"settings-ls/analysis/permission"
	"settings-ls/schema"
)

// resolveMode finds the permission mode at start. It needs the model.
func (s *Snapshot) resolveMode() {
	s.Mode = permission.ModeDefault
	var user *Value
	for _, d := range s.loaded {
		switch mode := d.Lookup("permissions", "defaultMode"); {
		case d.Layer == User && mode != nil:
			user = mode
		case s.isUntrustedMode(mode):
			s.overrule(mode, ModeUntrusted, nil)
		}
	}
	mode := s.Lookup("permissions", "defaultMode")
	if s.isUntrustedMode(mode) {
		// The user's mode applies, never the project's below it. But one that asks
		// for auto does not get the laxer bypassPermissions (mode/auto-over-user-bypass).
		if user == nil || !s.Has(schema.UntrustedModeYields) || mode.Text == permission.ModeAuto && user.Text == permission.ModeBypass {
			return
		}
		mode = user
		delete(s.ignored, user.Node)
	}
	if mode == nil {
		return
	}
	if block := s.modeBlock(mode.Text); block != nil { // no lower layer steps in (mode/bypass-disabled-no-fall-through)
		s.overrule(mode, ModeBlocked, block)
		return
	}
	s.Mode, s.ModeFrom = mode.Text, mode
}

// TerminalMode returns the mode that a terminal starts in: auto, where the files choose none
// and it is available. An ignored bypassPermissions still keeps it away (terminal/project-bypass).
func (s *Snapshot) TerminalMode() string {
	mode := s.Lookup("permissions", "defaultMode")
	if s.ModeFrom != nil || !s.Has(schema.StartsInAutoMode) || s.isUntrustedMode(mode) && mode.Text == permission.ModeBypass || s.modeBlock(permission.ModeAuto) != nil {
		return s.Mode
	}
	return permission.ModeAuto
}

// StartMode returns the mode of a session started with --permission-mode, where "" is no flag.
// The flag beats every file's defaultMode, but not a value that rules the mode out, which is returned too.
func (s *Snapshot) StartMode(flag string, surface permission.Surface) (mode string, blockedBy *Value) {
	if blockedBy = s.modeBlock(cmp.Or(flag, permission.ModeDefault)); flag != "" && blockedBy == nil {
		return flag, nil
	}
	if surface == permission.Terminal || s.Has(schema.AutoModeWithoutTerminal) && !s.Has(schema.AutoModeOnlyInTerminal) {
		return s.TerminalMode(), blockedBy
	}
	return s.Mode, blockedBy
}

// SwitchedOn reports whether Claude Code reads a variable's value as on.
func SwitchedOn(value string) bool {
	return slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(strings.TrimSpace(value)))
}

func (s *Snapshot) isUntrustedMode(mode *Value) bool {
	return mode != nil && mode.Document.Layer.InRepository() &&
		(mode.Text == permission.ModeAuto || mode.Text == permission.ModeBypass && s.Has(schema.ProjectCannotBypass))
}

// outlastsFallback reports whether one managed file's mode is stricter than the default that
// stands in for a later file's (managed/bad-mode-in-dropin-over-plan).
func outlastsFallback(earlier, later *Value) bool {
	isFallback := later.Text != later.Node.Text && later.Node.Text != "manual"
	return isFallback && (earlier.Text == permission.ModePlan || earlier.Text == permission.ModeDontAsk)
}

// modeBlock returns the value that rules a mode out, or nil.
func (s *Snapshot) modeBlock(mode string) *Value {
	scrub := s.Variable("CLAUDE_CODE_SUBPROCESS_ENV_SCRUB")
	if mode != permission.ModeDefault && SwitchedOn(scrub.Str()) {
		return scrub // mode/env-scrub
	}
	switch mode {
	case permission.ModeBypass:
		return s.Lookup("permissions", "disableBypassPermissionsMode")
	case permission.ModeAuto:
		if model := s.Effort.Model; model != nil && model.LacksAutoMode {
			return s.Effort.ModelFrom
		}
		return cmp.Or(s.Lookup("permissions", "disableAutoMode"), s.Lookup("disableAutoMode"))
	}
	return nil
}
