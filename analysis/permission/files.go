package permission

import (
	"slices"
	"strings"

	"settings-ls/analysis/vfs"
)

// folders are the places that a policy's decisions depend on, looked up once.
type folders struct {
	// working holds the start folder and the additional directories that exist, each with its real path.
	working []string
	// real maps the root of each path rule to its real path.
	real map[string]string
}

func (p *Policy) places() *folders {
	p.findFolders.Do(func() {
		p.folders.working = p.spellingsOfPath(p.Dir)
		for _, written := range p.AdditionalDirs {
			// A folder that is missing at the start is ignored, and so is "//a" (additional-directories/default).
			if dir := p.absolute(p.Dir, written); !strings.HasPrefix(written, "//") && p.mayBeDir(dir) {
				p.folders.working = append(p.folders.working, p.spellingsOfPath(dir)...)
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

// absolute resolves a path as a tool or a shell would, from a folder.
func (p *Policy) absolute(from, path string) string {
	switch {
	case path == "~" || strings.HasPrefix(path, "~/"):
		return p.OS.Paths().Join(p.Home, path[1:])
	case p.OS.Paths().IsAbs(path) || strings.HasPrefix(path, "/"):
		return p.OS.Paths().Clean(path)
	}
	return p.OS.Paths().Join(from, path)
}

// spellingsOfPath returns the path, and then where it leads if that is elsewhere.
func (p *Policy) spellingsOfPath(path string) []string {
	file := p.OS.ToDisk(path)
	if p.FS == nil {
		return []string{path}
	}
	if target := vfs.RealPath(p.FS, file); target != file {
		return []string{path, p.OS.FromDisk(target)}
	}
	return []string{path}
}

func (p *Policy) mayBeDir(path string) bool {
	return p.FS != nil && vfs.MayBeDir(p.FS, p.OS.ToDisk(path))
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
	root := p.rootOf(rule)
	roots := []string{root, p.places().real[root]}
	if rule.Root == WorkingRoot && rule.List != Allow {
		roots = p.places().working
	}
	path = p.foldPath(path)
	return slices.ContainsFunc(roots, func(root string) bool {
		below, ok := strings.CutPrefix(path, strings.TrimSuffix(p.foldPath(root), "/")+"/")
		return ok && root != "" && p.matchesBelow(rule, appendLiterals(nil, below, "/"))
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
	exceptions := slices.Collect(p.indexed().exceptionsTo(rule))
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
	switch {
	case rules[Deny] != nil || rules[Ask] != nil:
		return rules.strongest(noRule)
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
	if rules[Deny] == nil && j.call.Tool != "NotebookEdit" {
		for _, unreadable := range []*Rule{j.wholeToolRules("Read")[Deny], j.pathRules("Read", path)[Deny]} {
			if unreadable != nil {
				return verdict{refused, Reason{Code: UnreadableFile}, unreadable}
			}
		}
	}
	switch protection := j.protection(path); {
	case rules[Deny] != nil || rules[Ask] != nil:
		return rules.strongest(noRule)
	case protection != "":
		return j.unlessInternal(path, protectedVerdict(protection))
	case j.Mode == ModePlan:
		return because(guarded, EditInPlanMode)
	case rules[Allow] != nil:
		return by(rules[Allow])
	case j.acceptsEdits() && j.inWorkingDir(path):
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
