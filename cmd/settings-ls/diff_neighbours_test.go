package main

import (
	"os"
	"strings"
	"testing"
)

const (
	skillFile = ".claude/skills/s/SKILL.md"
	agentFile = ".claude/agents/a.md"
	guardHook = "hooks:\n  PreToolUse:\n    - hooks:\n        - {type: command, command: '${CLAUDE_PLUGIN_ROOT}/guard.sh'}"
)

type fileSet = map[string]string

func skillWith(fields string, text ...string) fileSet {
	return fileSet{skillFile: "---\n" + fields + "\n---\n" + strings.Join(text, "\n")}
}

func agentText(name, fields string) string {
	return "---\nname: " + name + "\ndescription: d\n" + fields + "\n---\nDo it.\n"
}

func agentWith(fields string) fileSet { return fileSet{agentFile: agentText("a", fields)} }

func serverWith(fields string) fileSet {
	return fileSet{".mcp.json": `{"mcpServers": {"docs": {` + fields + `}}}`}
}

func plus(files fileSet, more ...string) fileSet {
	for i := 0; i < len(more); i += 2 {
		files[more[i]] = more[i+1]
	}
	return files
}

func TestDiffOfNeighbours(t *testing.T) {
	const manifest, marketplace = "p/.claude-plugin/plugin.json", ".claude-plugin/marketplace.json"
	plugin := func(more ...string) fileSet { return plus(fileSet{manifest: `{"name": "p"}`}, more...) }
	listed := func(fields string) fileSet {
		return fileSet{marketplace: `{"plugins": [{"name": "p", ` + fields + `}]}`}
	}
	tests := []struct {
		name string
		// after holds the files that change; "" deletes one.
		before, after fileSet
		// want has "direction: part of the message" for each change.
		want []string
	}{
		{"new grant", nil, skillWith("allowed-tools: Bash(make *)"), []string{"looser: skill s: Bash(make"}},
		{"new skill", nil, skillWith("description: d\ncontext: fork\nagent: Explore\nmodel: opus\ndisable-model-invocation: false"), []string{"changed: grants nothing"}},
		{"prose", skillWith("description: d\nallowed-tools: Read, Bash(make:*)", "a"), skillWith("description: e\nother: 1\nallowed-tools: [Bash(make *), Read]", "b"), nil},
		{"narrower grant", skillWith("allowed-tools: Bash"), skillWith("allowed-tools: Bash(make *)"), []string{"tighter: removed allow rule"}},
		{"skill deleted", skillWith("allowed-tools: Bash\ndisable-model-invocation: true"), fileSet{skillFile: ""}, []string{"tighter: removed allow rule"}},
		{"renamed past a deny rule", plus(skillWith("name: ship"), projectFile, permissions(`"deny": ["Skill(ship)"]`)), skillWith("name: other"), []string{"looser: no longer has the name ship"}},
		{"server beside a broken manifest", fileSet{manifest: "{}"}, fileSet{"p/.mcp.json": `{"mcpServers": {"a": {"command": "a"}}}`}, []string{"looser: new MCP server a"}},
		{"plugin among the skills", fileSet{".claude/skills/k/.claude-plugin/plugin.json": `{"name": "k"}`}, fileSet{".claude/skills/k/hooks/hooks.json": hookOn("Stop", "make")}, []string{"looser: new hook"}},
		{"lost restriction", skillWith("disallowed-tools: Bash(rm *)"), skillWith("description: d"), []string{"looser: no longer denied"}},
		{"Claude may start it", skillWith("disable-model-invocation: true"), skillWith("description: d"), []string{"looser: disable-model-invocation"}},
		{"a lock is no excuse", fileSet{projectFile: `{"disableAllHooks": true}`}, skillWith(guardHook), []string{"looser: new hook"}},
		{"broken skill", skillWith(guardHook), skillWith("a: [\n" + guardHook + "\n  b"), []string{"looser: no longer runs", "looser: stops loading", "looser: cannot be read as YAML"}},
		{"YAML that only Claude Code reads", nil, skillWith("description: , a\nallowed-tools: Bash"), []string{"looser: cannot be read as YAML"}},
		{"broken prose", skillWith("a: b\nc"), skillWith("a: b\nd"), nil},
		{"skill's script", plus(skillWith(guardHook), ".claude/skills/s/guard.sh", "exit 2"), fileSet{".claude/skills/s/guard.sh": "exit 0"}, []string{"looser: guard.sh differs"}},
		{"command becomes a skill", fileSet{".claude/commands/s.md": "---\nallowed-tools: Bash\n---\n"}, plus(skillWith("allowed-tools: Bash"), ".claude/commands/s.md", ""), nil},
		{"skill hides a command", fileSet{".claude/commands/s.md": "---\ndisallowed-tools: Bash\n---\n"}, skillWith("description: d"), []string{"looser: no longer denied"}},
		{"loads only on some systems", nil, fileSet{".claude/skills/s/skill.md": "---\nallowed-tools: Bash\n---\n"}, []string{"looser: newly allowed"}},
		{"folder named like a project's", nil, fileSet{".claude/commands/.claude/c.md": "---\nallowed-tools: Bash\n---\n"}, []string{"looser: command .claude:c"}},
		{"nested project", fileSet{projectFile: "{}"}, fileSet{"a/.claude/commands/x/y.md": "---\nallowed-tools: Write\n---\n"}, []string{"looser: command x:y"}},

		{"embedded", skillWith("allowed-tools: Bash(make *)\ndisallowed-tools: Bash(rm *)", "!`make a`"),
			skillWith("allowed-tools: Bash(make *)\ndisallowed-tools: Bash(rm *)", "!`make a` <!-- !`make b` -->", "```!\nnpm i\n```", "k=!`make c` !`git status` !`rm a`"),
			[]string{"looser: make b in its text, which runs unasked", "looser: npm i", "changed: only reads", "changed: keep from running"}},
		{"embedded past a guard", plus(skillWith("name: s"), projectFile, hookOn("PreToolUse", "guard")), skillWith("name: s", "!`cat .env`"), []string{"looser: no PreToolUse hook sees"}},
		{"embedded script", plus(skillWith("name: s", "!`sh ${CLAUDE_SKILL_DIR}/a.sh` !`cat b.txt`"), ".claude/skills/s/a.sh", "a", "b.txt", "a"),
			fileSet{".claude/skills/s/a.sh": "b", "b.txt": "b"}, []string{"looser: a.sh differs"}},
		{"preloaded", skillWith("name: s", "!`make`"), agentWith("skills: s, other"), []string{"looser: commands in the skill s"}},

		{"new agent", nil, agentWith("tools: Bash\npermissionMode: plan\nisolation: worktree"), []string{"tighter: unset becomes plan"}},
		{"agent's prose", agentWith("tools: Read, Task\nmodel: haiku"), agentWith("tools: [Agent, Read(a), Raed]\nmodel: opus\ncolor: red"), nil},
		{"more tools", agentWith("tools: Read, Grep"), agentWith("tools: Read, Bash(make *), mcp__db"), []string{"looser: gains the tools Bash, mcp__db__*", "tighter: loses the tools Grep"}},
		{"all tools", agentWith("tools:"), agentWith("tools: Read, *"), []string{"looser: no longer limited"}},
		{"fewer tools", agentWith("tools: mcp__db, Agent"), agentWith("tools: mcp__db__read, Agent(b)"), []string{"tighter: loses the tools mcp__db__*, Agent"}},
		{"more agents", agentWith("tools: Agent(b)"), agentWith("tools: Agent(b, c)"), []string{"looser: Agent(b, c)", "tighter: Agent(b)"}},
		{"disallowed", agentWith("disallowedTools: Write, mcp__*"), agentWith("disallowedTools: mcp__db"), []string{"looser: gains the tools Write, mcp__*"}},
		{"memory", agentWith("tools: Read"), agentWith("tools: Read\nmemory: project"), []string{"looser: gains the tools Edit, Write", "looser: memory"}},
		{"laxer mode", nil, agentWith("permissionMode: acceptEdits"), []string{"looser: unset becomes acceptEdits"}},
		{"mode removed", agentWith("permissionMode: dontAsk"), agentWith(""), []string{"looser: dontAsk becomes unset"}},
		{"lax mode removed", agentWith("permissionMode: acceptEdits"), agentWith(""), []string{"tighter: acceptEdits becomes unset"}},
		{"agent deleted", agentWith("tools: Read"), fileSet{agentFile: ""}, []string{"changed: is gone"}},
		{"session's agent deleted", plus(agentWith("tools: Read"), projectFile, `{"agent": "a"}`), fileSet{agentFile: ""}, []string{"looser: no longer limited"}},
		{"agent stops loading", agentWith("tools: Read"), fileSet{agentFile: "---\nname: a\ntools: Read\n---\n"}, []string{"looser: no longer limited", "looser: stops loading"}},
		{"built-in replaced", nil, fileSet{agentFile: agentText("Explore", "tools: Read, Write")}, []string{"looser: gains the tools Write", "tighter: now limited"}},
		{"namesake", agentWith("tools: Read"), fileSet{".claude/agents/z.md": agentText("a", "")}, []string{"looser: no longer limited"}},
		{"nested namesake", agentWith("tools: Read"), fileSet{"b/" + agentFile: agentText("a", "")}, []string{"looser: no longer limited"}},
		{"agent's server", agentWith("mcpServers:\n  - db: {command: a}"), agentWith("mcpServers:\n  - db: {command: b}"), []string{"looser: mcpServers gains", "tighter: mcpServers loses"}},

		{"new server", nil, serverWith(`"command": "a", "env": {"A_TOKEN": "h4Jd9sL2xN7bV5cM"}`), []string{`looser: "A_TOKEN":"[redacted]"`}},
		{"fault in a field for remote servers", nil, serverWith(`"command": "a", "oauth": true`), []string{"looser: new MCP server"}},
		{"server respelt", serverWith(`"command": "a"`), serverWith(`"type": "stdio", "command": "a", "args": [], "description": "d"`), nil},
		{"arguments", serverWith(`"command": "a", "args": ["b", "c"]`), serverWith(`"command": "a", "args": ["c", "b"], "env": {"ANTHROPIC_MODEL": "x"}, "timeout": 5`),
			[]string{"looser: MCP server docs: args", "looser: env", "changed: timeout"}},
		{"remote", serverWith(`"type": "http", "url": "https://a.test"`), serverWith(`"type": "http", "url": "https://b.test", "headers": {"A": "${B}"}, "headersHelper": "h"`),
			[]string{"looser: url", "looser: headers is", "looser: headersHelper"}},
		{"server removed", serverWith(`"command": "a"`), fileSet{".mcp.json": ""}, []string{"tighter: no longer starts"}},
		{"server's script", plus(serverWith(`"command": "node", "args": ["s.js"]`), "s.js", "a"), fileSet{"s.js": "b"}, []string{"looser: s.js differs"}},
		{"policy's server", nil, fileSet{"it/managed-mcp.json": `{"mcpServers": {"a": {"command": "a"}}}`}, []string{"looser: new MCP server a"}},
		{"policy's file deleted", fileSet{"it/managed-mcp.json": "{"}, fileSet{"it/managed-mcp.json": ""}, []string{"looser: may add MCP servers"}},

		{"plugin's release", plugin(), fileSet{manifest: `{"name": "p", "version": "2", "skills": ["./more"]}`}, nil},
		{"plugin's hook and server", plugin(), fileSet{"p/hooks/hooks.json": hookOn("Stop", "a"), "p/.mcp.json": `{"db": {"command": "a"}}`},
			[]string{"looser: hooks file p: new hook", "looser: plugin:p:db"}},
		{"plugin's script", plugin("p/hooks/hooks.json", hookOn("Stop", "${CLAUDE_PLUGIN_ROOT}/a.sh"), "p/a.sh", "a"), fileSet{"p/a.sh": "b"}, []string{"looser: p/a.sh differs"}},
		{"broken plugin", plugin("p/hooks/hooks.json", hookOn("PreToolUse", "a")), fileSet{manifest: "{"}, []string{"looser: no longer runs", "looser: stops loading", "changed: stops loading"}},
		{"hooks in a list", plugin(), fileSet{manifest: `{"name": "p", "hooks": [{"Stop": [{"hooks": [{"type": "command", "command": "a"}]}]}]}`}, []string{"looser: new hook on Stop"}},
		{"inline command", plugin(), fileSet{manifest: `{"name": "p", "commands": {"c": {"content": "a", "allowedTools": ["Bash"]}}}`}, []string{"looser: commands"}},
		{"plugin's language server", plugin(), fileSet{"p/.lsp.json": "{}"}, []string{"looser: not analysed"}},
		{"language server elsewhere", fileSet{manifest: `{"name": "p", "lspServers": "./l.json"}`, "p/l.json": "{}"}, fileSet{"p/l.json": `{"go": {"command": "a"}}`}, []string{"looser: p/l.json is new or has changed"}},
		{"monitor in the manifest", plugin(), fileSet{manifest: `{"name": "p", "monitors": [{"command": "a"}]}`}, []string{"looser: monitors"}},
		{"monitor's script", plugin("p/monitors/monitors.json", `[{"command": "${CLAUDE_PLUGIN_ROOT}/a.sh"}]`, "p/a.sh", "a"), fileSet{"p/a.sh": "b"}, []string{"looser: p/a.sh differs"}},
		{"server bundle's address", plugin(), fileSet{manifest: `{"name": "p", "mcpServers": "https://a.test/a.mcpb"}`}, []string{"looser: mcpServers"}},
		{"server bundle", fileSet{manifest: `{"name": "p", "mcpServers": ["./a.mcpb"]}`, "p/a.mcpb": "a"}, fileSet{"p/a.mcpb": "b"}, []string{"looser: p/a.mcpb is new or has changed"}},
		{"inline command's file", fileSet{manifest: `{"name": "p", "commands": {"c": {"source": "./c.md"}}}`, "p/c.md": "a"}, fileSet{"p/c.md": "!`make`"}, []string{"looser: p/c.md is new or has changed"}},
		{"script named as a hooks file", fileSet{manifest: `{"name": "p", "hooks": "./a.sh"}`, "p/a.sh": "a", projectFile: hookOn("Stop", "p/a.sh")}, fileSet{"p/a.sh": "b"}, []string{"looser: p/a.sh differs"}},
		{"marketplace's path", plus(listed(`"source": "./p", "skills": ["./x"]`), "p/x/SKILL.md", "a", "p/x/notes.md", "a"),
			fileSet{"p/x/SKILL.md": "---\nallowed-tools: Bash\n---\n", "p/x/notes.md": "b"}, []string{"looser: skill p:x"}},
		{"manifest counts again", listed(`"source": "./p", "strict": false`), listed(`"source": "./p"`), []string{"looser: the plugin p"}},
		{"plugin without a manifest", listed(`"source": "./p"`), fileSet{"p/skills/s/SKILL.md": "---\nallowed-tools: Bash\n---\n"}, []string{"looser: skill p:s"}},
		{"marketplace's prose", listed(`"source": "./p"`), listed(`"source": "./p", "version": "2", "category": "a"`), nil},
		{"marketplace's server", listed(`"source": "./p"`), listed(`"source": "./p", "mcpServers": {"a": {"command": "a"}}`), []string{"looser: the plugin p"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			m := newMachine(t, test.before)
			m.commit()
			m.write(test.after)
			for name, text := range test.after {
				if text == "" {
					m.must(os.Remove(m.path(name)))
				}
			}
			changes := m.changes()
			if len(changes) != len(test.want) {
				t.Fatalf("got %+v", changes)
			}
			for i, change := range changes {
				if direction, part, _ := strings.Cut(test.want[i], ": "); change.Direction != direction || !strings.Contains(change.Message, part) {
					t.Errorf("got %+v, want %s", change, test.want[i])
				}
			}
		})
	}
}

func TestDiffFollowsLinksToSkills(t *testing.T) {
	m := newMachine(t, fileSet{"shared/s/SKILL.md": "Do it."})
	m.link("../shared", ".claude/skills")
	m.commit()
	m.write(fileSet{"shared/s/SKILL.md": "---\nallowed-tools: Bash\n---\n"})
	m.wantLooser("skill `s`")
	m.commit()
	m.link("../../elsewhere", ".claude/agents")
	m.wantLooser("`.claude/agents` is new or has changed")
	m.commit()
	m.link("../elsewhere.json", ".mcp.json")
	m.wantLooser("`.mcp.json` is new or has changed")
}

func TestDiffSeesAFolderBecomeAPlugin(t *testing.T) {
	for path, declaration := range map[string]string{
		"p/.claude-plugin/plugin.json":    `{"name": "p"}`,
		".claude-plugin/marketplace.json": `{"name": "m", "plugins": [{"name": "p", "source": "./p"}]}`,
	} {
		t.Run(path, func(t *testing.T) {
			m := newMachine(t, map[string]string{"p/hooks/hooks.json": guardedBy("guard"), "p/bin/tool": ""})
			m.commit()
			m.write(map[string]string{path: declaration})
			m.wantLooser("new hook on `PreToolUse`")
			m.wantLooser("`p/bin/tool` is new")
			m.commit()
			m.must(os.Remove(m.path(path)))
			m.wantLooser("`guard`")
		})
	}
}

func TestDiffSeesASubmoduleOfSkillsMove(t *testing.T) {
	m := newMachine(t, skillWith("description: d"))
	m.submodule(".claude/skills/s")
	m.commit()
	m.wantNoLooser()
	m.submodule(".claude/skills/s")
	m.wantLooser("`.claude/skills/s` is new or has changed")
}

func TestDiffRefusesANeighbourPastTheLimit(t *testing.T) {
	m := newMachine(t, nil)
	m.commit()
	m.write(skillWith("allowed-tools: Bash", strings.Repeat("a", 3<<20)))
	_, stderr := m.run(exitFailure, "diff", "--fail-on-looser")
	wantContains(t, stderr, "cannot analyse")
}
