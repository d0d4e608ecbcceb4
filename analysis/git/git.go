// Package git asks git about a repository that may be hostile: nothing that
// the repository configures is run, and nothing is fetched.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"settings-ls/analysis/vfs"
)

// timeLimit is there because a FIFO in the place of .gitignore would keep git waiting for ever.
const timeLimit = 10 * time.Second

func command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{
		"-c", "core.fsmonitor=", "-c", "core.hooksPath=" + os.DevNull, "-c", "safe.bareRepository=explicit",
	}, args...)...)
	cmd.Dir = dir
	// A git hook inherits variables that name its own repository, by relative paths.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE" || name == "GIT_COMMON_DIR"
	})
	// With no protocol allowed, a partial clone cannot start its remote's helper.
	cmd.Env = append(cmd.Env, "GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1", "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0")
	return cmd
}

// ask returns git's answer of one line, or "" if it fails.
func ask(dir string, args ...string) string {
	out, err := run(dir, args...)
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(out))
}

func run(dir string, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	out, err := command(ctx, dir, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		line, _, _ := bytes.Cut(exit.Stderr, []byte("\n"))
		return nil, fmt.Errorf("git: %s", bytes.TrimPrefix(line, []byte("fatal: ")))
	}
	return out, err
}

// Root returns the top of the checkout that dir is in, or dir itself outside one.
func Root(fsys vfs.FS, dir string) string {
	for at := dir; at != filepath.Dir(at); at = filepath.Dir(at) {
		if _, err := fsys.Lstat(filepath.Join(at, ".git")); err == nil {
			return at
		}
	}
	return dir
}
