package conformance

import (
	"encoding/json"
	"slices"
	"testing"

	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
)

type neighboursCase struct {
	Case
	Skill    string
	Calls    []json.RawMessage
	Observed struct{ Skills, Agents, Servers, Decisions []string }
}

func TestNeighbours(t *testing.T) {
	Run(t, "neighbours", Read[neighboursCase](t, "neighbours"), func(t *testing.T, c neighboursCase, m *Mismatches) {
		s := settings.Load(c.Env())
		got := map[string][]string{}
		for _, d := range s.Loaded(settings.SkillKind, settings.CommandKind) {
			got["skill"] = append(got["skill"], d.Name)
		}
		for _, d := range s.Loaded(settings.AgentKind) {
			got["agent"] = append(got["agent"], d.Name)
		}
		for _, server := range s.DefinedServers() {
			if s.ServerBlock(server) == nil {
				got["server"] = append(got["server"], server.Name)
			}
		}
		for sort, want := range map[string][]string{"skill": c.Observed.Skills, "agent": c.Observed.Agents, "server": c.Observed.Servers} {
			for _, name := range slices.Concat(want, got[sort]) {
				if loads := slices.Contains(want, name); loads != slices.Contains(got[sort], name) {
					m.Addf("%s %s: Claude Code loads it: %v", sort, name, loads)
				}
			}
		}
		for i, want := range c.Observed.Decisions {
			var command string
			var write struct {
				Input struct {
					Path string `json:"file_path"`
				}
			}
			var call permission.Call
			if json.Unmarshal(c.Calls[i], &command) == nil {
				call = permission.NewCall("Bash", command)
			} else if json.Unmarshal(c.Calls[i], &write) == nil {
				call = permission.NewCall("Write", write.Input.Path)
			}
			if decision := s.Using(s.Skill(c.Skill)).Policy().Decide(call).Decision; string(decision) != want {
				t.Errorf("%s: got %s, want %s", c.Calls[i], decision, want)
			}
		}
	})
}
