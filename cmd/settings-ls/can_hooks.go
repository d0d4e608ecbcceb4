package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"settings-ls/analysis/hook"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/project"
	"settings-ls/analysis/report"
	"settings-ls/cmd/settings-ls/internal/spawn"
)

// decide answers for the calls. If it runs hooks, an interrupt stops them, and nothing that they start outlives it.
func (a *app) decide(session project.Session, calls []permission.Call, runHooks bool) (*report.Can, error) {
	if !runHooks {
		return report.NewCan(session, calls, nil, a.showSecrets), nil
	}
	// Hooks are in process groups of their own, which the terminal's signals do not reach.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	var printing sync.Mutex
	stopStrays := spawn.WatchStrays()
	answer := report.NewCan(session, calls, func(p hook.Process) hook.Outcome {
		if ctx.Err() == nil {
			printing.Lock()
			a.notef("running %s", p.Label)
			printing.Unlock()
		}
		return spawn.Run(ctx, p)
	}, a.showSecrets)
	answer.NoteStrays(stopStrays())
	if ctx.Err() != nil {
		return nil, errors.New("interrupted; the hooks that were running have been stopped")
	}
	return answer, nil
}
