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
	"user":    OnDisk("/home/dev/.claude/settings.json"),
	"project": OnDisk("/repo/.claude/settings.json"),
	"local":   OnDisk("/repo/.claude/settings.local.json"),
	"flag":    OnDisk("/flag/settings.json"),
	"managed": OnDisk("/etc/claude-code/managed-settings.json"),
	"config":  OnDisk("/repo/.claude/" + config.Name),
}

// ShortName is the inverse of ShortNames; any other path is given as it is written.
func ShortName(path string) string {
	for name, long := range ShortNames {
		if long == path {
			return name
		}
	}
	return AsWritten(path)
}

// LayOut puts files around a git repository in /repo. The options are those of a scenario in testdata/checks.
func LayOut(files []lint.ExampleFile, options map[string]string) (settings.Env, git.Tracker) {
	memory := vfs.NewMemory()
	memory.MkdirAll(OnDisk("/repo/.git"))
	env := settings.Env{FS: memory, Target: target.At(target.OS(cmp.Or(options["os"], "linux")), options["release"]), Home: OnDisk("/home/dev"), Dir: OnDisk(cmp.Or(options["dir"], "/repo")), ManagedDir: target.Host.ManagedDir()}
	env.Machine = env.OS
	memory.MkdirAll(env.Dir)
	for _, file := range files {
		mode := fs.FileMode(0o644)
		if strings.HasSuffix(file.Path, ".sh") {
			mode = 0o755
		}
		path := OnDisk(file.Path)
		memory.WriteFile(path, file.Text, mode)
		if path == ShortNames["flag"] {
			env.FlagFile = path
		}
	}
	state := map[string]git.State{"": git.Ignored, "tracked": git.Tracked, "untracked": git.Untracked}[options["git"]]
	return env, func(string) git.State { return state }
}
