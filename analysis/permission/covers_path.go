package permission

import (
	"slices"
	"strings"
)

// rootOf returns the folder that a path rule starts from.
func (p *Policy) rootOf(rule *Rule) string {
	switch rule.Root {
	case AnchorRoot:
		return rule.Anchor
	case HomeRoot:
		return p.Home
	case FileSystemRoot:
		return "/"
	}
	return p.Dir
}

// startsInProject reports whether a path rule starts from the session's start folder.
func (p *Policy) startsInProject(rule *Rule) bool {
	return rule.Root == WorkingRoot || rule.Root == AnchorRoot && rule.Anchor == p.Dir
}

// posixPath returns an absolute path with slashes: C:\a as /c/a, and \\a\b as /a/b.
func (p *Policy) posixPath(path string) string {
	if volume := p.OS.Paths().Volume(path); len(volume) == len("C:") {
		path = "/" + strings.ToLower(volume[:1]) + path[len(volume):]
	} else if volume != "" {
		path = path[1:]
	}
	return p.OS.Paths().ToSlash(path)
}

// foldPath returns an absolute path as patterns see it.
func (p *Policy) foldPath(path string) string { return strings.ToLower(p.posixPath(path)) }

func (p *Pattern) lastSegment() segment { return p.segments[len(p.segments)-1] }

// appendExtent appends the segments of every file that the pattern reaches: a folder takes its descendants along.
func (p *Pattern) appendExtent(to []segment, broad bool) []segment {
	to = append(to, p.segments...)
	if p.folder {
		to = append(to, anyName)
	}
	// "*/**" and "**/*/**" are the same files, but only the second is seen to contain "**/a".
	if last := len(to) - 1; broad && to[last] == anyName {
		to = append(to[:last], anyDepth, anyName)
	}
	return append(to, anyDepth)
}

func (p *Policy) comparePaths(broad, narrow *Rule) Coverage {
	best := Yes
	switch {
	case broad.Tool == "Cd" || narrow.Tool == "Cd":
		// Cd patterns follow other rules, which are not modelled.
		return Coverage{Answer: yesIf(broad.Text == narrow.Text && broad.Anchor == narrow.Anchor)}
	case broad.Tool == "Read" && narrow.Tool == "Edit" && broad.List == Deny:
		best = Partly
	case broad.Tool != narrow.Tool:
		return Coverage{}
	case broad.List == Ask && narrow.List == Allow:
		best = Partly // ask rules do not reach shell commands
	}
	contained, assumesStart := p.containsPaths(broad, narrow)
	if !contained {
		return Coverage{}
	}
	for _, exception := range p.Exceptions(broad) {
		if !p.spares(exception, broad, narrow) {
			return Coverage{Answer: Unknown}
		}
	}
	return Coverage{best, assumesStart}
}

// containsPaths reports whether broad reaches every file that narrow does, exceptions apart.
func (p *Policy) containsPaths(broad, narrow *Rule) (contained, assumesStart bool) {
	contains := func(broadRoot, narrowRoot string, anywhere bool) bool {
		var broadBuffer, narrowBuffer [24]segment
		b := appendLiterals(broadBuffer[:0], p.foldPath(broadRoot), "/")
		n := appendLiterals(narrowBuffer[:0], p.foldPath(narrowRoot), "/")
		if anywhere {
			n = append(n, anyDepth)
		}
		return containsSegments(broad.appendExtent(b, true), narrow.appendExtent(n, false))
	}
	moves := p.startsInProject
	// An unprefixed ask or deny rule also holds in every additional directory.
	spreads := narrow.Root == WorkingRoot && narrow.List != Allow && broad.Root != WorkingRoot
	switch {
	case moves(broad) && moves(narrow) && !spreads:
		return contains("", "", false), false
	case !moves(broad) && !moves(narrow):
		return contains(p.rootOf(broad), p.rootOf(narrow), false), false
	case !moves(broad) && contains(p.rootOf(broad), "", true):
		return true, false
	case spreads && len(p.AdditionalDirs) > 0:
		return false, false
	}
	return contains(p.rootOf(broad), p.rootOf(narrow), false), true
}

// spares reports whether an exception to broad leaves it every file that narrow reaches.
func (p *Policy) spares(exception, broad, narrow *Rule) bool {
	// An exception acts on the name that the rule matched, so both rules must match the same name.
	if narrow.Root > AnchorRoot || p.rootOf(narrow) != p.Dir || broad.folder && !narrow.folder || !containsSegments(broad.segments, narrow.segments) {
		return false
	}
	return !mayShareName(exception, narrow) ||
		slices.ContainsFunc(p.exceptionsAfter(narrow), func(own *Rule) bool { return own.Text == exception.Text })
}
