// Package settings finds, validates and merges settings files as Claude Code
// does, and says of every value whether it is in force.
//
// [Load] turns an [Env] into a [Snapshot]: each file becomes a [Document], and
// the documents that load are merged into one [Value]. Behaviour that surprises
// names the recorded case, under testdata/conformance, that shows it.
package settings

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"settings-ls/analysis/device"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
	"settings-ls/schema"
)

// A Layer is one of the sources of settings. A greater layer beats a lesser one.
type Layer = schema.Layer

// The layers, lowest first.
const (
	User    = schema.User
	Project = schema.Project
	Local   = schema.Local
	Flag    = schema.Flag
	Managed = schema.Managed
)

// The names that Claude Code looks for.
const (
	FolderName      = ".claude"
	FileName        = "settings.json"
	LocalFileName   = "settings.local.json"
	ManagedFileName = "managed-settings.json"
	DropInFolder    = "managed-settings.d"
)

// An Env is the machine as Claude Code would see it. Its paths are absolute and clean, and
// those of the host whatever the Target: another system sees the same files (target.OS.FromDisk).
type Env struct {
	FS vfs.FS
	target.Target
	// Machine is the system whose files FS holds, if that is not the host.
	Machine target.OS
	Home    string
	// Dir is the folder that the session starts in.
	Dir string
	// ConfigDir is CLAUDE_CONFIG_DIR as it is set: it may be empty or relative.
	ConfigDir string
	// ManagedDir replaces the system's folder of managed settings, if it is set. It may name a policy export.
	ManagedDir string
	// Device is left out with the system's folder.
	Device Device
	// FlagFile is the file that --settings names, if any.
	FlagFile string
	// Isolated leaves out the user's files and the system's managed files.
	Isolated bool
	// As gives files, by path, a layer. They replace that layer's own files.
	As map[string]Layer
	// Visit is set by LocateNeighbours.
	Visit Visit
}

// A Candidate is a path that Claude Code reads if it exists.
type Candidate struct {
	Layer Layer
	Path  string
}

// Foreign reports whether the target is another kind of system than FS shows, so that a path which is missing here may exist there.
func (e Env) Foreign() bool { return e.OS.Paths() != cmp.Or(e.Machine, target.Host).Paths() }

// onDisk returns the host's spelling of a path that is written in a file.
func (e Env) onDisk(path string) string {
	if paths := e.OS.Paths(); paths.IsAbs(path) {
		return e.OS.ToDisk(paths.Clean(path))
	}
	return path
}

// UserDir returns the user's configuration folder.
func (e Env) UserDir() string {
	switch {
	case e.ConfigDir == "":
		return target.Disk.Join(e.Home, FolderName)
	case target.Disk.IsAbs(e.ConfigDir):
		return target.Disk.Clean(e.ConfigDir)
	}
	return target.Disk.Join(e.Dir, e.ConfigDir) // "~" stays literal
}

// ReadsUserDir reports whether there is such a folder, and it is not left out.
func (e Env) ReadsUserDir() bool { return !e.Isolated && (e.Home != "" || e.ConfigDir != "") }

// PolicyDir returns the host's folder of managed settings, or "" if none is read.
func (e Env) PolicyDir() string {
	switch {
	case device.IsExport(e.ManagedDir):
		return ""
	case e.ManagedDir != "" || e.Isolated:
		return e.ManagedDir
	}
	return target.Host.ManagedDir()
}

// candidates returns every path to read, lowest first.
func (e Env) candidates() []Candidate {
	candidates := e.ownCandidates()
	named := func(c Candidate) bool { _, ok := e.As[c.Path]; return ok }
	for _, path := range slices.Sorted(maps.Keys(e.As)) {
		file := Candidate{e.As[path], path}
		if i := e.indexOfSameFile(candidates, path); i >= 0 && candidates[i].Layer == file.Layer {
			candidates[i] = file // a link's target takes the link's place
			continue
		}
		candidates = append(slices.DeleteFunc(candidates, func(c Candidate) bool {
			return c.Path == path || c.Layer == file.Layer && !named(c)
		}), file)
	}
	slices.SortStableFunc(candidates, func(a, b Candidate) int { return cmp.Compare(a.Layer, b.Layer) })
	return candidates
}

func (e Env) ownCandidates() []Candidate {
	return slices.Clone(Remember(e, Question{Topic: "candidates"}, Env.findCandidates))
}

func (e Env) findCandidates() []Candidate {
	var candidates []Candidate
	add := func(layer Layer, elements ...string) {
		// A file is read once: started in the home folder, the project file is the user's (location/home).
		path := target.Disk.Join(elements...)
		if !slices.ContainsFunc(candidates, func(c Candidate) bool { return c.Path == path }) {
			candidates = append(candidates, Candidate{layer, path})
		}
	}
	if e.ReadsUserDir() {
		add(User, e.UserDir(), FileName)
	}
	if !e.Hides(target.Disk.Join(e.Dir, FolderName)) {
		add(Project, e.Dir, FolderName, FileName)
		add(Local, e.Dir, FolderName, LocalFileName)
	}
	// Claude Code looks from where a linked start folder leads.
	start := vfs.RealPath(e.FS, e.Dir)
	if root := mainCheckout(e.FS, start); root != "" && root != start && root != vfs.RealPath(e.FS, e.Home) && e.OS != target.Windows && e.Has(schema.LocalFileAtRoot) {
		add(Local, root, FolderName, LocalFileName)
	}
	if e.FlagFile != "" {
		candidates = append(candidates, Candidate{Flag, e.FlagFile})
	}
	if device.IsExport(e.ManagedDir) {
		add(Managed, e.ManagedDir)
	} else if dir := e.PolicyDir(); dir != "" {
		add(Managed, dir, ManagedFileName)
		entries, _ := e.FS.ReadDir(target.Disk.Join(dir, DropInFolder)) // Claude Code, too, does without the folder
		for _, entry := range entries {
			if isDropInName(entry.Name()) && !entry.IsDir() {
				add(Managed, dir, DropInFolder, entry.Name())
			}
		}
	}
	return candidates
}

func isDropInName(name string) bool {
	return strings.HasSuffix(name, ".json") && !strings.HasPrefix(name, ".")
}

// indexOfSameFile returns the candidate that is at path or, failing that, leads to the same file.
func (e Env) indexOfSameFile(candidates []Candidate, path string) int {
	if i := slices.IndexFunc(candidates, func(c Candidate) bool { return c.Path == path }); i >= 0 {
		return i
	}
	target := vfs.RealPath(e.FS, path)
	return slices.IndexFunc(candidates, func(c Candidate) bool { return !e.Hides(c.Path) && vfs.RealPath(e.FS, c.Path) == target })
}

// AnchorOf returns the folder that a leading "/" means in the path rules of a document.
func (e Env) AnchorOf(d *Document) string { return e.anchor(Candidate{d.Layer, d.Path}) }

// anchor returns the folder that a leading "/" means in the path rules of a file.
func (e Env) anchor(file Candidate) string {
	switch file.Layer {
	case User:
		return e.UserDir()
	case Flag:
		return target.Disk.Dir(file.Path)
	}
	return e.Dir
}
