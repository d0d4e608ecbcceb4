package settings

import (
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

// A Question names something to look up on a machine, and the path that it is about, if any.
type Question struct{ Topic, Path string }

// Remember spares a keystroke the search of files that it leaves alone; see vfs.Remember.
// find gets an Env without As, Visit and Device, and its result must not hold that Env's FS.
func Remember[V any](e Env, q Question, find func(Env) V) V {
	key := struct {
		Question
		target.Target
		machine                                    target.OS
		home, dir, configDir, managedDir, flagFile string
		isolated                                   bool
	}{q, e.Target, e.Machine, e.Home, e.Dir, e.ConfigDir, e.ManagedDir, e.FlagFile, e.Isolated}
	return vfs.Remember(e.FS, key, func(fsys vfs.FS) V {
		return find(Env{
			FS: fsys, Target: key.Target, Machine: key.machine, Isolated: key.isolated,
			Home: key.home, Dir: key.dir, ConfigDir: key.configDir, ManagedDir: key.managedDir, FlagFile: key.flagFile,
		})
	})
}
