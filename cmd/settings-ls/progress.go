package main

import (
	"fmt"
	"time"
)

// progressLine counts steps on a terminal, once they have taken a second. format takes the count.
func (a *app) progressLine(format string) (step, finish func()) {
	next, steps, shown := time.Now().Add(time.Second), 0, false
	step = func() {
		if steps++; a.progress && time.Now().After(next) {
			_, _ = fmt.Fprintf(a.stderr, "\r"+format, steps)
			next, shown = time.Now().Add(100*time.Millisecond), true
		}
	}
	return step, func() {
		if shown {
			_, _ = fmt.Fprint(a.stderr, "\r\x1b[K")
		}
	}
}
