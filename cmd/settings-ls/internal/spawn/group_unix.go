//go:build !windows

package spawn

import (
	"os/exec"
	"syscall"
	"time"
)

func posixShell([]string) string { return "/bin/sh" }

// startGroup starts a command without a terminal, as Claude Code does. stop kills
// the processes that are left in its group, and reports whether there were any.
func startGroup(cmd *exec.Cmd) (stop func() bool, err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return func() bool { return kill(-cmd.Process.Pid) }, cmd.Start()
}

// kill kills a process, or with a negative ID a group, and reports whether any still ran.
// It reaps those that are our children, which would otherwise seem to run on.
func kill(id int) bool {
	reap := func() (remain bool) {
		for {
			if pid, err := syscall.Wait4(id, nil, syscall.WNOHANG, nil); pid <= 0 {
				return err == nil
			}
		}
	}
	if !reap() && id > 0 || syscall.Kill(id, syscall.SIGKILL) != nil {
		return false
	}
	for end := time.Now().Add(lingering); reap() && time.Now().Before(end); {
		time.Sleep(time.Millisecond)
	}
	return true
}
