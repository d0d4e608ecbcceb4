package permission

import (
	"strings"

	"golang.org/x/net/idna"
)

const domainPrefix = "domain:"

// compileDomain handles the specifier of WebFetch.
func (p *Pattern) compileDomain() Problem {
	p.Kind = Domain
	host := canonicalHost(strings.TrimPrefix(p.Specifier, domainPrefix))
	if host == "*" {
		p.segments = []segment{anyDepth}
		return NoProblem
	}
	p.segments = make([]segment, 0, strings.Count(host, ".")+2)
	if strings.HasPrefix(host, "*.") {
		p.segments = append(p.segments, anyDepth)
	}
	for label := range strings.SplitSeq(host, ".") {
		if label == "" {
			return BadDomain
		}
		p.segments = append(p.segments, segment{glob: glob(label)})
	}
	isIPv6 := strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]")
	if !isIPv6 && strings.ContainsAny(host, "/:,?#@|\\[] \t\n") {
		return BadDomain
	}
	return NoProblem
}

// canonicalHost folds the spellings of a host that Claude Code treats alike.
func canonicalHost(host string) string {
	host = strings.TrimRight(strings.ToLower(host), ".")
	if ascii, err := idna.Punycode.ToASCII(host); err == nil {
		return ascii
	}
	return host
}
