// Watching the number of processors for changes would slow every start.
//go:debug updatemaxprocs=0

// Command settings-ls is a language server and checker for Claude Code's settings files.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"settings-ls/analysis/display"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/vfs"
	_ "settings-ls/cmd/settings-ls/internal/memory" // shortens start-up
	_ "settings-ls/schema/preload"                  // likewise
)

// The exit statuses.
const (
	exitOK = iota
	exitFindings
	exitFailure
)

// errFindings ends a command that did its job and has already shown why it fails.
var errFindings = errors.New("findings")

func main() {
	a := &app{
		stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr,
		getenv: os.Getenv, fs: vfs.Disk{}, device: hostDevice,
		colour:   term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb",
		progress: term.IsTerminal(int(os.Stderr.Fd())),
	}
	a.home, _ = os.UserHomeDir() // without one there is no user layer
	os.Exit(a.run(os.Args[1:]))
}

// run runs a command line and returns its exit status.
func (a *app) run(args []string) int {
	a.out = bufio.NewWriterSize(a.stdout, 64<<10)
	root := a.rootCommand()
	root.SetArgs(args)
	err := root.Execute()
	if flushErr := a.out.Flush(); flushErr != nil {
		err = flushErr
	}
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, errFindings):
		return exitFindings
	}
	a.notef("settings-ls: %s", secret.Mask(err.Error()))
	return exitFailure
}

// inOneLine joins errors as every message is printed.
func inOneLine(failures []error) error {
	if err := errors.Join(failures...); err != nil {
		return errors.New(strings.ReplaceAll(err.Error(), "\n", "; "))
	}
	return nil
}

// notef writes one line to standard error.
func (a *app) notef(format string, args ...any) {
	_, _ = fmt.Fprintln(a.stderr, display.Printable(fmt.Sprintf(format, args...)))
}
