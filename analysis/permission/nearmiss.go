package permission

import (
	"slices"
	"strings"
)

// A NearMiss is a rule that a reader would expect to match a call, but that does not.
type NearMiss struct {
	Rule *Rule
	// Reason continues a sentence that starts with the rule, as in "needs a space after `test`".
	Reason string
}

const maxNearMisses = 5

// NearMisses returns a few rules that almost match the call and would have changed its result, in file order.
func (p *Policy) NearMisses(call Call, result Result) []NearMiss {
	var text string
	var explain func(*Rule) string
	switch subject := call.Subject(); {
	case call.Tool == "Bash":
		line := read(subject)
		text = subject + " " + strings.ToLower(subject)
		explain = func(rule *Rule) string { return missedCommand(rule, line) }
	case call.Tool == "Read" || isEditor(call.Tool):
		path := p.absolute(p.Dir, subject)
		text = p.foldPath(path)
		explain = func(rule *Rule) string { return p.missedPath(rule, call.Tool, path) }
	case call.Tool == "WebFetch":
		host := hostOf(subject)
		text = strings.ReplaceAll(host, ".", "/")
		explain = func(rule *Rule) string { return missedHost(rule, host) }
	default:
		return nil
	}
	// A rule's word may be only the start of the call's: "test" in "test:unit".
	positions := slices.Sorted(p.indexed().candidates(termsOf(string(literal(text+" "+wordStarts(text)))), terms{}))
	var misses []NearMiss
	for _, position := range positions {
		rule := p.Rules[position]
		if rule.List.Decision() == result.Decision || rule.List != Deny && result.Decision == Denied && result.Rule != nil {
			continue
		}
		if reason := explain(rule); reason != "" && rule != result.Rule && !slices.Contains(result.Lost, rule) {
			if misses = append(misses, NearMiss{rule, reason}); len(misses) == maxNearMisses {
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

func missedCommand(rule *Rule, line *reading) string {
	if rule.Kind != Command || rule.Tool != "Bash" {
		return ""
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
			return "does not see " + disguise(line, i) + ", as it is an allow rule"
		case rule.optionalTail() && starts(fixed):
			return "needs a space after `" + glob(fixed[strings.LastIndexByte(fixed, ' ')+1:]).fill("") + "`"
		case rule.Form == Exact && starts(fixed+" "):
			return "matches only the exact command; end it in ` *` to take in arguments"
		case !rule.glob.isLiteral() && !strings.HasSuffix(fixed, "*") && !rule.optionalTail() && slices.ContainsFunc(own, (rule.glob+" *").contains):
			return "matches only if nothing follows `" + glob(strings.TrimSpace(fixed[strings.LastIndexByte(fixed, '*')+1:])).fill("") + "`"
		case slices.ContainsFunc(own, func(spelling glob) bool { return rule.containsCommand(glob(strings.ToLower(string(spelling)))) }):
			return "is case-sensitive"
		case rule.optionalTail() && strings.Contains(fixed, " ") && slices.ContainsFunc(own, (glob(strings.ReplaceAll(fixed, " ", "* "))+"*").contains):
			return "needs its words next to each other, with no option between them"
		}
	}
	return ""
}

// disguise says what stands between an allow rule and the command.
func disguise(line *reading, i int) string {
	command := line.Commands[i]
	start := allowStart(command)
	args := values(command.Words[start:])
	if n, script := launch(args); n > 0 || script != "" {
		name, _, isAssignment := strings.Cut(args[0], "=")
		if isAssignment {
			return "past the variable `" + name + "`"
		}
		return "past `" + name + "`"
	}
	if strings.Contains(args[0], "/") {
		return "past the folder in `" + args[0] + "`"
	}
	return "through quotes, escapes or extra spaces"
}

func (p *Policy) missedPath(rule *Rule, tool, path string) string {
	if rule.Kind != Path || rule.Tool == "Cd" || (rule.Tool == "Read") != (tool == "Read") || p.matchesPath(rule, path) {
		return ""
	}
	names, extent := appendLiterals(nil, p.foldPath(path), "/"), rule.appendExtent(nil, false)
	root := p.rootOf(rule)
	switch {
	case containsSegments(append(appendLiterals(nil, p.foldPath(root), "/"), extent...), names):
		return "has an exception for this file"
	case rule.Root == AnchorRoot && containsSegments(extent, names):
		return "starts at " + root + "; a path from the file system's root starts with `//`"
	case rule.Root == FileSystemRoot || !containsSegments(append([]segment{anyDepth}, extent...), names) || rule.lastSegment() == anyName && len(rule.segments) < 3:
		return ""
	case rule.segments[0] == anyDepth:
		return "reaches only files under " + root
	}
	return "is anchored at " + root + ", so it matches only " + p.ResolvedPath(rule)
}

func missedHost(rule *Rule, host string) string {
	if rule.Kind != Domain || rule.matchesHost(host) {
		return ""
	}
	if rule.matchesHost("www."+host) && rule.segments[0] == anyDepth {
		return "matches subdomains, but not the host itself"
	}
	if containsSegments(append([]segment{anyDepth}, rule.segments...), appendLiterals(nil, host, ".")) {
		return "does not match subdomains; a rule that starts with `*.` does"
	}
	return ""
}
