package diff

import (
	"path/filepath"
	"slices"

	"settings-ls/analysis/vfs"
)

// An opacity stands for what the checkout does not show: a submodule, or a link that leads into one,
// out of the checkout or to nothing that git tracks. It is zero for any other path.
type opacity struct{ link, target, submodule, commit string }

func (e *explorer) opacityOf(path string) opacity {
	info, err := e.fs.Lstat(path)
	if err != nil || info.Mode().IsRegular() {
		return opacity{}
	}
	o := opacity{target: vfs.RealPath(e.fs, path)}
	o.link, _ = e.fs.Readlink(path) // a folder is none
	folder := o.target
	for vfs.Within(folder, e.root) && !vfs.IsDir(e.fs, folder) {
		folder = filepath.Dir(folder)
	}
	if o.commit = e.checkout.ID(folder); o.commit != "" {
		o.submodule = folder
	} else if _, err := vfs.Stat(e.fs, path); err == nil && vfs.Within(o.target, e.root) {
		return opacity{}
	}
	return o
}

func (e *explorer) opaqueAmong(paths []string) map[string]opacity {
	opaque := map[string]opacity{}
	for _, path := range paths {
		if o := e.opacityOf(path); o != (opacity{}) {
			opaque[path] = o
		}
	}
	return opaque
}

// shows reports whether a link that dangles in the other state leads to the same place in this one, and finds files.
// These are then compared as new or gone.
func (e *explorer) shows(path string, other opacity) bool {
	return other.commit == "" && other.target == vfs.RealPath(e.fs, path) && other.link != "" && e.opacityOf(path) == opacity{}
}

// CompareOpaque takes the links and submodules on the way to each state's settings and
// neighbours, and reports those that have moved and whose content cannot be compared.
func (s *Scripts) CompareOpaque(crossedBefore, crossedAfter []string) []Change {
	before, after := s.before.opaqueAmong(crossedBefore), s.after.opaqueAmong(crossedAfter)
	paths := slices.DeleteFunc(slices.Concat(crossedBefore, crossedAfter), func(path string) bool {
		return before[path] == after[path] || s.before.shows(path, after[path]) || s.after.shows(path, before[path])
	})
	linked := map[string]bool{} // a link speaks for its submodule
	for _, path := range paths {
		for _, o := range []opacity{before[path], after[path]} {
			linked[o.submodule] = linked[o.submodule] || o.link != ""
		}
	}
	c := &comparison{showSecrets: s.showSecrets}
	for _, path := range paths {
		switch _, remains := after[path]; {
		case linked[path] && before[path].link+after[path].link == "":
		case remains:
			s.reportUnread(c, path, unreadChange)
		default: // even a skill's folder may have been a plugin with a guard
			s.reportUnread(c, path, "is gone or replaced, and what it denied or guarded")
		}
	}
	return c.changes
}
