package settings_test

import (
	"encoding/json"
	"testing"

	"settings-ls/analysis/conformance"
	"settings-ls/analysis/settings"
)

func TestIsDotfile(t *testing.T) {
	const ownHook = `{"statusLine": {"command": "\"$CLAUDE_PROJECT_DIR\"/.claude/line.sh"}}`
	for _, c := range []struct {
		name, dir, text string
		beside          map[string]string
		want            bool
	}{
		{"shell files", "/repo", "{}", map[string]string{".zshrc": "x", ".gitconfig": "x"}, true},
		{"a stow package", "/repo/claude", "{}", nil, true},
		{"a folder of dotfiles", "/repo/dotfiles", "{}", map[string]string{".config/git/config": "x", "Makefile": "x"}, true},
		{"a key for the user among dotfiles", "/repo/dotfiles", `{"skipDangerousModePermissionPrompt": true}`, map[string]string{"Makefile": "x"}, true},
		{"a key for the user alone", "/repo", `{"skipDangerousModePermissionPrompt": true}`, nil, false},
		{"one shell file", "/repo", "{}", map[string]string{".bashrc": "x"}, false},
		{"the sandbox's empty files", "/repo", "{}", map[string]string{".zshrc": "", ".gitconfig": ""}, false},
		{"a project named claude", "/repo/claude", "{}", map[string]string{"go.mod": "x"}, false},
		{"a script of the project", "/repo", ownHook, map[string]string{".zshrc": "x", ".gitconfig": "x"}, false},
	} {
		path := c.dir + "/.claude/settings.json"
		files := map[string]any{path: c.text}
		for name, text := range c.beside {
			files[c.dir+"/"+name] = text
		}
		data, _ := json.Marshal(map[string]any{"cwd": c.dir, "files": files})
		var machine conformance.Case
		if err := json.Unmarshal(data, &machine); err != nil {
			t.Fatal(err)
		}
		env := machine.Env()
		if got := env.IsDotfile(settings.Load(env).Document(conformance.OnDisk(path))); got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}
