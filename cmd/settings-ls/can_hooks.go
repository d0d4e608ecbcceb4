package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"settings-ls/analysis/hook"
	"settings-ls/cmd/settings-ls/internal/spawn"
)

// hookRunner returns what runs hooks for --run-hooks; nil if that is not given. Until
// finish is called, an interrupt stops the hooks, and finish then returns an error.
func (a *app) hookRunner(wanted bool) (run hook.Runner, finish func() error) {
	if !wanted {
		return nil, func() error { return nil }
	}
	// Hooks are in process groups of their own, which the terminal's signals do not reach.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	var printing sync.Mutex
	run = func(p hook.Process) hook.Outcome {
		if ctx.Err() == nil {
			printing.Lock()
			a.notef("running %s", p.Label)
			printing.Unlock()
		}
		return spawn.Run(ctx, p)
	}
	return run, func() error {
		defer stop()
		if ctx.Err() != nil {
			return errors.New("interrupted; the hooks that were running have been stopped")
		}
		return nil
	}
}
