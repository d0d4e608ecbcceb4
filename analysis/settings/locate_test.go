package settings

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

// onDisk and asWritten translate between the host's paths and those of the tests, which are written as on Linux.
var onDisk, asWritten = target.Linux.ToDisk, target.Linux.FromDisk

// memoryEnv lays out files around a repository in /repo. Content of the form "-> target" is a link.
func memoryEnv(t *testing.T, files map[string]string) Env {
	t.Helper()
	memory := vfs.NewMemory()
	memory.MkdirAll(onDisk("/repo/.git"))
	for path, text := range files {
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			memory.Symlink(onDisk(target), onDisk(path))
		} else {
			memory.WriteFile(onDisk(path), text, 0o644)
		}
	}
	return Env{FS: memory, Target: target.On(target.Linux), Home: onDisk("/home/dev"), Dir: onDisk("/repo")}
}

func TestCandidates(t *testing.T) {
	const user, project, local = "user /home/dev/.claude/settings.json", "project /repo/.claude/settings.json", "local /repo/.claude/settings.local.json"
	for name, c := range map[string]struct {
		change func(*Env)
		want   []string
	}{
		"another system reads this machine's policy": {func(e *Env) { e.OS = target.MacOS },
			[]string{user, project, local, "managed " + asWritten(managedPath)}},
		"Windows reads no local file of the root": {func(e *Env) { e.OS, e.Dir, e.Isolated = "windows", onDisk("/repo/a"), true },
			[]string{"project /repo/a/.claude/settings.json", "local /repo/a/.claude/settings.local.json"}},
		"a tilde stays literal": {func(e *Env) { e.ConfigDir, e.ManagedDir = "~/c", onDisk("/p") },
			[]string{"user /repo/~/c/settings.json", project, local, "managed /p/managed-settings.json"}},
		"isolated keeps a named policy": {func(e *Env) { e.Isolated, e.ManagedDir = true, onDisk("/p") },
			[]string{project, local, "managed /p/managed-settings.json"}},
		"named files replace their layer": {func(e *Env) {
			e.As = map[string]Layer{onDisk("/b.json"): Managed, onDisk("/a.json"): Managed, onDisk("/u.json"): User}
		},
			[]string{"user /u.json", project, local, "managed /a.json", "managed /b.json"}},
		"a named file leaves its own layer": {func(e *Env) { e.Isolated, e.As = true, map[string]Layer{projectPath: User} },
			[]string{"user /repo/.claude/settings.json", local}},
	} {
		env := memoryEnv(t, nil)
		c.change(&env)
		var got []string
		for _, candidate := range Load(env).Candidates() {
			got = append(got, fmt.Sprint(candidate.Layer, " ", asWritten(candidate.Path)))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s:\ngot  %q\nwant %q", name, got, c.want)
		}
	}
}

func TestLocate(t *testing.T) {
	cases := map[string]string{
		"/home/dev/.claude/settings.json":       "user in /repo",
		"/dotfiles/claude.json":                 "user in /repo",
		"/repo/.claude/settings.json":           "project in /repo",
		"/other/.claude/settings.local.json":    "local in /other",
		"/home/dev/.claude/settings.local.json": "local in /home/dev",
		"/policy/managed-settings.json":         "managed in /repo",
		"/policy/managed-settings.d/10-a.json":  "managed in /repo",
		"/policy/managed-settings.d/.a.json":    "",
		"/repo/.claude/managed-settings.json":   "",
		"/repo/.vscode/settings.json":           "",
	}
	files := map[string]string{}
	for path := range cases {
		files[path] = "{}"
	}
	files["/home/dev/.claude/settings.json"] = "-> /dotfiles/claude.json"
	for _, isolated := range []bool{false, true} {
		env := memoryEnv(t, files)
		env.Isolated = isolated
		if isolated {
			cases["/dotfiles/claude.json"] = "" // only the user's link makes it a settings file
		}
		for path, want := range cases {
			var got string
			path = onDisk(path)
			if located, layer, ok := Locate(env, path); ok {
				got = fmt.Sprint(layer, " in ", asWritten(located.Dir))
				if d := Load(located).Document(path); d == nil || d.Path != path || d.Layer != layer {
					t.Errorf("%s: its snapshot holds %+v", path, d)
				}
			}
			if got != want {
				t.Errorf("%s (isolated: %v): got %q, want %q", path, isolated, got, want)
			}
		}
	}
}
