package spawn

import (
	"cmp"
	"os/exec"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/windows"
)

// posixShell returns Git Bash. A bash on the PATH may be that of WSL.
func posixShell(env []string) string {
	git, _ := exec.LookPath("git") // without it, try the usual place
	return cmp.Or(lookup(env, "CLAUDE_CODE_GIT_BASH_PATH"), filepath.Join(cmp.Or(git, `C:\Program Files\Git\cmd\git.exe`), `..\..\bin\bash.exe`))
}

// startGroup starts a command in a job. stop kills the processes that are left in it, and reports whether there were any.
func startGroup(cmd *exec.Cmd) (stop func() bool, err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		_ = windows.CloseHandle(job)
		return nil, err
	}
	// This fails if the process has ended already.
	_ = cmd.Process.WithHandle(func(process uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	return func() bool {
		var accounting struct {
			times                             [4]int64
			faults, total, active, terminated uint32
		}
		_ = windows.QueryInformationJobObject(job, windows.JobObjectBasicAccountingInformation, uintptr(unsafe.Pointer(&accounting)), uint32(unsafe.Sizeof(accounting)), nil)
		_ = windows.TerminateJobObject(job, 1)
		_ = windows.CloseHandle(job)
		return accounting.active > 0
	}, nil
}
