// Package spawn runs hooks for "can --run-hooks". Nothing else starts a command from a settings file.
package spawn

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"settings-ls/analysis/hook"
)

const (
	// maxOutput limits each of a hook's two outputs.
	maxOutput = 8 << 20
	// lingering is how long the children of a hook that has ended may still answer for it (hooks/answers).
	lingering = 500 * time.Millisecond
	// PowerShell would end with 1 after any failure, but a program's status 2 does reach Claude Code.
	keepStatus = "\nif (!$?) { if ($LASTEXITCODE) { exit $LASTEXITCODE }; exit 1 }"
)

var (
	errFlooded   = errors.New("too much output")
	errNoProgram = errors.New("no such program, or not executable")
)

// Run runs a hook until it ends, times out or floods its output, or until ctx ends. Then it stops what is left of it.
func Run(ctx context.Context, p hook.Process) hook.Outcome {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	ctx, cancel := context.WithTimeout(ctx, p.Timeout)
	defer cancel()

	env := slices.DeleteFunc(append((&exec.Cmd{Dir: p.Dir}).Environ(), p.Env...), func(entry string) bool { return strings.HasPrefix(entry, "OTEL_") })
	argv, err := commandLine(p, env)
	if err != nil {
		return notStarted(err)
	}
	stdout, stderr := &output{stop: stop}, &output{stop: stop}
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = p.Dir, env, lingering
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(p.Stdin), stdout, stderr
	killed := false
	cmd.Cancel = func() error { killed = true; return cmd.Process.Kill() }
	stopChildren, err := startGroup(cmd)
	if err != nil {
		return notStarted(err)
	}
	_ = cmd.Wait() // the state and the context tell all
	left := stopChildren()
	switch cause := context.Cause(ctx); {
	case errors.Is(cause, errFlooded):
		return hook.Outcome{Mishap: hook.Flooded}
	case killed && errors.Is(cause, context.DeadlineExceeded):
		return hook.Outcome{Mishap: hook.TimedOut}
	case killed:
		return notStarted(cause)
	}
	return hook.Outcome{Status: cmd.ProcessState.ExitCode(), Stdout: stdout.text.String(), Stderr: stderr.text.String(), LeftChildren: left}
}

// notStarted tells the failures that Claude Code would meet too from those that are ours alone.
func notStarted(err error) hook.Outcome {
	for _, shared := range []error{errNoProgram, fs.ErrNotExist, fs.ErrPermission, syscall.ENOEXEC} {
		if errors.Is(err, shared) {
			return hook.Outcome{Mishap: hook.NotStarted, Stderr: err.Error()}
		}
	}
	return hook.Outcome{Mishap: hook.NotRun, Stderr: err.Error()}
}

func commandLine(p hook.Process, env []string) ([]string, error) {
	switch {
	case string(p.OS) != runtime.GOOS:
		return nil, errors.New("the session is on another system")
	case lookup(env, "CLAUDE_CODE_SHELL_PREFIX") != "":
		return nil, errors.New("CLAUDE_CODE_SHELL_PREFIX hands hooks to another program")
	case p.Shell == "":
		program, err := find(p.Dir, env, p.Command)
		return append([]string{program}, p.Args...), err
	case p.Shell == "powershell":
		shell, err := find(p.Dir, env, "pwsh", "powershell")
		return []string{shell, "-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass", "-Command", p.Command + keepStatus}, err
	}
	shell, err := exec.LookPath(posixShell(env))
	if err != nil {
		return nil, errors.New("no POSIX shell was found")
	}
	return []string{shell, "-c", p.Command}, nil
}

// find returns the first of some programs that exists. exec.LookPath would search our own PATH, from our own folder.
func find(dir string, env []string, names ...string) (string, error) {
	for _, name := range names {
		folders := filepath.SplitList(lookup(env, "PATH"))
		if filepath.Base(name) != name {
			folders = []string{""}
		}
		for _, folder := range folders {
			path := filepath.Join(folder, name)
			if !filepath.IsAbs(path) {
				path = filepath.Join(dir, path)
			}
			if path, err := exec.LookPath(path); err == nil {
				return path, nil
			}
		}
	}
	return "", fmt.Errorf("%s: %w", names[0], errNoProgram)
}

func lookup(env []string, name string) string {
	for _, entry := range slices.Backward(env) {
		if key, value, _ := strings.Cut(entry, "="); key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}

// An output collects what a hook prints, and stops the hook if that is too much.
type output struct {
	text strings.Builder
	stop context.CancelCauseFunc
}

func (o *output) Write(data []byte) (int, error) {
	if o.text.Len()+len(data) > maxOutput {
		o.stop(errFlooded)
		return 0, errFlooded
	}
	return o.text.Write(data)
}
