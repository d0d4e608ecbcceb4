package settings

import (
	"path/filepath"
	"testing"

	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

func TestScriptPath(t *testing.T) {
	for _, test := range []struct{ handler, written, path string }{
		{`"command": "\"$CLAUDE_PROJECT_DIR\"/a.sh x"`, `\"$CLAUDE_PROJECT_DIR\"/a.sh`, "/repo/a.sh"},
		{`"command": "date; bash ~/bin/a.sh"`, "~/bin/a.sh", "/home/dev/bin/a.sh"},
		{`"command": "$TOOLS/a.sh"`, "$TOOLS/a.sh", "/opt/tools/a.sh"},
		{`"command": "sh", "args": ["-e", "hooks/a.sh"]`, "hooks/a.sh", "/repo/hooks/a.sh"},
		{`"command": "cd web && ./a.sh"`, "./a.sh", ""},
		{`"command": "$OTHER/a.sh"`, "$OTHER/a.sh", ""},
	} {
		text := `{"env": {"TOOLS": "/opt/tools"}, "hooks": {"Stop": [{"hooks": [{"type": "command", ` + test.handler + `}]}]}}`
		files := vfs.NewMemory()
		files.WriteFile("/repo/.claude/settings.json", []byte(text), 0o644)
		s := Load(Env{FS: files, Target: target.On(target.Linux), Home: "/home/dev", Dir: "/repo"})
		c := s.Documents[0].Commands()[0]
		path, span := s.ScriptPath(c, c.Scripts[0]), c.SpanOf(c.Scripts[0])
		if span.Text() != test.written || filepath.ToSlash(path) != test.path {
			t.Errorf("%s: %q at %+v, want %q at %s", test.handler, path, span, test.path, test.written)
		}
	}
}
