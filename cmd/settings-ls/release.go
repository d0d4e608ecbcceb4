package main

import "settings-ls/analysis/target"

// A release is the value of --claude-version, or "" for the newest.
type release string

func (r *release) String() string { return string(*r) }
func (r *release) Type() string   { return "X.Y.Z" }

func (r *release) Set(version string) error {
	*r = release(version)
	return target.CheckVersion(version)
}

// warnOfRelease says so if the answers will be for another release than the one asked for.
func (a *app) warnOfRelease() {
	if caveat := target.Caveat(string(a.release)); caveat != "" {
		a.notef("settings-ls: %s", caveat)
	}
}
