package hook_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"settings-ls/analysis/conformance"
	"settings-ls/analysis/hook"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

// A recording has handlers that each log their own tag, and the log that Claude Code produced.
type recording struct {
	conformance.Case
	Project, User struct {
		Hooks map[string][]struct {
			Matcher any
			Hooks   []struct{ Command, If string }
		}
	}
	Calls    []conformance.Call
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

func (r recording) policy() *permission.Policy { return settings.Load(r.Env()).Policy() }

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
		values = append(values, call.Tool)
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
				m, got, want := hook.ParseMatcher(text, event), false, r.fired(group.Hooks[0].Command)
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
				sound := func(b hook.Branch) bool { flaw, _ := m.Flaw(b); return flaw == hook.NoFlaw }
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
					c, fired := hook.ParseCondition(handler.If), r.fired(handler.Command)
					everFired[handler.If] = everFired[handler.If] || fired
					called := slices.Contains(r.values(event), c.Tool) || name == "PreSkillShellCommand"
					if fired && (!event.AboutTool() || c.Flaw != hook.NoFlaw || !called) {
						m.Addf("%s if %q fired, but is %+v", name, handler.If, c)
					}
					holds := func(call conformance.Call) bool {
						holds, _ := hook.Holds(handler.If, r.policy(), permission.Call(call))
						return holds
					}
					if name == hook.PreToolUse && group.Matcher == nil && slices.ContainsFunc(r.Calls, holds) != fired {
						m.Addf("if %q fired = %v, unlike Holds", handler.If, fired)
					}
				}
			}
		}
	})
	// These would hold for a call that no case makes.
	untried := []string{"Bash(git push *)", "Bash(make *)", "Bash(git)", "Bash(timeout:5000)", "Edit(src/**)", "Read(~/b.txt)", "Read(.txt)"}
	for text, fired := range everFired {
		if c := hook.ParseCondition(text); !fired && c.Flaw == hook.NoFlaw && !slices.Contains(untried, text) {
			t.Errorf("if %q never fired, but has no flaw", text)
		}
	}
}

// In these cases, each handler logs the number of the call and its own.
func TestRecordedFilters(t *testing.T) {
	undecided := map[string]bool{}
	for _, r := range recordings(t, "hook/filter/") {
		policy, log := r.policy(), "\n"+r.Observed.ReadBack["/tmp/log"]
		for n, call := range r.Calls {
			for i, handler := range append(r.Project.Hooks[hook.PreToolUse], r.User.Hooks[hook.PreToolUse]...)[0].Hooks[1:] {
				holds, decided := hook.Holds(handler.If, policy, policy.AsHooksSee(permission.Call(call)))
				if !decided {
					undecided[call.String()] = true
				} else if holds != strings.Contains(log, fmt.Sprintf("\ntoolu_%d %d\n", n+1, i)) {
					t.Errorf("%s: if %q holds = %v for %s", r.Name, handler.If, holds, call)
				}
			}
		}
	}
	if len(undecided) > 18 { // subshells, loops, braces and quoted expansions
		t.Errorf("undecided for %d calls: %v", len(undecided), undecided)
	}
}
