package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"settings-ls/analysis/vfs"
)

type hookAnswer struct {
	SystemMessage      string
	HookSpecificOutput struct{ HookEventName, AdditionalContext string }
}

// hook runs the hook on an event, with the project as Claude Code names it. It must end with status 0.
func (m *machine) hook(event string) (stdout, stderr string) {
	m.t.Helper()
	var out, errs strings.Builder
	a := &app{
		stdin: strings.NewReader(event), stdout: &out, stderr: &errs, home: m.path("../home"), fs: m.fs,
		getenv: func(name string) string { return map[string]string{"CLAUDE_PROJECT_DIR": m.repo}[name] },
	}
	if status := a.run(append([]string{"hook", "--managed-dir", m.path("../policy")}, m.flags...)); status != exitOK {
		m.t.Fatalf("status %d: %s", status, &errs)
	}
	return out.String(), errs.String()
}

// edit gives a file a new text, and returns the hook's answer to the event that Claude Code sends.
func (m *machine) edit(name, text string) (answer hookAnswer) {
	m.t.Helper()
	tool, response := "Write", map[string]any{"type": "create", "originalFile": nil}
	if old, err := os.ReadFile(m.path(name)); err == nil {
		tool, response = "Edit", map[string]any{"originalFile": strings.ReplaceAll(string(old), "\r\n", "\n")}
	}
	m.write(map[string]string{name: text})
	event, err := json.Marshal(map[string]any{
		"cwd": m.path("../home"), "tool_name": tool, "tool_response": response,
		"tool_input": map[string]any{"content": text + `{"file_path": "decoy"}`, "file_path": m.path(name)},
	})
	m.must(err)
	out, stderr := m.hook(string(event))
	if stderr != "" {
		m.t.Fatal(stderr)
	}
	if out != "" {
		m.must(json.Unmarshal([]byte(out), &answer))
		wantEqual(m.t, []string{answer.HookSpecificOutput.HookEventName}, "PostToolUse")
	}
	return answer
}

func TestHookTellsWhatAnEditBrought(t *testing.T) {
	type files = map[string]string
	const agentWithHook = "---\nname: a\ndescription: Reads\nhooks:\n  PreToolUse:\n    - hooks:\n        - type: command\n          command: sh \"$CLAUDE_PROJECT_DIR\"/bin/guard.sh\n---\n"
	runsBin := strings.Replace(shellGuard, ".claude/hooks", "bin", 1)
	for name, test := range map[string]struct {
		before     files
		file, text string
		want       []string
	}{
		"a dead deny rule":      {files{projectFile: deadDeny}, projectFile, strings.Replace(deadDeny, "[", `["Write(k)", `, 1), []string{"ignored-specifier"}},
		"a new file":            {nil, localFile, broken, []string{"invalid-json"}},
		"the user's file":       {files{userFile: repaired}, userFile, broken, []string{"invalid-json"}},
		"a policy":              {nil, managedFile, broken, []string{"invalid-json"}},
		"another project":       {nil, "../other/" + projectFile, deadDeny, []string{"ignored-specifier"}},
		"a file with a layer":   {files{configFile: `{"layers": {"team.json": "user"}}`}, "team.json", deadDeny, []string{"ignored-specifier"}},
		"a misnamed file":       {nil, ".claude/settings.jsonc", repaired, []string{"misplaced-file"}},
		"the configuration":     {nil, configFile, `{"expect": {"deny": ["Bash(rm a)"]}}`, []string{"failed-expectation"}},
		"a broken expectation":  {files{projectFile: repaired, configFile: `{"expect": {"deny": ["Read(.env)"]}}`}, projectFile, "{}", []string{"failed-expectation"}},
		"a skill":               {nil, ".claude/skills/a/SKILL.md", badSkill, []string{"misspelt-key"}},
		"the user's skill":      {nil, "../home/.claude/skills/a/SKILL.md", badSkill, []string{"misspelt-key"}},
		"a plugin's skill":      {files{"p/.claude-plugin/plugin.json": `{"name": "p"}`}, "p/skills/a/SKILL.md", badSkill, []string{"misspelt-key"}},
		"an MCP file":           {nil, ".mcp.json", "{,}", []string{"invalid-json"}},
		"a hook's script":       {files{projectFile: runsBin, "bin/guard.sh": "exit 0\n"}, "bin/guard.sh", lostReason, []string{"hook-reason-lost"}},
		"an agent's script":     {files{".claude/agents/a.md": agentWithHook, "bin/guard.sh": "exit 0\n"}, "bin/guard.sh", lostReason, []string{"hook-reason-lost"}},
		"a script that is used": {files{guardFile: lostReason}, projectFile, shellGuard, []string{"hook-reason-lost"}},
	} {
		t.Run(name, func(t *testing.T) {
			wantEqual(t, shownChecks(newMachine(t, test.before).onLinux().edit(test.file, test.text).HookSpecificOutput.AdditionalContext), test.want...)
		})
	}
}

func TestHookIsSilentAfterAGoodEdit(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: deadDeny, localFile: shellGuard, guardFile: strings.ReplaceAll(lostReason, "\n", "\r\n")})
	for _, edit := range [][2]string{
		{projectFile, strings.Replace(deadDeny, "[", "[\n"+`"Read(k)", `, 1)},
		{projectFile, `{"permissions": {"deny": ["Read(k)", "Edit(.env)", "Bash(rm *)", "Bash(rm a)"]}, "env": {"DEBUG": "1"}}`},
		{guardFile, strings.ReplaceAll(lostReason+"exit 0\n", "\n", "\r\n")},
		{".claude/skills/a/SKILL.md", "---\ndescription: Ships\n---\nShip.\n"},
		{".claude/settings.example.json", broken}, {"app/settings.json", broken}, {"other.sh", lostReason},
	} {
		if answer := m.edit(edit[0], edit[1]); answer != (hookAnswer{}) {
			t.Errorf("%s: %+v", edit, answer)
		}
	}
}

func TestHookSaysWhatLoosens(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: repaired})
	for _, edit := range [][3]string{
		{projectFile, "{}", "`Read(.env)` is no longer denied"},
		{userFile, `{"permissions": {"allow": ["Bash(make test)"]}}`, "`Bash(make test)` is newly allowed"},
		{".claude/skills/a/SKILL.md", strings.Replace(badSkill, "_", "-", 1), "skill `a`"},
		{".mcp.json", `{"mcpServers": {"a": {"type": "http", "url": "https://a.test"}}}`, "new MCP server `a`"},
		{configFile, `{"checks": {"secret": "off"}}`, "check `secret` is lowered"},
	} {
		answer := m.edit(edit[0], edit[1])
		wantContains(t, answer.HookSpecificOutput.AdditionalContext, "loosens permissions", edit[2])
		wantContains(t, answer.SystemMessage, "loosens permissions", edit[2])
	}
}

func TestHookMasksSecretsAndFitsItsLimit(t *testing.T) {
	token := "ghp_" + "k3Jx9aQm7Zt2Lw8Rv5Yb1Nc4Hd6Fs0Pe9Ug2"
	answer := newMachine(t, nil).edit(projectFile, `{"permissions": {"allow": ["Bash(gh auth login --token `+token+`)", `+
		numbered(300, `"Bash(make t%d)"`)+`], "deny": [`+numbered(300, `"Write(k%d)"`)+`]}}`)
	text := answer.HookSpecificOutput.AdditionalContext
	wantContains(t, text, "[secret]", "[redacted]", "301 new findings", "lists the other", "- and 293 more")
	if strings.Contains(text+answer.SystemMessage, token[4:12]) || len(text) > 10_000 {
		t.Errorf("%d bytes:\n%s", len(text), text)
	}
}

func TestHookNeverFails(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: broken})
	path, err := json.Marshal(m.path(projectFile))
	m.must(err)
	start := `{"tool_input": {"file_path": ` + string(path) + `}`
	for _, event := range []string{"", "\x00\xff", "[]", `{"tool_input": {"file_path": 1}}`, start, start + "}", start + `, "tool_response": "refused"}`} {
		if out, stderr := m.hook(event); out != "" || stderr == "" {
			t.Errorf("%q: answer %q, cause %q", event, out, stderr)
		}
	}
}

// A readLog is a disk that notes which files are read.
type readLog struct {
	vfs.Disk
	paths *[]string
}

func (l readLog) ReadFile(path string) (string, error) {
	*l.paths = append(*l.paths, path)
	return l.Disk.ReadFile(path)
}

func TestHookReadsNoSkillsForOtherFiles(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: shellGuard, ".claude/skills/a/SKILL.md": badSkill})
	var read []string
	m.fs = readLog{paths: &read}
	for _, name := range []string{"a.go", "src/a.ts", "build.sh", "README.md", "package.json", ".claude/CLAUDE.md", "src/commands/a.md"} {
		if m.edit(name, "text"); strings.Contains(strings.Join(read, " "), "SKILL.md") {
			t.Fatalf("%s: read %q", name, read)
		}
	}
}

func TestThePluginPassesCheck(t *testing.T) {
	m := newMachine(t, nil)
	m.must(os.CopyFS(m.repo, os.DirFS("../../editors/claude-code")))
	out, _ := m.run(exitOK, "check", "--fail-on", "info", ".")
	wantContains(t, out, "No findings in 3 files.")
}
