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

// A State is how git treats a file.
type State uint8

// The states of a file.
const (
	Unknown State = iota // outside a repository, or git is not installed
	Ignored
	Untracked // "git add ." would add it
	Tracked
)

// A Tracker tells how git treats the file at an absolute path.
type Tracker func(path string) State

// StateOf is the Tracker that runs git.
func StateOf(path string) State {
	// Asked from the project's folder, so that a .claude that is a link is seen as git sees it.
	folder := filepath.Dir(path)
	out, err := run(quick, filepath.Dir(folder), "", "ls-files", "-t", "--cached", "--others", "--exclude-standard", "--",
		":(literal)"+filepath.Base(folder)+"/"+filepath.Base(path))
	switch {
	case err != nil:
		return Unknown
	case len(out) == 0:
		return Ignored
	case out[0] == '?':
		return Untracked
	}
	return Tracked
}

// IgnoredFolders lists the folders under dir that git ignores. A .claude folder
// is never one of them, as it is ignored to keep it personal, not unchecked.
func IgnoredFolders(dir string) ([]string, error) {
	out, err := run(slow, dir, "", "ls-files", "-z", "--others", "--ignored", "--directory", "--exclude-standard",
		"--exclude=!.claude", "--exclude=!**/.claude/settings*")
	var folders []string
	for path := range strings.SplitSeq(string(out), "\x00") {
		if strings.HasSuffix(path, "/") {
			folders = append(folders, filepath.Join(dir, path))
		}
	}
	return folders, err
}

// A FIFO in the place of .gitignore would keep git waiting for ever.
const (
	quick = 2 * time.Second
	slow  = 30 * time.Second
)

func run(limit time.Duration, dir, input string, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	cmd := exec.CommandContext(ctx, "git", append([]string{
		"-c", "core.fsmonitor=", "-c", "core.hooksPath=" + os.DevNull, "-c", "safe.bareRepository=explicit",
	}, args...)...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(input)
	// A git hook inherits variables that name its own repository, by relative paths.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE" || name == "GIT_COMMON_DIR"
	})
	// With no protocol allowed, a partial clone cannot start its remote's helper.
	cmd.Env = append(cmd.Env, "GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1", "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0")
	out, err := cmd.Output()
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
