package conformance

import (
	"slices"
	"testing"

	"settings-ls/schema"
)

// A release that was guessed, and not bisected, has no recording.
func TestEveryBehaviourIsDatedByARecording(t *testing.T) {
	cases := Read[Case](t, "*-releases")
	for behaviour := range schema.Behaviours {
		if !slices.ContainsFunc(cases, func(c Case) bool { return c.Version == behaviour.Since() }) {
			t.Errorf("no case was recorded with %s, before which %s", behaviour.Since(), behaviour.Before())
		}
	}
}
