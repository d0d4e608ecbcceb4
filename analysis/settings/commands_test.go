package settings

import "testing"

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
		s := Load(memoryEnv(t, map[string]string{projectPath: text}))
		c := s.Documents[0].Commands()[0]
		path, span := s.ScriptPath(c, c.Scripts[0]), c.SpanOf(c.Scripts[0])
		if span.Text() != test.written || asWritten(path) != test.path {
			t.Errorf("%s: %q at %+v, want %q at %s", test.handler, path, span, test.path, test.written)
		}
	}
}
