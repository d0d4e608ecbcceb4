package conformance

import (
	"cmp"
	"io/fs"
	"strings"

	"settings-ls/analysis/config"
	"settings-ls/analysis/git"
	"settings-ls/analysis/lint"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

// ShortNames are the names that scenarios use for the usual files.
var ShortNames = map[string]string{
	"user":    "/home/dev/.claude/settings.json",
	"project": "/repo/.claude/settings.json",
	"local":   "/repo/.claude/settings.local.json",
	"flag":    "/flag/settings.json",
	"managed": "/etc/claude-code/managed-settings.json",
	"config":  "/repo/.claude/" + config.Name,
}

// ShortName is the inverse of ShortNames; any other path stays as it is.
func ShortName(path string) string {
	for name, long := range ShortNames {
		if long == path {
			return name
		}
	}
	return path
}

// LayOut puts files around a git repository in /repo. The options are those of a scenario in testdata/checks.
func LayOut(files []lint.ExampleFile, options map[string]string) (settings.Env, git.Tracker) {
	memory := vfs.NewMemory()
	memory.MkdirAll("/repo/.git")
	env := settings.Env{FS: memory, Target: target.At(target.OS(cmp.Or(options["os"], "linux")), options["release"]), Home: "/home/dev", Dir: cmp.Or(options["dir"], "/repo"), ManagedDir: "/etc/claude-code"}
	memory.MkdirAll(env.Dir)
	for _, file := range files {
		mode := fs.FileMode(0o644)
		if strings.HasSuffix(file.Path, ".sh") {
			mode = 0o755
		}
		memory.WriteFile(file.Path, []byte(file.Text), mode)
		if file.Path == ShortNames["flag"] {
			env.FlagFile = file.Path
		}
	}
	state := map[string]git.State{"": git.Ignored, "tracked": git.Tracked, "untracked": git.Untracked}[options["git"]]
	return env, func(string) git.State { return state }
}
