package lsp

import (
	"path"
	"strings"
	"testing"
)

func TestScriptsThatHooksRun(t *testing.T) {
	const guard = "if (process.env.CLAUDE_TOOL_INPUT) process.exit(2)\n"
	script, other := path.Join(path.Dir(projectFile), "guard.js"), path.Join(path.Dir(projectFile), "other.js")
	settings := `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "node \"$CLAUDE_PROJECT_DIR\"/.claude/guard.js"}]}]}}`
	e := newEditor(t)
	e.write(projectFile, settings)
	e.start(`{}`)
	e.open(other, guard)
	if published := e.published(); len(published) > 0 {
		t.Errorf("a script that no hook runs gets %v", published)
	}
	e.open(script, guard)
	e.wantPublished(script, "assumed-variable")
	if hover := e.answer("textDocument/hover", e.at(script, 0, 5)); hover != "null" {
		t.Errorf("hover in a script: %s", hover)
	}
	e.replace(script, "process.exit(0)\n")
	e.wantPublished(script)
	e.replace(script, guard)
	e.wantPublished(script, "assumed-variable")
	e.open(projectFile, strings.Replace(settings, "guard.js", "gone.js", 1))
	e.wantPublished(script)
}
