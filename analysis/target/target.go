// Package target names the Claude Code that answers are about: a system and a release.
package target

import "settings-ls/schema"

// A Target is one release of Claude Code on one system. It travels with the
// environment, so that nothing below the command line asks what the host is.
type Target struct {
	OS      OS
	Version string
	// Catalog holds the settings keys that the release reads.
	Catalog *schema.Catalog
}

// On returns the newest release that is modelled, on a system.
func On(os OS) Target { return Target{os, schema.ClaudeCodeVersion, schema.Settings} }

// An OS is a value of runtime.GOOS. Its methods handle paths as that system does, on any host.
type OS string

// The systems that Claude Code runs on.
const (
	Linux   OS = "linux"
	MacOS   OS = "darwin"
	Windows OS = "windows"
)
