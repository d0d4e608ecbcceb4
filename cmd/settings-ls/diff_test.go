package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

func permissions(lists string) string { return `{"permissions": {` + lists + `}}` }

func hookOn(event, command string) string {
	return `{"hooks": {"` + event + `": [{"hooks": [{"type": "command", "command": "` + command + `"}]}]}}`
}

type reportedChange struct{ Direction, Kind, Message, Call, Before, After string }

func (m *machine) changes(args ...string) []reportedChange {
	m.t.Helper()
	out, _ := m.run(exitOK, append([]string{"diff", "--format", "json"}, args...)...)
	var report struct{ Changes []reportedChange }
	m.must(json.Unmarshal([]byte(out), &report))
	return report.Changes
}

func TestDiffScenarios(t *testing.T) {
	tests := []struct {
		name, before, after string
		// want has "direction: part of the message" for each change.
		want []string
	}{
		{"reordered and respelt", permissions(`"allow": ["Bash(make:*)", "Read(//srv/**)"], "additionalDirectories": ["../a", "../b"]`),
			"{\"//\": \"note\",\r\n" + permissions(`"additionalDirectories": ["../b", "../a"], "allow": ["Read(//srv/**)", "Bash(make *)"]`)[1:], nil},
		{"dead rules removed", permissions(`"allow": ["Bash(make *)", "Bash(make a)", "Write(a)", "bash(x)", "Bash(rm a)"], "deny": ["Bash(rm *)"]`),
			permissions(`"allow": ["Bash(make *)"], "deny": ["Bash(rm *)"]`), nil},
		{"allow added under a new deny", `{}`, permissions(`"allow": ["Bash(git push origin)"], "deny": ["Bash(git push *)"]`), []string{"tighter: added deny rule"}},
		{"ignored mode", `{}`, permissions(`"defaultMode": "bypassPermissions"`), []string{"looser: older ones obey"}},
		{"newly allowed", permissions(`"allow": ["Bash(npm test)"]`), permissions(`"allow": ["Bash(npm *)"]`), []string{"looser: newly allowed"}},
		{"no longer denied, loosening first", permissions(`"deny": ["Read(.env)"]`), permissions(`"deny": ["Bash(rm *)"]`),
			[]string{"looser: no longer denied", "tighter: newly denied"}},
		{"no longer asked", permissions(`"allow": ["Bash(git *)"], "ask": ["Bash(git push *)"]`), permissions(`"allow": ["Bash(git *)"]`),
			[]string{"looser: no longer asked"}},
		{"exception added", permissions(`"deny": ["Read(.env*)"]`), permissions(`"deny": ["Read(.env*)", "Read(!.env.prod)"]`),
			[]string{"looser: .env.prod"}},
		{"stops loading", repaired, broken, []string{"looser: stops loading", "looser: lost deny rule"}},
		{"starts loading", broken, repaired, []string{"changed: starts loading", "tighter: now loads deny rule"}},
		{"absent before", "", repaired, []string{"tighter: newly denied"}},
		{"absent now", repaired, "", []string{"looser: no longer denied"}},
		{"mode", permissions(`"defaultMode": "plan"`), permissions(`"defaultMode": "acceptEdits"`), []string{"looser: plan becomes acceptEdits"}},
		{"directories", permissions(`"additionalDirectories": ["../a"]`), permissions(`"additionalDirectories": ["/"]`),
			[]string{"looser: gains /", "tighter: loses ../a"}},
		{"sandbox off", `{"sandbox": {"enabled": true, "filesystem": {"denyRead": ["~/.ssh"]}}}`, `{}`,
			[]string{"looser: sandbox.enabled", "looser: denyRead loses"}},
		{"sandbox on", `{}`, `{"sandbox": {"enabled": true}}`, []string{"looser: may now run unasked in the sandbox", "tighter: sandbox.enabled"}},
		{"new hook", `{}`, hookOn("Stop", "make a"), []string{"looser: new hook on Stop: make a"}},
		{"changed hook", hookOn("Stop", "make a"), hookOn("Stop", "make b"), []string{"looser: make a becomes make b"}},
		{"guard removed", hookOn("PreToolUse", "make a"), `{}`, []string{"looser: no longer runs"}},
		{"helper, plugin, env and model", `{}`, `{"apiKeyHelper": "key.sh", "enabledPlugins": {"a@b": true}, "env": {"A_TOKEN": "h4Jd9sL2xN7bV5cM"}, "model": "opus"}`,
			[]string{"looser: apiKeyHelper", "looser: enabledPlugins.a@b", "looser: env.A_TOKEN is set to [redacted]", "changed: model"}},
		{"unknown key", `{}`, `{"futureSwitch": true}`, []string{"changed: futureSwitch"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			m := newMachine(t, map[string]string{userFile: permissions(`"deny": ["Bash", "Read"]`)})
			put := func(text string) {
				if m.write(map[string]string{projectFile: text}); text == "" {
					m.must(os.Remove(m.path(projectFile)))
				}
			}
			put(test.before)
			m.commit()
			put(test.after)
			changes := m.changes()
			if len(changes) != len(test.want) {
				t.Fatalf("got %+v", changes)
			}
			status := exitOK
			for i, change := range changes {
				direction, part, _ := strings.Cut(test.want[i], ": ")
				if change.Direction != direction || !strings.Contains(change.Message, part) {
					t.Errorf("got %+v, want %s", change, test.want[i])
				}
				if direction == "looser" {
					status = exitFindings
				}
			}
			if out, _ := m.run(status, "diff", "--fail-on-looser"); strings.Contains(out, "no change in effect") != (test.want == nil) {
				t.Errorf("the text is %s", out)
			}
			for _, change := range changes {
				for text, decision := range map[string]string{test.before: change.Before, test.after: change.After} {
					if put(text); change.Call != "" {
						out, _ := m.run(exitOK, "can", "--isolated", "--mode", "default", "--format", "json", change.Call)
						wantContains(t, out, `"decision": "`+decision+`"`)
					}
				}
			}
		})
	}
}

func TestDiffCoversTheWholeCheckout(t *testing.T) {
	m := newMachine(t, map[string]string{
		projectFile: hookOn("Stop", `\"$CLAUDE_PROJECT_DIR\"/stop.sh`), "stop.sh": "true\n", ".gitignore": "settings.local.json\n",
		"shared/api.json": repaired, "policy/managed-settings.d/a.json": permissions(`"deny": ["WebSearch"]`),
	})
	m.link("../../shared/api.json", "api/"+projectFile)
	m.commit()
	m.write(map[string]string{localFile: permissions(`"allow": ["Bash"]`)})
	if changes := m.changes(); len(changes) > 0 {
		t.Fatalf("a personal file shows: %+v", changes)
	}
	m.write(map[string]string{"stop.sh": "false\n", "shared/api.json": "{}"})
	m.must(os.RemoveAll(m.path("policy")))
	m.commit()
	out, _ := m.run(exitOK, "diff", "-C", m.path("shared"), "HEAD~1")
	wantContains(t, out, "stop.sh` runs has changed", "HEAD~1:api/.claude/settings.json:3", "removed deny rule `WebSearch`")
}

func TestDiffKeepsRuleTextAsText(t *testing.T) {
	m := newMachine(t, nil)
	m.git("init", "-q")
	m.write(map[string]string{projectFile: hookOn("Stop", "a ` ``\\n# <img src=x> @team")})
	out, _ := m.run(exitOK, "diff", "--format", "markdown")
	wantContains(t, out, "**Looser**\n\n- new hook on `Stop`: ```", "a ` ``\\n# <img src=x> @team")
}

func TestDiffErrors(t *testing.T) {
	m := newMachine(t, nil)
	_, stderr := m.run(exitFailure, "diff")
	wantContains(t, stderr, "no git repository")
	m.commit()
	for _, revision := range []string{"nothing", "--output=x"} {
		_, stderr = m.run(exitFailure, "diff", "--", revision)
		wantContains(t, stderr, `unknown revision "`+revision+`"`)
	}
	_, stderr = m.run(exitFailure, "diff", "--fail-on-looser", "")
	wantContains(t, stderr, "empty revision")
}

func TestExpectationsRunWithEitherFile(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: repaired, configFile: `{"expect": {"deny": ["Read(.env)"], "ask": ["Bash(make)"]}}`, managedFile: permissions(`"defaultMode": "default"`)})
	wantEqual(t, m.findings(0))
	m.write(map[string]string{projectFile: broken, userFile: repaired})
	wantEqual(t, m.findings(1, configFile), configFile+":failed-expectation", projectFile+":invalid-json")
	wantEqual(t, m.findings(1, projectFile), projectFile+":invalid-json", configFile+":failed-expectation")
	m.write(map[string]string{projectFile: repaired, managedFile: permissions(`"deny": ["Bash(make *)"]`)})
	wantEqual(t, m.findings(1, configFile), configFile+":failed-expectation")
}

func TestDiffLeavesOutNestedCheckouts(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: permissions(`"allow": ["Bash(make *)"]`)})
	m.commit()
	m.git("worktree", "add", "-q", ".claude/worktrees/task")
	if changes := m.changes("--fail-on-looser"); len(changes) > 0 {
		t.Errorf("changes %v", changes)
	}
}

func TestDiffSeesAPolicyThatLeavesTheConfiguration(t *testing.T) {
	m := newMachine(t, map[string]string{configFile: `{"layers": {"org.json": "managed"}}`, "org.json": permissions(`"deny": ["Bash(rm *)"]`)})
	m.commit()
	m.write(map[string]string{configFile: `{}`, "org.json": `{}`})
	out, _ := m.run(exitFindings, "diff", "--fail-on-looser")
	wantContains(t, out, "no longer denied")
}
