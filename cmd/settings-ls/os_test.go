package main

import (
	"strings"
	"testing"

	"settings-ls/analysis/target"
)

func TestAskingAboutAnotherSystem(t *testing.T) {
	m := newMachine(t, map[string]string{
		projectFile: `{"permissions": {"deny": ["Read(X:/data/**)", "Read(~\\.ssh\\**)", "Read(//etc/ssl/**)", "Read(.env)"]}}`,
		managedFile: `{"permissions": {"deny": ["Read(*.key)"]}}`,
	})
	for _, test := range [][3]string{
		{"windows", `Read(X:\data\a.txt)`, "deny"},
		{"windows", `Read(/x/data/a.txt)`, "deny"},
		{"windows", `Read(~/.ssh/config)`, "deny"},
		{"windows", `Read(X:\etc\ssl\a.pem)`, "ask"},
		{"windows", `Read(sub\.env)`, "deny"},
		{"windows", `Read(sub\a.key)`, "deny"},
		{"windows", `Read(sub\a.txt)`, "allow"},
		{"linux", `Read(/x/data/a.txt)`, "ask"},
		{"linux", `Read(~/.ssh/config)`, "ask"},
		{"linux", `Read(/etc/ssl/a.pem)`, "deny"},
		{"macos", `Read(sub/a.key)`, "deny"},
	} {
		out, _ := m.run(0, "can", "--os", test[0], "--mode", "default", "--format", "json", test[1])
		if !strings.Contains(out, `"decision": "`+test[2]+`"`) {
			t.Errorf("%s: got %s", test, out)
		}
	}
	out, _ := m.run(0, "can", "--os", "linux", `Read(X:\data\a.txt)`)
	wantContains(t, out, "`--os windows` asks about Windows")
}

func TestAFolderOfAnotherSystemMayExist(t *testing.T) {
	os, folder := "windows", "Y:/docs"
	if target.Host == target.Windows {
		os, folder = "linux", "/srv/docs"
	}
	m := newMachine(t, map[string]string{projectFile: `{"permissions": {"additionalDirectories": ["` + folder + `"]}}`})
	for tool, want := range map[string]string{"Read": "allow", "Write": "unknown"} {
		out, _ := m.run(0, "can", "--os", os, "--mode", "acceptEdits", "--format", "json", tool+"("+folder+"/a.txt)")
		wantContains(t, out, `"decision": "`+want+`"`)
	}
}

func TestNothingRemovesTheRulesOfOtherSystems(t *testing.T) {
	const text = `{"permissions": {
		"allow": ["Edit(X:/data/**)", "Edit(~\\notes\\**)", "Edit(//data/**)", "Edit(\\[id\\]/**)"],
		"deny": ["Read(X:/keys/**)", "Read(~\\.ssh\\**)", "Read(//keys/**)"]
	}}`
	for _, os := range []string{"linux", "windows"} {
		m := newMachine(t, map[string]string{projectFile: text})
		m.run(0, "check", "--os", os, "--fix", "--unsafe-fixes")
		m.run(0, "tidy", "--os", os, "--write", projectFile)
		if got := m.read(projectFile); got != text {
			t.Errorf("on %s the file becomes %s", os, got)
		}
	}
}
