package report

import (
	"settings-ls/analysis/display"
	"settings-ls/analysis/settings"
)

// UnreadFileNote says so if starting in a subfolder leaves a project file above it off, and is "" otherwise.
func UnreadFileNote(env settings.Env) string {
	path := env.UnreadProjectFile()
	if path == "" {
		return ""
	}
	return "Started in this subfolder, Claude Code does not read " + display.Printable(display.ShortPath(env.Dir, env.Home, path)) + ": its rules and hooks are off."
}
