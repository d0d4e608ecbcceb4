//go:build !linux

package spawn

// WatchStrays finds none. On Windows no process leaves a hook's job, and macOS cannot tell whose an orphan was.
func WatchStrays() (stop func() int) { return func() int { return 0 } }
