package permission

import (
	"strings"

	"settings-ls/analysis/shell"
	"settings-ls/schema"
)

// expandHome replaces the one variable that Claude Code resolves.
func (p *Policy) expandHome(word string) string {
	if word == "$HOME" || strings.HasPrefix(word, "$HOME/") {
		return p.Home + word[len("$HOME"):]
	}
	return word
}

// checkPath checks one path that a command of either shell reads or writes. Ask rules play no part here.
// local says whether being in a working directory is enough.
func (s *shellJudge) checkPath(written string, writes, local bool) verdict {
	tool, denied, outside := "Read", ReadsDenied, ReadsOutside
	if writes {
		tool, denied, outside = "Edit", WritesDenied, WritesOutside
	}
	name := s.expandHome(s.OS.Paths().ToSlash(written))
	obscure := strings.ContainsAny(name, "$`") || writes && (strings.ContainsAny(name, "{}") && s.call.Tool != "PowerShell" || strings.Contains(name, shell.Computed))
	wildcard := strings.IndexAny(name, "*?[")
	if wildcard >= 0 && writes {
		return because(objected, WritesGlob, written)
	} else if wildcard >= 0 {
		name = name[:strings.LastIndexByte(name[:wildcard], '/')+1]
	}
	for _, dir := range s.dirs {
		if deny := s.pathRules(tool, s.absolute(dir, name))[Deny]; deny != nil && (dir == s.Dir || !s.overlooks(schema.PathRulesFollowCd)) {
			return verdict{refused, Reason{Code: denied, Detail: written}, deny}
		}
	}
	file := s.absolute(s.dirs[0], name)
	if strings.HasPrefix(name, "$PWD/") && !writes && s.perhaps(UnsurePWD) {
		return verdict{}
	}
	if obscure || strings.HasPrefix(name, "~") && !s.OS.Paths().Within(file, s.Home) || climbsBack(s.OS.Paths().ToSlash(written)) {
		return because(objected, UnclearPath, written)
	}
	if s.namesShare(written) {
		return because(objected, NetworkPath, written)
	}
	if whole := s.withDrive(file); whole != file && !writes && s.perhaps(UnsureDrive, written) {
		file = whole
	}
	if protection := s.protection(file); writes && protection != "" {
		return protectedVerdict(protection)
	}
	if allow := s.pathRules(tool, file)[Allow]; allow != nil {
		return verdict{approved, Reason{Code: PathAllowed, Detail: written}, allow}
	}
	switch inside := s.inWorkingDir(file); {
	case inside && local && (!writes || s.writesInWorkingDir(file)):
		return verdict{}
	case inside:
		return because(objected, WritesInside, written)
	}
	return because(objected, outside, written)
}

// climbsBack reports whether ".." follows a name, which could be a link.
func climbsBack(written string) bool {
	named := false
	for name := range strings.SplitSeq(written, "/") {
		if name == ".." && named {
			return true
		}
		named = named || name != ".." && name != "." && name != ""
	}
	return false
}
