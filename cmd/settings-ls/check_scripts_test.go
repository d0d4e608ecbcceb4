package main

import (
	"strings"
	"testing"
)

const (
	softGuard   = "import sys\nif 'deploy' in sys.stdin.read():\n    sys.exit(1)\n"
	runsGuard   = `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "python3 \"$CLAUDE_PROJECT_DIR\"/tools/guard.py"}]}]}}`
	pythonGuard = "tools/guard.py"
)

func TestScriptsAreCheckedOnceAndNeverFixed(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: runsGuard, ".claude/settings.local.json": runsGuard, pythonGuard: softGuard, "tools/other.py": softGuard})
	for _, args := range [][]string{nil, {"."}, {"tools"}, {pythonGuard}, {".", pythonGuard}, {"--unsafe-fixes", pythonGuard}} {
		wantEqual(t, onlyIn("tools/", m.findings(exitFindings, args...)), pythonGuard+":hook-does-not-block")
	}
	wantEqual(t, []string{m.read(pythonGuard)}, softGuard)
	wantEqual(t, m.findings(exitOK, "tools/other.py"))

	m.write(map[string]string{".claude/settings-ls.jsonc": `{"ignore": [{"check": "hook-does-not-block", "reason": "a trial"}]}`})
	wantEqual(t, m.findings(exitOK, pythonGuard, ".claude/settings-ls.jsonc"))
}

func onlyIn(folder string, findings []string) (kept []string) {
	for _, finding := range findings {
		if strings.HasPrefix(finding, folder) {
			kept = append(kept, finding)
		}
	}
	return kept
}

func TestScriptsOfHooksThatAreOffAreLeftAlone(t *testing.T) {
	m := newMachine(t, map[string]string{projectFile: `{"disableAllHooks": true, ` + runsGuard[1:], pythonGuard: softGuard})
	wantEqual(t, m.findings(exitOK, pythonGuard))
}

func TestScriptsOfUsersSkillsAndPlugins(t *testing.T) {
	inPlace := func(path string) string { return strings.Replace(runsGuard, `\"$CLAUDE_PROJECT_DIR\"/tools`, path, 1) }
	for script, files := range map[string]map[string]string{
		"../home/bin/guard.py": {"../home/.claude/settings.json": inPlace("~/bin")},
		pythonGuard:            {".claude/skills/a/SKILL.md": "---\ndescription: A\n" + strings.Replace(runsGuard[1:len(runsGuard)-1], `"hooks"`, "hooks", 1) + "\n---\n"},
		"p/bin/guard.py":       {"p/.claude-plugin/plugin.json": `{"name": "p"}`, "p/hooks/hooks.json": inPlace(`\"${CLAUDE_PLUGIN_ROOT}\"/bin`)},
	} {
		files[script] = softGuard
		m := newMachine(t, files)
		wantEqual(t, m.findings(exitFindings, script), script+":hook-does-not-block")
		if !strings.HasPrefix(script, "..") {
			wantEqual(t, m.findings(exitFindings, "."), script+":hook-does-not-block")
		}
	}
}

func TestCredentialsInScriptsAreMasked(t *testing.T) {
	const password = "hunter2hunter2hunter2"
	m := newMachine(t, map[string]string{projectFile: runsGuard, pythonGuard: "import sys\nif sys.stdin.read() == 'https://me:" + password + "@a.test': sys.exit(1)\n"})
	stdout, _ := m.run(exitFindings, "check", pythonGuard)
	if wantContains(t, stdout, "sys.exit(1)"); strings.Contains(stdout, password) {
		t.Errorf("the password is shown:\n%s", stdout)
	}
}

func TestCheckOfAScriptThatNoHookRuns(t *testing.T) {
	out, _ := newMachine(t, fileSet{"a.sh": "exit 1"}).run(exitOK, "check", "a.sh")
	wantContains(t, out, "Nothing to check", "script that a hook runs")
}

func TestCheckOfAScriptPastTheLimit(t *testing.T) {
	m := newMachine(t, fileSet{projectFile: runsGuard, pythonGuard: strings.Repeat("# filler\n", 8000)})
	out, _ := m.run(exitOK, "check", pythonGuard)
	wantContains(t, out, "over 64 KiB are not read")
}
