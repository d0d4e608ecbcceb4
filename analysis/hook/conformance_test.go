package hook

import (
	"slices"
	"strings"
	"testing"

	"settings-ls/analysis/conformance"
	"settings-ls/schema"
)

// A recording has handlers that each log their own tag, and the log that Claude Code produced.
type recording struct {
	conformance.Case
	Project struct {
		Hooks map[string][]struct {
			Matcher any
			Hooks   []struct{ Command, If string }
		}
	}
	Calls    []any
	Observed struct{ ReadBack map[string]string }
}

func recordings(t *testing.T, prefix string) (found []recording) {
	t.Helper()
	for _, r := range conformance.Read[recording](t, "hooks") {
		if strings.HasPrefix(r.Name, prefix) {
			found = append(found, r)
		}
	}
	if len(found) == 0 {
		t.Fatalf("no case starts with %s", prefix)
	}
	return found
}

func (r recording) fired(command string) bool {
	tag := strings.Trim(strings.TrimSuffix(strings.TrimPrefix(command, "echo "), " >> /tmp/log"), "'")
	return slices.Contains(strings.Split(r.Observed.ReadBack["/tmp/log"], "\n"), tag)
}

// values returns what the event's matchers were compared with.
func (r recording) values(event *schema.Event) (values []string) {
	if !event.AboutTool() {
		return []string{map[string]string{"SessionStart": "startup", "SubagentStart": "Explore", "SubagentStop": "Explore"}[event.Name]}
	}
	for _, call := range r.Calls {
		if call, ok := call.(map[string]any); ok {
			values = append(values, call["tool"].(string))
		} else {
			values = append(values, "Bash")
		}
	}
	return values
}

func TestRecordedMatchers(t *testing.T) {
	needJavaScript := []string{"^(?!Bash)", "(?<=B)ash", `(B)\1?ash`, "(?=B)*Bash", `Bash\c`}
	for _, r := range recordings(t, "hook/matcher/") {
		for name, groups := range r.Project.Hooks {
			event := schema.LookupEvent(name)
			for _, group := range groups {
				text, ok := group.Matcher.(string)
				if !ok {
					continue
				}
				m, got, want := ParseMatcher(text, event), false, r.fired(group.Hooks[0].Command)
				for _, value := range r.values(event) {
					fires, decided := m.Matches(value)
					if decided == slices.Contains(needJavaScript, text) {
						t.Errorf("%s: %q: decided = %v", r.Name, text, decided)
					}
					got = got || fires || !decided && want
				}
				if got != want {
					t.Errorf("%s: %s matcher %q fires = %v, want %v", r.Name, name, text, got, want)
				}
				sound := func(b Branch) bool { flaw, _ := m.Flaw(b); return flaw == NoFlaw }
				if want && !m.All && !slices.ContainsFunc(m.Branches, sound) {
					t.Errorf("%s: %q fired, but every branch has a flaw", r.Name, text)
				}
			}
		}
	}
}

func TestRecordedConditions(t *testing.T) {
	everFired := map[string]bool{}
	conformance.Run(t, "conditions", recordings(t, "hook/if/"), func(_ *testing.T, r recording, m *conformance.Mismatches) {
		for name, groups := range r.Project.Hooks {
			event := schema.LookupEvent(name)
			for _, group := range groups {
				for _, handler := range group.Hooks {
					if handler.If == "" {
						continue
					}
					c, fired := ParseCondition(handler.If), r.fired(handler.Command)
					everFired[handler.If] = everFired[handler.If] || fired
					called := slices.Contains(r.values(event), c.Tool) || name == "PreSkillShellCommand"
					if fired && (!event.AboutTool() || c.Flaw != NoFlaw || !called) {
						m.Addf("%s if %q fired, but is %+v", name, handler.If, c)
					}
				}
			}
		}
	})
	// These would hold for a call that no case makes.
	untried := []string{"Bash(git push *)", "Bash(make *)", "Bash(git)", "Bash(timeout:5000)", "Edit(src/**)", "Read(~/b.txt)", "Read(.txt)"}
	for text, fired := range everFired {
		if c := ParseCondition(text); !fired && c.Flaw == NoFlaw && !slices.Contains(untried, text) {
			t.Errorf("if %q never fired, but has no flaw", text)
		}
	}
}
