package permission

import (
	"slices"
	"strings"

	"settings-ls/analysis/vfs"
	"settings-ls/schema"
)

// folders are the places that a policy's decisions depend on, looked up once.
type folders struct {
	// working holds the start folder and the additional directories that exist, each with its real path.
	working []string
	// unseen are those of them that only another system's disk could show.
	unseen []string
	// real maps the root of each path rule to its real path.
	real map[string]string
}

func (p *Policy) places() *folders {
	p.findFolders.Do(func() {
		p.folders.working = p.spellingsOfPath(p.Dir)
		for _, written := range p.AdditionalDirs {
			// A folder that is missing at the start is ignored, and so is "//a" (additional-directories/default).
			switch dir := p.directory(written); {
			case strings.HasPrefix(written, "//"):
			case p.mayBeDir(dir):
				p.folders.working = append(p.folders.working, p.spellingsOfPath(dir)...)
			case p.FS != nil && p.Foreign && p.OS.Paths().IsAbs(p.fromGitBash(written)):
				p.folders.working, p.folders.unseen = append(p.folders.working, dir), append(p.folders.unseen, dir)
			}
		}
		p.folders.real = map[string]string{}
		for root := range p.indexed().roots {
			spellings := p.spellingsOfPath(root)
			p.folders.real[root] = spellings[len(spellings)-1]
		}
	})
	return &p.folders
}

func (p *Policy) directory(written string) string { return p.withDrive(p.absolute(p.Dir, written)) }

// DirectoryOnDisk returns where the host would have an entry of additionalDirectories, or "" if it is on a network share.
func (p *Policy) DirectoryOnDisk(written string) string { return p.onDisk(p.directory(written)) }

// absolute resolves a path as a tool or a shell would, from a folder. On Windows, one that names no drive gets none.
func (p *Policy) absolute(from, path string) string { return p.resolve(from, p.fromGitBash(path)) }

// resolve is absolute where /c does not stand for a drive.
func (p *Policy) resolve(from, path string) string {
	switch paths := p.OS.Paths(); {
	case path == "~" || strings.HasPrefix(path, "~/"):
		return paths.Join(p.Home, path[1:])
	case p.onWindows() && hasDrive(path):
		return onDrive(from, path)
	case strings.HasPrefix(paths.ToSlash(path), "/"):
		return paths.Clean(path)
	default:
		return paths.Join(from, path)
	}
}

// fileOf returns the file that a file tool's call is about.
func (p *Policy) fileOf(call Call) string {
	return p.absolute(p.Dir, strings.TrimSpace(call.Subject()))
}

// spellingsOfPath returns the path, and then where it leads if that is elsewhere.
func (p *Policy) spellingsOfPath(path string) []string {
	spellings := []string{path}
	if p.onWindows() && path != "" {
		path = p.asWindowsOpens(path)
		spellings = append(spellings, path)
	}
	if file := p.onDisk(path); file != "" {
		if end := vfs.RealPath(p.FS, file); end != file {
			spellings = append(spellings, p.OS.FromDisk(end))
		}
	}
	return slices.Compact(spellings)
}

// onDisk returns the host's path of a file, or "" if it is not to be looked at: that would log on to a share.
func (p *Policy) onDisk(path string) string {
	if paths := p.OS.Paths(); p.FS == nil || p.isRemote(path) && paths.Volume(path) != paths.Volume(p.Dir) {
		return ""
	}
	return p.OS.ToDisk(path)
}

func (p *Policy) mayBeDir(path string) bool {
	file := p.onDisk(path)
	return file != "" && vfs.MayBeDir(p.FS, file)
}

// writesInWorkingDir is inWorkingDir for a call that could create the folder, and so does not show that it exists.
func (j *judge) writesInWorkingDir(path string) bool {
	unseen := slices.IndexFunc(j.places().unseen, func(dir string) bool { return j.OS.Paths().Within(path, dir) })
	return j.inWorkingDir(path) && (unseen < 0 || j.OS.Paths().Within(path, j.Dir) || j.perhaps(UnseenDirectory, j.places().unseen[unseen]))
}

func (p *Policy) inWorkingDir(path string) bool {
	for _, spelling := range p.spellingsOfPath(path) {
		if !slices.ContainsFunc(p.places().working, func(dir string) bool { return p.OS.Paths().Within(spelling, dir) }) {
			return false
		}
	}
	return true
}

// matchesPath reports whether a path rule reaches the file at an absolute path.
func (p *Policy) matchesPath(rule *Rule, path string) bool {
	roots := []string{p.rootOf(rule)}
	if rule.Root == WorkingRoot && rule.List != Allow && p.has(schema.RulesReachAddedFolders) {
		roots = p.places().working
	} else if rule.Root != FileSystemRoot {
		roots = append(roots, p.places().real[roots[0]])
	}
	spell := p.foldPath
	if rule.List == Allow {
		spell = p.posixPath // letter case counts, but only in the root (path/root-letter-case)
	}
	path = spell(path)
	return slices.ContainsFunc(roots, func(root string) bool {
		below, ok := strings.CutPrefix(path, strings.TrimSuffix(spell(root), "/")+"/")
		return ok && root != "" && p.matchesBelow(rule, appendLiterals(nil, strings.ToLower(below), "/"))
	})
}

// matchesBelow follows gitignore: a folder that matches takes along all that is
// in it, and an exception undoes a match only on the very name that matched.
func (p *Policy) matchesBelow(rule *Rule, names []segment) bool {
	matchesAt := func(rule *Rule, depth int) bool {
		return (!rule.folder || depth < len(names)) && containsSegments(rule.segments, names[:depth])
	}
	if !containsSegments(rule.appendExtent(nil, false), names) {
		return false
	}
	exceptions := p.exceptionsAfter(rule)
	if len(exceptions) == 0 {
		return true
	}
	for depth := 1; depth <= len(names); depth++ {
		if matchesAt(rule, depth) && !slices.ContainsFunc(exceptions, func(e *Rule) bool { return matchesAt(e, depth) }) {
			return true
		}
	}
	return false
}

// pathRules finds the Read or Edit rules for a file. Ask and deny rules may
// match either end of a link; both ends must be allowed (path/symlinks).
func (j *judge) pathRules(tool, path string) ruleSet {
	var rules ruleSet
	for i, spelling := range j.spellingsOfPath(path) {
		found := j.find(string(literal(j.foldPath(spelling))), func(rule *Rule) bool {
			return rule.Kind == Path && rule.Tool == tool && j.matchesPath(rule, spelling)
		})
		for list, rule := range found {
			if i == 0 || List(list) == Allow && rule == nil || List(list) != Allow && rules[list] == nil {
				rules[list] = rule
			}
		}
	}
	return rules
}

func (j *judge) readFile(path string) verdict {
	rules := j.pathRules("Read", path)
	switch name := j.ambiguousName(path); {
	case rules[Deny] != nil || rules[Ask] != nil:
		return rules.strongest(noRule)
	case j.mayReachNetwork(path):
		return because(guarded, NetworkPath, path)
	case name != "" && !j.classifies():
		return because(objected, AmbiguousName, name)
	case j.inWorkingDir(path):
		return because(approved, ReadInside)
	case rules[Allow] != nil:
		return by(rules[Allow])
	}
	if edit := j.pathRules("Edit", path).strongest(noRule); edit.grade == approved && j.protection(path) == "" {
		return verdict{approved, Reason{Code: EditImpliesRead}, edit.rule}
	}
	if j.classifies() {
		return because(approved, ReadInAutoMode)
	}
	return j.unlessInternal(path, because(objected, ReadOutside))
}

func (j *judge) editFile(path string) verdict {
	rules := j.pathRules("Edit", path)
	if rules[Deny] == nil && j.call.Tool != "NotebookEdit" && (j.call.Tool != "Write" || j.has(schema.ReadRulesStopWrites)) {
		for _, unreadable := range []*Rule{j.wholeToolRules("Read")[Deny], j.pathRules("Read", path)[Deny]} {
			if unreadable != nil {
				return verdict{refused, Reason{Code: UnreadableFile}, unreadable}
			}
		}
	}
	switch protection := j.protection(path); {
	case rules[Deny] != nil || rules[Ask] != nil:
		return rules.strongest(noRule)
	case j.mayReachNetwork(path):
		return because(guarded, NetworkPath, path)
	case protection != "":
		return j.unlessInternal(path, protectedVerdict(protection))
	case j.Mode == ModePlan:
		return because(guarded, EditInPlanMode)
	case rules[Allow] != nil:
		return by(rules[Allow])
	case j.acceptsEdits() && j.writesInWorkingDir(path):
		return because(approved, EditAccepted, j.Mode)
	}
	return j.unlessInternal(path, noRule)
}

func (p *Policy) acceptsEdits() bool { return p.Mode == ModeAcceptEdits || p.Mode == ModeAuto }

// unlessInternal returns v, except for the folders where Claude Code keeps a session's own files.
func (j *judge) unlessInternal(path string, v verdict) verdict {
	internal := j.OS.Paths().Within(path, j.OS.Paths().Join(j.Dir, ".claude", "agent-memory")) || strings.HasPrefix(path, "/tmp/claude") ||
		j.ConfigDir != "" && slices.ContainsFunc([]string{"projects", "plans", "agent-memory", "tasks", "teams"}, func(name string) bool {
			return j.OS.Paths().Within(path, j.OS.Paths().Join(j.ConfigDir, name))
		})
	if internal && j.perhaps(MaybeInternal) {
		return because(approved, InternalFile)
	}
	return v
}
