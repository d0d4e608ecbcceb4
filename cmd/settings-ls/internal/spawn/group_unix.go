//go:build !windows

package spawn

import (
	"os/exec"
	"syscall"
)

func posixShell([]string) string { return "/bin/sh" }

// startGroup starts a command without a terminal, as Claude Code does. stop kills
// the processes that are left in its group, and reports whether there were any.
func startGroup(cmd *exec.Cmd) (stop func() bool, err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return func() bool { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) == nil }, cmd.Start()
}
