package permission

import (
	"slices"
	"strings"
)

// A Gap is where a rule still counts although another covers it in the policy's own session.
type Gap uint8

// The gaps.
const (
	NoGap     Gap = iota
	Elsewhere     // with another home folder, start folder or operating system
	InSandbox
	InAutoMode
)

// Replacement returns a rule, among those that eligible accepts, that leaves narrow
// nothing to do in every mode, in the sandbox and on every machine. Failing that, it
// returns one that comes close and the gap that it leaves, or else nil.
func (p *Policy) Replacement(narrow *Rule, eligible func(*Rule) bool) (best *Rule, gap Gap) {
	for broad := range p.rivals(narrow) {
		if !mayCover(broad, narrow) || !eligible(broad) || p.compare(broad, narrow).Answer != Yes {
			continue
		}
		if best, gap = broad, p.gap(broad, narrow); gap == NoGap {
			break
		}
	}
	return best, gap
}

// Replaces reports whether broad leaves narrow nothing to do in every mode, in the sandbox and on every machine.
func (p *Policy) Replaces(broad, narrow *Rule) bool {
	return p.Covers(broad, narrow).Answer == Yes && p.gap(broad, narrow) == NoGap
}

// gap qualifies the answer that broad covers narrow.
func (p *Policy) gap(broad, narrow *Rule) Gap {
	switch {
	case broad.Text == narrow.Text && broad.List == narrow.List && (narrow.Root != AnchorRoot || broad.Anchor == narrow.Anchor):
	case broad.alternate != nil && !narrow.worksOnlyWith(broad), narrow.alternate != nil && !narrow.alternate.Dead():
		return Elsewhere
	case broad.Kind == Path && narrow.Kind == Path:
		return p.pathGap(broad, narrow)
	case narrow.Kind == Domain && narrow.List != Ask && !broad.names("Bash"):
		// The sandbox builds its lists of hosts from the allow and deny rules that name a domain.
		if broad.Kind != Domain || broad.List == Ask || strings.Contains(strings.TrimPrefix(broad.Specifier, domainPrefix+"*"), "*") {
			return InSandbox
		}
	case broad.List == Ask && broad.Kind == WholeTool && broad.names("Bash") && (narrow.Kind == Command || narrow.Kind == Domain || narrow.Kind == Path) && narrow.Tool != "PowerShell":
		return InSandbox // which stands in for a bare ask
	case broad.List == Allow && !narrow.grantsShellInSkill() && broad.leavesCodeOpen() != No && (broad.Kind != narrow.Kind || broad.glob != narrow.glob):
		return InAutoMode
	}
	return NoGap
}

// worksOnlyWith reports whether both rules are dead on the other kind of system.
func (r *Rule) worksOnlyWith(other *Rule) bool {
	return r.alternate != nil && r.alternate.Dead() && other.alternate.Dead()
}

func (p *Policy) pathGap(broad, narrow *Rule) Gap {
	everything := broad.Root == FileSystemRoot && broad.Specifier == "//**"
	together := p.startsInProject(broad) && p.startsInProject(narrow) || broad.Root == narrow.Root && p.rootOf(broad) == p.rootOf(narrow)
	cased := func(rule *Rule, broad bool) []segment {
		return (&Pattern{segments: rule.casedSegments(), folder: rule.folder}).appendExtent(nil, broad)
	}
	extent := cased(narrow, false)
	spreads := narrow.Root == WorkingRoot && narrow.List != Allow && broad.Root != WorkingRoot
	switch {
	case everything:
		return NoGap
	case together && !spreads:
	case broad.Root == FileSystemRoot:
		extent = slices.Insert(extent, 0, anyDepth)
	default:
		return Elsewhere
	}
	// Commands may write in the project anyway, so there only a deny rule tells the sandbox anything.
	feedsSandbox := narrow.List == Deny || narrow.List == Allow && narrow.Tool == "Edit" && !p.startsInProject(narrow)
	switch {
	case feedsSandbox && narrow.Tool != "Cd" && (!together || !containsInSandbox(broad, narrow)):
		return InSandbox
	case !containsSegments(cased(broad, true), extent): // letter case counts on Windows
		return Elsewhere
	}
	return NoGap
}

// containsInSandbox compares two path rules of one root as the sandbox reads them:
// anchored and by letter case. On Linux it skips a wildcard in an Edit rule, or right after "//".
func containsInSandbox(broad, narrow *Rule) bool {
	read := func(rule *Rule) (extent []segment, skipped bool) {
		_, text := cutRoot(strings.TrimSuffix(rule.Specifier, "/**"))
		first, _, _ := strings.Cut(strings.TrimPrefix(text, "/"), "/")
		skipped = rule.Tool == "Edit" && strings.ContainsAny(text, "*?[") || rule.Root == FileSystemRoot && strings.ContainsAny(first, "*?[")
		anchored := &Pattern{}
		anchored.compileSegments("/"+text, rule.List)
		if anchored.folder = false; len(anchored.segments) == 0 {
			return []segment{anyDepth}, skipped
		}
		return anchored.appendExtent(nil, rule == broad), skipped
	}
	b, broadSkipped := read(broad)
	n, narrowSkipped := read(narrow)
	return containsSegments(b, n) && (!broadSkipped || narrowSkipped)
}
