package spawn

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"settings-ls/analysis/hook"
	"settings-ls/analysis/target"
)

func TestStraysAreStoppedAndCounted(t *testing.T) {
	if _, err := exec.LookPath("setsid"); err != nil {
		t.Skip("setsid is not installed")
	}
	bystander := exec.CommandContext(t.Context(), "setsid", "sleep", "60")
	if err := bystander.Start(); err != nil {
		t.Fatal(err)
	}
	const started = " >/dev/null 2>&1 & until [ -s pid ]; do sleep 0.01; done"
	for name, test := range map[string]struct {
		command         string
		inGroup, strays int
	}{
		"in its group":           {"sh -c 'echo $$ > pid; exec sleep 60'" + started, 1, 0},
		"in a session":           {"setsid sh -c 'echo $$ > pid; exec sleep 60'" + started, 0, 1},
		"with a child":           {"setsid sh -c 'setsid sleep 60 & echo $! > pid; wait'" + started, 0, 2},
		"an orphan that is over": {"(sh -c 'echo $$ > pid' &)" + started + "; until grep -q zombie /proc/$(cat pid)/status; do sleep 0.01; done", 0, 0},
	} {
		stop := WatchStrays()
		p := hook.Process{Shell: "bash", Command: test.command, OS: target.Host, Dir: t.TempDir(), Timeout: time.Minute}
		if got, strays := Run(t.Context(), p), stop(); got != (hook.Outcome{LeftChildren: test.inGroup > 0}) || strays != test.strays {
			t.Errorf("%s: got %+v and %d strays", name, got, strays)
		}
		pid, _ := os.ReadFile(filepath.Join(p.Dir, "pid"))
		if _, err := os.Stat("/proc/" + strings.TrimSpace(string(pid))); err == nil {
			t.Errorf("%s: process %q is still there", name, pid)
		}
	}
	if !kill(bystander.Process.Pid) {
		t.Error("a child from before the hooks was stopped")
	}
}
