//go:build e2e

package editors_test

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
)

// runAction plays the runner's part for action.yml's last step. Context holds the values of
// expressions such as inputs.base, and variables such as GITHUB_BASE_REF.
func (m *machine) runAction(context map[string]string) (log, summary string, status int) {
	m.t.Helper()
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct {
			Steps []struct {
				Run string
				Env map[string]string
			}
		}
	}
	checkout, _ := filepath.Abs("..")
	text, _ := os.ReadFile("../action.yml")
	if err := yaml.Unmarshal(text, &action); err != nil {
		m.t.Fatal(err)
	}
	step := action.Runs.Steps[len(action.Runs.Steps)-1]
	if strings.Contains(step.Run, "${{") {
		m.t.Fatalf("an expression is part of the code: %s", step.Run)
	}
	m.write("summary.md", "")
	args := []string{"GITHUB_ACTION_PATH=" + checkout, "GITHUB_STEP_SUMMARY=" + filepath.Join(m.root, "summary.md")}
	for name, value := range context {
		if strings.HasPrefix(name, "GITHUB_") {
			args = append(args, name+"="+value)
		}
	}
	for name, expression := range step.Env {
		words := strings.Fields(expression)
		key := words[len(words)-2]
		value, set := context[key]
		if !set {
			value = action.Inputs[strings.TrimPrefix(key, "inputs.")].Default
		}
		args = append(args, name+"="+value)
	}
	log, status = m.status(m.project, "env", append(args, "bash", "-eo", "pipefail", "-c", step.Run)...)
	return log, m.run(m.root, "cat", "summary.md"), status
}

func TestAction(t *testing.T) {
	const old = `{"permissions": {"deny": ["Write(old)", "Read(.env)"]}}`
	m := newMachine(t)
	binary := m.install()
	m.write("project/.claude/settings.json", old)
	m.write("project/--fix/.claude/settings.json", "{}")
	m.run(m.project, "sh", "-c", "git init -q -b main && git add --all && git commit -qm Start && git update-ref refs/remotes/origin/main HEAD")
	start := strings.TrimSpace(m.run(m.project, "git", "rev-parse", "HEAD"))
	mistake, looser := strings.Replace(old, `"]`, `", "Write(new)"]`, 1), `{"permissions": {"deny": ["Write(old)"]}}`
	const code = "$(touch ran) `touch ran`; touch ran\n::error::forged ##[error]forged"
	type values = map[string]string
	for _, test := range []struct {
		name, settings string
		context        values
		status         int
		inLog, shown   string
	}{
		{"an old finding, with its own build", old, values{"inputs.binary": ""}, 0, "", "no change in effect"},
		{"a new finding", mistake, nil, 1, "::error title=", "Edit(new)"},
		{"a looser change", looser, nil, 1, "", "**Looser**"},
		{"a looser change that may pass", looser, values{"inputs.fail-on-looser": "false"}, 0, "", "**Looser**"},
		{"a push", mistake, values{"GITHUB_BASE_REF": "", "github.event.before": start}, 1, "", start},
		{"a new branch", old, values{"GITHUB_BASE_REF": "", "github.event.before": "0000", "github.event.repository.default_branch": "main"}, 0, "", "origin/main"},
		{"no base", old, values{"GITHUB_BASE_REF": ""}, 1, "Edit(old)", "no revision to compare with"},
		{"an unknown base", old, values{"GITHUB_BASE_REF": "gone"}, 2, "", "unknown revision"},
		{"several paths", mistake, values{"inputs.paths": "--fix\r\n\n.claude\n"}, 1, "", "Edit(new)"},
		{"a flag as the base", looser, values{"inputs.base": "--help"}, 2, "", "--help"},
		{"code as the base", old, values{"inputs.base": code}, 2, "", "touch ran"},
		{"code as the branch", old, values{"GITHUB_BASE_REF": code}, 2, "", "touch ran"},
		{"code as a path", old, values{"inputs.paths": code}, 2, "", "touch ran"},
		{"code as the folder", old, values{"inputs.working-directory": code}, 2, "", "touch ran"},
		{"code as the severity", old, values{"inputs.fail-on": code}, 2, "", "touch ran"},
		{"code as the switch", looser, values{"inputs.fail-on-looser": code}, 2, "must be true or false", ""},
		{"code as the binary", old, values{"inputs.binary": "touch ran"}, 2, "names no program", ""},
		{"markup in a rule", `{"permissions": {"allow": ["Bash(a\n::error::forged ##[error]forged \n# <b>)", "Write(\n# <b>)"]}}`, nil, 1, "", "forged"},
	} {
		m.write("project/.claude/settings.json", test.settings)
		context := values{"inputs.binary": binary, "GITHUB_BASE_REF": "main", "GITHUB_REF_NAME": "topic"}
		maps.Copy(context, test.context)
		log, summary, status := m.runAction(context)
		if status != test.status || !strings.Contains(log, test.inLog) || !strings.Contains(summary, test.shown) {
			t.Errorf("%s: status %d, want %d with %q in the log and %q in the summary\n%s\n%s", test.name, status, test.status, test.inLog, test.shown, log, summary)
		}
		obeyed := regexp.MustCompile(`(?ms)^::stop-commands::\w{32}\n.*^::\w{32}::$|^::\w+ title=[^\n]*`).ReplaceAllString(log, "")
		if strings.Contains(obeyed, "forged") || strings.Contains(summary, "\n# <b>") {
			t.Errorf("%s: text became a command or markup\n%s\n%s", test.name, log, summary)
		}
		if _, err := os.Stat(filepath.Join(m.project, "ran")); err == nil {
			t.Fatalf("%s: an input was run", test.name)
		}
	}
}
