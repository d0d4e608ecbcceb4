package permission

import (
	"cmp"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// hostOf returns the host of a URL as rules see it; "" if it has none.
func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	if host := parsed.Hostname(); strings.Contains(host, ":") {
		return "[" + strings.ToLower(host) + "]"
	}
	return canonicalHost(parsed.Hostname())
}

func (p *Pattern) matchesHost(host string) bool {
	return p.Kind == Domain && containsSegments(p.segments, appendLiterals(nil, host, "."))
}

func (j *judge) fetch(host string) verdict {
	rules := j.find(strings.ReplaceAll(host, ".", "/"), func(rule *Rule) bool { return rule.matchesHost(host) })
	if rules == (ruleSet{}) && isPublic(host) && j.perhaps(MaybePreapproved) {
		return because(approved, PreapprovedHost)
	}
	return rules.strongest(noRule)
}

// isPublic reports whether the host could be a documentation site.
func isPublic(host string) bool {
	if _, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil || !strings.Contains(host, ".") {
		return false
	}
	reserved := []string{".test", ".example", ".invalid", ".localhost", ".local", ".internal", ".example.com", ".example.net", ".example.org"}
	return !slices.ContainsFunc(reserved, func(suffix string) bool { return strings.HasSuffix("."+host, suffix) })
}

func (j *judge) namedRules(name string) ruleSet {
	return j.find(name, func(rule *Rule) bool {
		return rule.Kind == Named && rule.Tool == j.call.Tool && rule.glob.contains(literal(name))
	})
}

func (j *judge) agent(name string) verdict {
	otherwise := because(approved, Subagent)
	if j.classifies() {
		otherwise = noRule
	}
	return j.namedRules(cmp.Or(name, "general-purpose")).strongest(otherwise)
}

func (j *judge) skill(name string) verdict {
	if rules := j.namedRules(name); rules != (ruleSet{}) {
		return rules.strongest(noRule)
	}
	grants, known := j.skillGrants(name)
	if !grants && (known || j.perhaps(UnreadSkill)) {
		return because(approved, SkillGrantsNothing)
	}
	return because(unmatched, SkillGrantsTools)
}

// skillGrants reports whether a skill grants tools, and whether it is found and all its other fields are known not to.
func (j *judge) skillGrants(name string) (grants, known bool) {
	if j.SkillFields == nil {
		return false, false
	}
	fields, known := j.SkillFields(name)
	for _, field := range fields.Members() {
		switch key := field.Name(); {
		case key == "allowed-tools" && len(field.Children) > 0:
			grants = true
		case key != "name" && key != "description" && key != "argument-hint":
			known = false
		}
	}
	return grants, known
}

// monitor applies the rules for Bash, except a bare allow, to Monitor's command.
func (j *judge) monitor(command string) verdict {
	if command == "" {
		return noRule
	}
	whole := j.wholeToolRules("Bash")
	whole[Allow] = nil
	return worse(j.bash(command), whole.strongest(verdict{}))
}
