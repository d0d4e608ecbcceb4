package report

import (
	"fmt"

	"settings-ls/analysis/display"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
)

// Notes are the sentences that qualify an answer.
type Notes []string

func (n *Notes) addIf(when bool, format string, args ...any) {
	if when {
		*n = append(*n, fmt.Sprintf(format, args...))
	}
}

// pathIn names a file from the start folder or from home.
func pathIn(env settings.Env, file string) string { return display.ShortPath(env.Dir, env.Home, file) }

func placeIn(env settings.Env, file string, line int) string {
	return fmt.Sprintf("%s:%d", pathIn(env, file), line)
}

func maskedUnless(showSecrets bool, text string) string {
	if showSecrets {
		return text
	}
	return secret.Mask(text)
}

func inBackticks(text string) string { return "`" + text + "`" }

// UnreadFileNote says so if starting in a subfolder leaves a project file above it off, and is "" otherwise.
func UnreadFileNote(env settings.Env) string {
	path := env.UnreadProjectFile()
	if path == "" {
		return ""
	}
	return "Started in this subfolder, Claude Code does not read " + display.Printable(pathIn(env, path)) + ": its rules and hooks are off."
}
