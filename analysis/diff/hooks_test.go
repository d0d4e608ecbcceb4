package diff

import (
	"fmt"
	"strings"
	"testing"

	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

// hooked loads groups that are written as "EVENT;MATCHER;COMMAND;MORE FIELDS", one on each line.
func hooked(groups string) *settings.Snapshot {
	event, list := "Stop", []string{}
	for group := range strings.Lines(groups) {
		parts := strings.Split(strings.TrimSpace(group)+";", ";")
		event, list = parts[0], append(list, fmt.Sprintf(`{"matcher": %q, "hooks": [{"type": "command", "command": %q%s}]}`, parts[1], parts[2], parts[3]))
	}
	memory := vfs.NewMemory()
	memory.WriteFile(onDisk("/repo/.claude/settings.json"), fmt.Sprintf(`{"hooks": {%q: [%s]}}`, event, strings.Join(list, ",")), 0o644)
	return settings.Load(settings.Env{FS: memory, Target: target.On(target.Linux), Home: onDisk("/home/dev"), Dir: onDisk("/repo"), Isolated: true})
}

func TestRespeltHooksAreNoChange(t *testing.T) {
	for before, after := range map[string]string{
		"PreToolUse;Edit|Write;g":                        "PreToolUse;Write|Edit;g",
		"PreToolUse;Write|Edit;g":                        "PreToolUse;Edit;g\nPreToolUse;^(Write)$;g",
		"PreToolUse;Edit|MultiEdit;g":                    "PreToolUse;Edit;g",
		"PreToolUse;*;g\nPreToolUse;Bash;g":              "PreToolUse;;g",
		"Stop;Bash;g":                                    `Stop;;g;,"statusMessage":"wait"`,
		`Stop;;g;,"args":[],"shell":"bash"`:              `Stop;;g;,"args":[]`,
		"Stop;;$CLAUDE_PROJECT_DIR/g && sh $HOME/h":      `Stop;;"$CLAUDE_PROJECT_DIR"/g && sh $HOME/h`,
		"PreToolUse;Bash;${CLAUDE_PROJECT_DIR}/a/g.sh x": `PreToolUse;Bash;"$CLAUDE_PROJECT_DIR/a/g.sh" x`,
	} {
		if changes := Compare(hooked(before), hooked(after), false); len(changes) > 0 {
			t.Errorf("%s to %s: %+v", before, after, changes)
		}
	}
}

func TestWhatAHookChangeLoses(t *testing.T) {
	for _, test := range []struct {
		before, after string
		verdict       Verdict
		loss          Loss
	}{
		{"PreToolUse;Bash;g", "", ShownLooser, LostProtection},
		{"PreToolUse;Bash|Edit;g", "PreToolUse;Bash;g", ShownLooser, LostProtection},
		{"PreToolUse;;g", "PreToolUse;Bash;h", ShownLooser, LostProtection},
		{"PreToolUse;Bash;g", `PreToolUse;Bash;g;,"async":true`, ShownLooser, LostProtection},
		{"PreToolUse;Bash;g", `PreToolUse;Bash;g;,"if":"Bash(git *)"`, ShownLooser, LostProtection},
		{`PreToolUse;Bash;g;,"if":"Bash(git push)"`, `PreToolUse;Bash;g;,"if":"Bash(git push *)"`, CannotShow, NoLoss},
		{`PreToolUse;Bash;g;,"if":"bash(git *)"`, `PreToolUse;Bash;g;,"if":"Bash(git *)"`, CannotShow, NoLoss},
		{"PreToolUse;bash;g", "PreToolUse;Bash;g", CannotShow, NoLoss},
		{"PreToolUse;Bash;g", `PreToolUse;Bash;g;,"timeout":5`, ShownLooser, LostProtection},
		{`PreToolUse;Bash;g;,"timeout":5`, `PreToolUse;Bash;h;,"timeout":9`, CannotShow, NoLoss},
		{`PreToolUse;Bash;"$HOME"/g`, "PreToolUse;Bash;$HOME/g", CannotShow, NoLoss},
		{"PreToolUse;Bash;g", "PreToolUse;Bash|Edit;g", CannotShow, NoLoss},
		{"SessionEnd;;g", "", NoLooser, LostGrant},
	} {
		changes := Compare(hooked(test.before), hooked(test.after), false)
		if len(changes) != 1 || VerdictOf(changes) != test.verdict || changes[0].Loss != test.loss {
			t.Errorf("%s to %s: %+v", test.before, test.after, changes)
		}
	}
}
