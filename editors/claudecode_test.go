//go:build e2e

package editors_test

import (
	"encoding/json"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type object = map[string]any

// observe runs the real Claude Code on a case, sealed off and with a stand-in for the model.
func observe(t *testing.T, testCase object) (seen struct {
	Failed string
	Heard  map[string]bool
	Calls  []struct{ Decision, Detail string }
}) {
	t.Helper()
	input, err := json.Marshal(testCase)
	if err != nil {
		t.Fatal(err)
	}
	// Not on a scratch machine: npm needs its own configuration to install the release.
	cmd := exec.CommandContext(t.Context(), "node", "../testdata/conformance/observe.mjs", "-")
	cmd.Stdin, cmd.Stderr = strings.NewReader(string(input)), t.Output()
	output, err := cmd.Output()
	if err != nil || json.Unmarshal(output, &seen) != nil || seen.Failed != "" {
		t.Fatalf("%v: %s", err, output)
	}
	return seen
}

func TestClaudeCodePlugin(t *testing.T) {
	m := newMachine(t)
	binary := m.install()
	session := func(more object) object {
		testCase := object{
			"folders": object{"/opt/bin": filepath.Dir(binary), "/plugin": filepath.Join(m.root, "clone/editors/claude-code")},
			"env":     object{"PATH": "/usr/bin:/opt/bin"}, "runHooks": true, "mode": "bypassPermissions",
			"project": `{"permissions": {"deny": ["Read(.env)", "Write(old)"]}}`,
			"args":    []string{"--plugin-dir", "/plugin"},
		}
		maps.Copy(testCase, more)
		return testCase
	}
	const ours, finding, loosening = "settings-ls: this edit", "brought 1 new finding", "loosens permissions"
	edit := func(rules string) []object {
		const file = "/repo/.claude/settings.json"
		return []object{
			{"tool": "Read", "input": object{"file_path": file}},
			{"tool": "Edit", "input": object{"file_path": file, "old_string": `"Read(.env)"`, "new_string": rules}},
		}
	}
	write := func(path, text string) []object {
		return []object{{"tool": "Write", "input": object{"file_path": "/repo/" + path, "content": text}}}
	}
	const deadRule = `{"permissions": {"deny": ["Write(new)"]}}`
	m.write("bin/failing/settings-ls", "#!/bin/sh\necho panic: >&2\nexit 2\n")
	m.run(m.root, "chmod", "+x", "bin/failing/settings-ls")
	for name, test := range map[string]struct {
		calls []object
		path  string
		want  []string
	}{
		"a bad edit":        {edit(`"Read(.env)", "Write(new)"`), "/opt/bin", []string{ours, finding, "[ignored-specifier]"}},
		"a good edit":       {edit(`"Read(.env)", "Edit(new)"`), "/opt/bin", nil},
		"a looser edit":     {edit(`"Read(other)"`), "/opt/bin", []string{ours, loosening}},
		"a new, bad skill":  {write(".claude/skills/a/SKILL.md", "---\ndescription: d\nallowed_tools: Read\n---\n"), "/opt/bin", []string{ours, finding}},
		"an unrelated file": {write("app/settings.json", deadRule), "/opt/bin", nil},
		"a missing binary":  {edit(`"Write(new)"`), "/nowhere", nil},
		"a failing binary":  {edit(`"Write(new)"`), "/opt/bin/failing", nil},
	} {
		t.Run(name, func(t *testing.T) {
			seen := observe(t, session(object{
				"env":   object{"PATH": "/usr/bin:" + test.path},
				"heard": []string{ours, finding, loosening, "[ignored-specifier]", "not found", "panic:"},
				"calls": test.calls,
			}))
			if len(seen.Heard) == 0 || seen.Calls[len(test.calls)-1].Decision != "allow" {
				t.Fatalf("the edit was not made: %+v", seen)
			}
			for text, heard := range seen.Heard {
				if heard != slices.Contains(test.want, text) {
					t.Errorf("the model heard %q: %v", text, heard)
				}
			}
		})
	}

	t.Run("the skill's grants", func(t *testing.T) {
		granted := []string{"settings-ls can -- 'Read(.env)'", "settings-ls effective -- permissions.deny", "settings-ls audit"}
		calls := slices.Concat(granted, []string{"settings-ls can --run-hooks -- ls", "settings-ls effective --show-secrets", "settings-ls audit --close send-data"})
		seen := observe(t, session(object{"mode": "default", "skill": "settings-ls:why-blocked", "calls": calls}))
		for i, call := range calls {
			if want := map[bool]string{true: "allow", false: "ask"}[i < len(granted)]; seen.Calls[i].Decision != want {
				t.Errorf("%s: %+v, want %s", call, seen.Calls[i], want)
			}
		}
	})

	t.Run("installing from a clone", func(t *testing.T) {
		install := "/opt/claude plugin marketplace add /plugin && /opt/claude plugin install settings-ls@settings-ls"
		if seen := observe(t, session(object{"args": nil, "calls": []string{install}})); seen.Calls[0].Decision != "allow" {
			t.Errorf("%+v", seen.Calls[0])
		}
	})
}
