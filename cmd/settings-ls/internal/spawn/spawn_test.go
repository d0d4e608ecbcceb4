package spawn

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"settings-ls/analysis/conformance"
	"settings-ls/analysis/hook"
	"settings-ls/analysis/target"
)

func TestNothingOutlivesAHook(t *testing.T) {
	conformance.NeedShell(t)
	const child = "(while :; do : > alive; sleep 0.05; done) >/dev/null 2>&1 & until [ -e alive ]; do sleep 0.05; done; "
	for name, test := range map[string]struct {
		command            string
		timeout, interrupt time.Duration
		want               hook.Outcome
	}{
		"ends":        {"exit 3", time.Minute, time.Minute, hook.Outcome{Status: 3, LeftChildren: true}},
		"hangs":       {"trap '' TERM; sleep 60", 300 * time.Millisecond, time.Minute, hook.Outcome{Mishap: hook.TimedOut}},
		"floods":      {"trap '' PIPE; while :; do yes; done", time.Minute, time.Minute, hook.Outcome{Mishap: hook.Flooded}},
		"interrupted": {"sleep 60", time.Minute, 300 * time.Millisecond, hook.Outcome{Mishap: hook.NotRun, Stderr: "context canceled"}},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, interrupt := context.WithCancel(t.Context())
			defer time.AfterFunc(test.interrupt, interrupt).Stop()
			// No hook reads the input, which is more than a pipe holds.
			p := hook.Process{Shell: "bash", Command: child + test.command, OS: target.Host, Dir: t.TempDir(), Stdin: make([]byte, 1<<20), Timeout: test.timeout}
			if got := Run(ctx, p); got != test.want {
				t.Errorf("got %+v, want %+v", got, test.want)
			}
			alive := filepath.Join(p.Dir, "alive")
			time.Sleep(50 * time.Millisecond)
			_ = os.Remove(alive)
			time.Sleep(200 * time.Millisecond)
			if _, err := os.Stat(alive); err == nil {
				t.Error("its child still runs")
			}
		})
	}
}

func TestAFailureOfOursIsNotTheHooks(t *testing.T) {
	host := target.Host
	for want, processes := range map[hook.Remark][]hook.Process{
		hook.NotStarted: {{OS: host, Command: "./missing"}, {OS: host, Shell: "powershell", Env: []string{"PATH="}}},
		hook.NotRun:     {{OS: "other", Shell: "bash"}, {OS: host, Shell: "bash", Env: []string{"CLAUDE_CODE_SHELL_PREFIX=x"}}},
	} {
		for _, p := range processes {
			if p.Dir, p.Timeout = t.TempDir(), time.Minute; Run(t.Context(), p).Mishap != want {
				t.Errorf("%+v: want mishap %d", p, want)
			}
		}
	}
}
