package permission

import (
	"cmp"
	"iter"
)

// An Answer says whether one rule leaves another nothing to do.
type Answer uint8

// The answers, weakest first. Only Yes justifies removing a rule.
const (
	No      Answer = iota
	Unknown        // it may, but that cannot be shown
	// Partly means that a stronger list takes away only part of what the rule
	// does. For paths it holds for the file tools, but not for shell commands or
	// (under a bare Edit) for Write. For an ask prefix, the bare command still asks.
	Partly
	Yes
)

// A Coverage is the result of comparing two rules.
type Coverage struct {
	Answer Answer
	// AssumesStart is set if the answer holds only for sessions that start in
	// the policy's Dir. It is never set for two rules of one list.
	AssumesStart bool
}

// Covers reports whether broad leaves narrow nothing to do: it overrides narrow
// if its list is stronger, and makes it redundant if the list is the same. Equal
// rules cover each other. A rule is redundant only if it is so in the sandbox and
// on every machine too. Whether both files apply in the same places is the
// caller's concern.
func (p *Policy) Covers(broad, narrow *Rule) Coverage {
	if !mayCover(broad, narrow) {
		return Coverage{}
	}
	coverage := p.compare(broad, narrow)
	if broad.List != narrow.List {
		return coverage
	}
	switch {
	case coverage.Answer == Partly:
		return Coverage{}
	case coverage.AssumesStart:
		return Coverage{Answer: Unknown}
	case coverage.Answer == Yes:
		if gap := p.gap(broad, narrow); gap != NoGap && (gap != InAutoMode || p.Mode == ModeAuto) {
			return Coverage{Answer: Unknown}
		}
	}
	return coverage
}

func mayCover(broad, narrow *Rule) bool {
	return broad != narrow && broad.List >= narrow.List && !broad.Dead() && !narrow.Dead() && !broad.Exception && !narrow.Exception
}

// rivals yields the rules that the index cannot rule out as coverers of narrow.
func (p *Policy) rivals(narrow *Rule) iter.Seq[*Rule] {
	return func(yield func(*Rule) bool) {
		x := p.indexed()
		root := noTerms
		if narrow.Kind == Path {
			root = cmp.Or(x.roots[p.rootOf(narrow)], noTerms)
		}
		for position := range x.candidates(&narrow.terms, root) {
			if !yield(x.rules[position]) {
				return
			}
		}
	}
}

// Coverers yields, in no order, the policy's rules that cover narrow wholly or
// partly. Of the repeats of a rule in one list of one file, it yields only the first.
func (p *Policy) Coverers(narrow *Rule) iter.Seq2[*Rule, Coverage] {
	return func(yield func(*Rule, Coverage) bool) {
		for broad := range p.rivals(narrow) {
			if coverage := p.Covers(broad, narrow); coverage.Answer >= Partly && !yield(broad, coverage) {
				return
			}
		}
	}
}

func (p *Policy) compare(broad, narrow *Rule) Coverage {
	switch {
	case broad.Kind == Path && narrow.Kind == Path:
		return p.comparePaths(broad, narrow)
	case broad.Kind == WholeTool:
		return Coverage{Answer: p.compareWholeTool(broad, narrow)}
	case narrow.Kind == WholeTool:
		return Coverage{Answer: compareWithWholeTool(broad, narrow)}
	case broad.Tool != narrow.Tool || broad.Kind != narrow.Kind:
		return Coverage{}
	case narrow.Param != "" && (broad.Param != narrow.Param || !broad.value.contains(narrow.value)):
		return Coverage{}
	}
	switch broad.Kind {
	case Command:
		return Coverage{Answer: p.compareCommands(broad, narrow)}
	case Domain:
		return Coverage{Answer: yesIf(containsSegments(broad.segments, narrow.segments))}
	case Named:
		return Coverage{Answer: yesIf(broad.glob.contains(narrow.glob))}
	}
	return Coverage{Answer: Yes} // Parameter
}

func yesIf(condition bool) Answer {
	if condition {
		return Yes
	}
	return No
}

// names reports whether the pattern matches every call of a tool.
func (p *Pattern) names(tool string) bool { return p.Kind == WholeTool && p.glob.contains(glob(tool)) }

func (p *Policy) compareWholeTool(broad, narrow *Rule) Answer {
	tool := glob(narrow.Tool)
	if narrow.Kind == WholeTool {
		tool = narrow.glob
	}
	named := broad.glob.contains(tool)
	stopsEdits := broad.List == Deny && narrow.List != Deny && broad.Tool == "Read" && (tool == "Edit" || tool == "Write")
	switch {
	case !named && !stopsEdits:
		return No
	case narrow.Kind == Path && narrow.Tool != "Cd":
		// A path rule reaches other tools and shell commands; a bare name does not.
		if broad.List == Allow || !broad.names("Bash") || !broad.names("Read") || !broad.names("Write") || !broad.names("NotebookEdit") {
			return Partly
		}
	case broad.List == Allow && broad.staysInWorkingDirs() && !narrow.staysInWorkingDirs():
		return No
	case narrow.Kind == Command && narrow.Tool == "Bash":
		if broad.List == Allow && narrow.Form != Wildcard && len(narrow.fixedReading().Commands) > 1 {
			return Unknown // it beats ask rules on its parts; the bare name does not
		}
		if broad.List == Ask && (p.Sandbox.MayApprove || p.Undercut(narrow) != nil) {
			return Unknown
		}
	}
	return Yes
}

// staysInWorkingDirs reports whether this is Read(*) or its like, which in allow is less than the bare name.
func (p *Pattern) staysInWorkingDirs() bool {
	return p.Specifier == "*" && (p.Tool == "Read" || isEditor(p.Tool))
}

func isEditor(tool string) bool { return tool == "Edit" || tool == "Write" || tool == "NotebookEdit" }

// compareWithWholeTool recognises a specifier that matches every call of narrow's tool.
func compareWithWholeTool(broad, narrow *Rule) Answer {
	if broad.List == narrow.List {
		return No
	}
	everything := []segment{anyName, anyDepth}
	switch broad.Kind {
	case Domain:
		return yesIf(narrow.Tool == broad.Tool && containsSegments(broad.segments, everything))
	case Path:
		governs := broad.Tool == narrow.Tool || broad.Tool == "Edit" && isEditor(narrow.Tool)
		return yesIf(governs && broad.Root == FileSystemRoot && containsSegments(broad.appendExtent(nil, true), everything))
	}
	return No
}
