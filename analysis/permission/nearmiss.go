package permission

import (
	"slices"
	"strings"
)

// A NearMiss is a rule that a reader would expect to match a call, but that does not.
type NearMiss struct {
	Rule *Rule
	Mismatch
}

// A Mismatch is what keeps a rule from matching. The zero value means that the rule is not near.
type Mismatch struct {
	Code MismatchCode
	// Detail is the word, variable or folder that the code is about, if any. It is not masked.
	Detail string
}

// A MismatchCode names one kind of mismatch.
type MismatchCode uint8

// The mismatches. Only an allow rule fails to see behind a disguise.
const (
	NeedsSpace MismatchCode = iota + 1
	NeedsWildcard
	NeedsEnd
	NeedsAdjacentWords
	NeedsSameCase
	NeedsOwnShell
	BehindVariable
	BehindLauncher
	BehindFolder
	BehindQuoting
	Excepted
	NeedsDoubleSlash
	OutsideRoot
	AnchoredElsewhere
	OnlySubdomains
	NoSubdomains
)

const maxNearMisses = 5

// NearMisses returns a few rules that almost match the call and would have changed its result, in file order.
func (p *Policy) NearMisses(call Call, result Result) []NearMiss {
	var text string
	var explain func(*Rule) Mismatch
	switch subject := call.Subject(); {
	case OtherShell(call.Tool) != "":
		line := read(subject)
		text = subject + " " + strings.ToLower(subject)
		explain = func(rule *Rule) Mismatch { return missedCommand(rule, call.Tool, line) }
	case call.Tool == "Read" || isEditor(call.Tool):
		path := p.absolute(p.Dir, subject)
		text = p.foldPath(path)
		explain = func(rule *Rule) Mismatch { return p.missedPath(rule, call.Tool, path) }
	case call.Tool == "WebFetch":
		host := hostOf(subject)
		text = strings.ReplaceAll(host, ".", "/")
		explain = func(rule *Rule) Mismatch { return missedHost(rule, host) }
	default:
		return nil
	}
	// A rule's word may be only the start of the call's: "test" in "test:unit".
	positions := slices.Sorted(p.indexed().candidates(new(termsOf(string(literal(text+" "+wordStarts(text))))), noTerms))
	var misses []NearMiss
	for _, position := range positions {
		rule := p.Rules[position]
		if rule.List.Decision() == result.Decision || rule.List != Deny && result.Decision == Denied && result.Rule != nil {
			continue
		}
		if mismatch := explain(rule); mismatch.Code != 0 && rule != result.Rule && !slices.Contains(result.Lost, rule) {
			if misses = append(misses, NearMiss{rule, mismatch}); len(misses) == maxNearMisses {
				break
			}
		}
	}
	return misses
}

// wordStarts returns the end of every beginning of a word in text, each as a word of its own.
func wordStarts(text string) string {
	var starts strings.Builder
	for word := range strings.FieldsSeq(text) {
		for end := 1; end < len(word); end++ {
			starts.WriteString(word[max(0, end-3):end])
			starts.WriteByte(' ')
		}
	}
	return starts.String()
}

func missedCommand(rule *Rule, tool string, line *reading) Mismatch {
	if rule.Kind != Command || rule.Tool != "Bash" {
		return Mismatch{}
	}
	if tool != rule.Tool {
		if slices.ContainsFunc(line.parts, func(part spellings) bool { return slices.ContainsFunc(part.of(rule.List), rule.containsCommand) }) {
			return Mismatch{Code: NeedsOwnShell}
		}
		return Mismatch{}
	}
	fixed := string(rule.fixed())
	for i, part := range line.parts {
		own := part.of(rule.List)
		starts := func(prefix string) bool {
			return slices.ContainsFunc(own, func(spelling glob) bool { return strings.HasPrefix(string(spelling), prefix) })
		}
		switch {
		case slices.ContainsFunc(own, rule.containsCommand):
		case slices.ContainsFunc(part.restrict, rule.containsCommand):
			return disguise(line, i)
		case rule.optionalTail() && starts(fixed):
			return Mismatch{NeedsSpace, glob(fixed[strings.LastIndexByte(fixed, ' ')+1:]).fill("")}
		case rule.Form == Exact && starts(fixed+" "):
			return Mismatch{Code: NeedsWildcard}
		case !rule.glob.isLiteral() && !strings.HasSuffix(fixed, "*") && !rule.optionalTail() && slices.ContainsFunc(own, (rule.glob+" *").contains):
			return Mismatch{NeedsEnd, glob(strings.TrimSpace(fixed[strings.LastIndexByte(fixed, '*')+1:])).fill("")}
		case slices.ContainsFunc(own, func(spelling glob) bool { return rule.containsCommand(glob(strings.ToLower(string(spelling)))) }):
			return Mismatch{Code: NeedsSameCase}
		case rule.optionalTail() && strings.Contains(fixed, " ") && slices.ContainsFunc(own, (glob(strings.ReplaceAll(fixed, " ", "* "))+"*").contains):
			return Mismatch{Code: NeedsAdjacentWords}
		}
	}
	return Mismatch{}
}

// disguise says what stands between an allow rule and the command.
func disguise(line *reading, i int) Mismatch {
	command := line.Commands[i]
	start := allowStart(command)
	args := values(command.Words[start:])
	if n, script := launch(args); n > 0 || script != "" {
		name, _, isAssignment := strings.Cut(args[0], "=")
		if isAssignment {
			return Mismatch{BehindVariable, name}
		}
		return Mismatch{BehindLauncher, name}
	}
	if strings.Contains(args[0], "/") {
		return Mismatch{BehindFolder, args[0]}
	}
	return Mismatch{Code: BehindQuoting}
}

func (p *Policy) missedPath(rule *Rule, tool, path string) Mismatch {
	if rule.Kind != Path || rule.Tool == "Cd" || (rule.Tool == "Read") != (tool == "Read") || p.matchesPath(rule, path) {
		return Mismatch{}
	}
	names, extent := appendLiterals(nil, p.foldPath(path), "/"), rule.appendExtent(nil, false)
	root := p.rootOf(rule)
	switch {
	case containsSegments(append(appendLiterals(nil, p.foldPath(root), "/"), extent...), names):
		return Mismatch{Code: Excepted}
	case rule.Root == AnchorRoot && containsSegments(extent, names):
		return Mismatch{NeedsDoubleSlash, root}
	case rule.Root == FileSystemRoot || !containsSegments(append([]segment{anyDepth}, extent...), names) || rule.lastSegment() == anyName && len(rule.segments) < 3:
		return Mismatch{}
	case rule.segments[0] == anyDepth:
		return Mismatch{OutsideRoot, root}
	}
	return Mismatch{AnchoredElsewhere, root}
}

func missedHost(rule *Rule, host string) Mismatch {
	if rule.Kind != Domain || rule.matchesHost(host) {
		return Mismatch{}
	}
	if rule.matchesHost("www."+host) && rule.segments[0] == anyDepth {
		return Mismatch{Code: OnlySubdomains}
	}
	if containsSegments(append([]segment{anyDepth}, rule.segments...), appendLiterals(nil, host, ".")) {
		return Mismatch{Code: NoSubdomains}
	}
	return Mismatch{}
}
