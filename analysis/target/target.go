// Package target names the Claude Code that answers are about: a system and a release.
package target

import (
	"errors"
	"slices"

	"settings-ls/schema"
)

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

// At returns a release on a system, or the nearest one that is modelled. "" is the newest.
// Targets that are made from the same arguments are equal.
func At(os OS, version string) Target {
	version = nearest(version)
	return Target{OS: os, Version: version, Catalog: schema.Settings.At(version)}
}

// Has reports whether the release has a behaviour.
func (t Target) Has(behaviour schema.Behaviour) bool { return behaviour.In(t.Version) }

func nearest(version string) string {
	switch {
	case !schema.Predates(version, schema.ClaudeCodeVersion):
		return schema.ClaudeCodeVersion
	case schema.Predates(version, schema.OldestVersion):
		return schema.OldestVersion
	}
	return version
}

// Releases returns the oldest release in use and each later one that changes something, oldest
// first. Each stands for those up to the next; the last is the newest that is modelled.
func Releases(oldest string) []string {
	releases := []string{nearest(oldest)}
	if releases[0] == schema.ClaudeCodeVersion {
		return releases
	}
	for _, release := range schema.ChangingReleases() {
		if schema.Predates(releases[0], release) {
			releases = append(releases, release)
		}
	}
	return slices.Compact(append(releases, schema.ClaudeCodeVersion))
}

// CheckVersion returns an error unless version names a release.
func CheckVersion(version string) error {
	if !schema.IsRelease(version) {
		return errors.New("write a release as three numbers, such as " + schema.ClaudeCodeVersion)
	}
	return nil
}

// Caveat says that a release is outside those that are modelled, or returns "".
func Caveat(version string) string {
	known, age := nearest(version), "newer"
	if version == "" || known == version {
		return ""
	}
	if known == schema.OldestVersion {
		age = "older"
	}
	return "Claude Code " + version + " is " + age + " than the releases that settings-ls knows, so the answers are for " + known
}

// An OS is a value of runtime.GOOS.
type OS string

// The systems that Claude Code runs on.
const (
	Linux   OS = "linux"
	MacOS   OS = "darwin"
	Windows OS = "windows"
)
