package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"settings-ls/analysis/jsonc"
)

func TestCanInsideASkillOrAgent(t *testing.T) {
	m := newMachine(t, plus(skillWith("allowed-tools: Bash(make *)"),
		agentFile, agentText("a", "tools: Write\npermissionMode: acceptEdits"), ".claude/agents/b.md", "---\nname: b\n---\n"))
	out, _ := m.run(exitOK, "can", "--skill", "/s", "make a")
	wantContains(t, out, "auto mode sets aside Bash(make *)", "in default mode: allow", "SKILL.md:2")
	out, _ = m.run(exitOK, "can", "--agent", "a", "--mode", "default", "Write(a)", "ls && make")
	wantContains(t, out, "allow   Write(a)", "the agent does not have the tool Bash", "a.md:5 sets the mode")
	out, _ = m.run(exitOK, "can", "--agent", "a", "Write(a)")
	wantContains(t, out, "does not apply here")

	for args, want := range map[string]string{
		"--skill x": `no skill is named "x"; the skills here are: s`, "--agent b": "b.md does not load: it has no description",
		"--agent s": "Explore, Plan, a, general-purpose", "--agent a --skill s": "none of the others",
	} {
		_, stderr := m.run(exitFailure, append([]string{"can", "ls"}, strings.Fields(args)...)...)
		wantContains(t, stderr, want)
	}
}

func TestEffectiveListsNeighbours(t *testing.T) {
	const token = "h4Jd9sL2xN7bV5cM"
	m := newMachine(t, plus(skillWith("allowed-tools: Bash(make *), Read\n"+guardHook, "!`deploy --token "+token+"`"),
		agentFile, agentText("a", "tools: Read\npermissionMode: bypassPermissions"), ".claude/agents/b.md", "---\nname: b\n---\n", ".claude/commands/c.md", "Do it.",
		".mcp.json", `{"mcpServers": {"a": {"command": "a", "args": ["--token", "`+token+`"], "env": {"A_TOKEN": "`+token+`"}}, "b": {"command": "b"}, "c": {"command": "c"}}}`,
		projectFile, `{"enabledMcpjsonServers": ["a"], "enabledPlugins": {"p@m": true}}`, managedFile, `{"deniedMcpServers": [{"serverName": "c"}]}`,
		"../p/hooks/hooks.json", hookOn("Stop", "notify")))
	m.write(fileSet{"../home/.claude/plugins/installed_plugins.json": `{"plugins": {"p@m": [{"installPath": ` + jsonc.Quote(m.path("../p")) + `}]}}`})
	listed := func(args ...string) (lines []string) {
		out, _ := m.run(exitOK, append([]string{"effective", "--format", "json"}, args...)...)
		var answer struct {
			Neighbours []struct {
				Name, State string
				Values      []struct {
					Key  string
					Line int
				}
			}
			Servers []struct{ Name, State string }
		}
		m.must(json.Unmarshal([]byte(out), &answer))
		for _, n := range answer.Neighbours {
			lines = append(lines, fmt.Sprint(n.Name, " ", n.State, " ", n.Values))
		}
		for _, server := range answer.Servers {
			lines = append(lines, server.Name+" "+server.State)
		}
		if strings.Contains(out, token) {
			t.Errorf("a credential shows in %s", out)
		}
		return lines
	}
	for key, want := range map[string][]string{
		"permissions.allow": {"s loaded [{allowed-tools 2} {allowed-tools 2}]"},
		"hooks":             {"s loaded [{hooks.PreToolUse 6}]", "p loaded [{hooks.Stop 1}]"},
		"embedded":          {"s loaded [{embedded 8}]"},
		"mcpServers":        {"a enabled", "b needs approval", "c blocked"},
		"disallowedTools":   nil,
	} {
		if got := listed(key); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", key, got, want)
		}
	}
	if all := listed(); !slices.Contains(all, "b absent []") {
		t.Errorf("got %q", all)
	}
	out, _ := m.run(exitOK, "effective")
	wantContains(t, out, "allowed-tools: Bash(make *), Read", "deploy --token [redacted]", "an agent cannot choose bypassPermissions mode",
		"NOT LOADED: it has no description", "hooks.Stop: * -> notify", "hooks: 1 command", `a -> a ["--token","[redacted]"]`, "BLOCKED by")

	m.write(fileSet{managedFile: `{"allowManagedPermissionRulesOnly": true}`})
	out, _ = m.run(exitOK, "effective")
	wantContains(t, out, "allowed-tools is ignored: switched off by allowManagedPermissionRulesOnly")
}

func TestEffectiveShowsThatEmptyToolsLeaveNone(t *testing.T) {
	for _, fields := range []string{"tools:", "tools: []", "tools: ''"} {
		out, _ := newMachine(t, agentWith(fields)).run(exitOK, "effective")
		wantContains(t, out, "tools: []")
	}
}

func TestCanNamesTheHookOfAPluginAmongSkills(t *testing.T) {
	m := newMachine(t, fileSet{".claude/skills/k/.claude-plugin/plugin.json": `{"name": "kit"}`, ".claude/skills/k/hooks/hooks.json": hookOn("PreToolUse", "guard")})
	out, _ := m.run(exitOK, "can", "ls")
	wantContains(t, out, "PreToolUse hook at .claude/skills/k/hooks/hooks.json")
	m.write(fileSet{projectFile: `{"enabledPlugins": {"kit@skills-dir": false}}`})
	if out, _ = m.run(exitOK, "can", "ls"); strings.Contains(out, "PreToolUse") {
		t.Errorf("switched off: %s", out)
	}
}

func TestAPasswordInBrokenYAMLIsMasked(t *testing.T) {
	m := newMachine(t, fileSet{agentFile: agentText("a", "args:\n  - --password\n  - \"hunter2xyz")})
	if out, _ := m.run(exitFindings, "check"); strings.Contains(out, "hunter2") || !strings.Contains(out, "[redacted]") {
		t.Errorf("got %s", out)
	}
}
