// Package lazy does work only when it is needed, and then once.
package lazy

import (
	"regexp"
	"sync"
)

// A Regexp is compiled when it is first used, which most runs never do.
type Regexp func() *regexp.Regexp

// Compile returns the Regexp for an expression.
func Compile(expression string) Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// In reports whether the expression matches somewhere in text.
func (r Regexp) In(text string) bool { return r().MatchString(text) }
