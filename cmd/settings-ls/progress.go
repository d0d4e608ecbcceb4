package main

import (
	"fmt"
	"sync"
	"time"
)

// progressLine counts steps on a terminal, once they have taken a second. format takes the count. Any thread may step.
func (a *app) progressLine(format string) (step, finish func()) {
	next, steps, shown := time.Now().Add(time.Second), 0, false
	var mu sync.Mutex
	step = func() {
		mu.Lock()
		defer mu.Unlock()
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
