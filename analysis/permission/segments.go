package permission

import (
	"path"
	"strings"
)

// A segment is one name in a path, or one label in a host name.
type segment struct {
	glob glob
	// exact is set, in the syntax of [path.Match], if the segment has "?" or
	// brackets. Then glob has a wildcard in their place and is only an outline.
	exact string
}

var (
	anyName = segment{glob: "*"}
	// anyDepth stands for zero or more segments. No name contains a slash.
	anyDepth = segment{glob: "/*"}
)

func (s segment) contains(other segment) bool {
	switch {
	case s == other:
		return true
	case other == anyDepth:
		return false
	case s.exact == "":
		return s.glob.contains(other.glob)
	}
	matched, _ := path.Match(s.exact, other.glob.fill("")) // checked when compiled
	return matched && other.glob.isLiteral()
}

// disjoint reports whether the two segments are known to share no name.
func (s segment) disjoint(other segment) bool {
	switch {
	case s.glob.endsApartFrom(other.glob): // only for speed
		return true
	case s == anyDepth || other == anyDepth:
		return false
	case other.glob.isLiteral():
		return !s.contains(other)
	case s.glob.isLiteral():
		return !other.contains(s)
	}
	startA, endA := s.glob.ends()
	startB, endB := other.glob.ends()
	return !strings.HasPrefix(startA, startB) && !strings.HasPrefix(startB, startA) ||
		!strings.HasSuffix(endA, endB) && !strings.HasSuffix(endB, endA)
}

// containsSegments reports whether broad matches every sequence that narrow
// matches. It retries only from the latest anyDepth, so the time is at most
// the product of the lengths.
func containsSegments(broad, narrow []segment) bool {
	b, retryB, retryN := 0, -1, 0
	for n := 0; n < len(narrow); {
		switch {
		case b < len(broad) && broad[b] == anyDepth:
			b++
			retryB, retryN = b, n
		case b < len(broad) && broad[b].contains(narrow[n]):
			b++
			n++
		case retryB >= 0:
			retryN++
			b, n = retryB, retryN
		default:
			return false
		}
	}
	for b < len(broad) && broad[b] == anyDepth {
		b++
	}
	return b == len(broad)
}

// appendLiterals appends the non-empty pieces of text, which is already in lower case.
func appendLiterals(segments []segment, text, separator string) []segment {
	for name := range strings.SplitSeq(text, separator) {
		if name != "" {
			segments = append(segments, segment{glob: literal(name)})
		}
	}
	return segments
}
