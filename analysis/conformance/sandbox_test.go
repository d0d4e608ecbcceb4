package conformance

import (
	"slices"
	"strings"
	"testing"

	"settings-ls/analysis/settings"
)

type sandboxCase struct {
	Case
	Observed struct{ Output []string }
}

func (c sandboxCase) blocked() []string { return strings.Fields(c.Observed.Output[0])[1:] }

// A deny rule replaces another only if the sandbox then blocks every file that it blocked before.
func TestReplacementsInSandbox(t *testing.T) {
	cases, replaced := Read[sandboxCase](t, "sandbox"), 0
	for _, wide := range cases {
		s := settings.Load(wide.Env())
		for _, c := range cases {
			broad, narrow := &s.Rules()[0].Rule, &settings.Load(c.Env()).Rules()[0].Rule
			if c.Name == wide.Name || broad.Tool != narrow.Tool || !s.Policy().Replaces(broad, narrow) {
				continue
			}
			replaced++
			for _, file := range c.blocked() {
				if !slices.Contains(wide.blocked(), file) {
					t.Errorf("%s replaces %s, but leaves %s open", wide.Name, c.Name, file)
				}
			}
		}
	}
	if replaced == 0 {
		t.Error("no rule replaces another")
	}
}
