package git

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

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
func StateOf(path string) State { return new(Survey).ask(path) }

func (s *Survey) ask(path string) State {
	// Asked from one folder up, so that a .claude that is a link is seen as git sees it.
	folder := filepath.Dir(path)
	states, err := s.statesOf(filepath.Dir(folder), ":(literal)"+filepath.Base(folder)+"/"+filepath.Base(path))
	if err != nil {
		return Unknown
	}
	return max(states[path], Ignored)
}

// statesOf lists the files under dir that match a pathspec and are not ignored.
func (s *Survey) statesOf(dir, pathspec string) (map[string]State, error) {
	out, err := s.list(dir, "-t", "--cached", "--", pathspec)
	states := map[string]State{}
	for entry := range strings.SplitSeq(string(out), "\x00") {
		if tag, path, ok := strings.Cut(entry, " "); ok && tag == "?" {
			states[filepath.Join(dir, path)] = Untracked
		} else if ok {
			states[filepath.Join(dir, path)] = Tracked
		}
	}
	return states, err
}

// A Survey asks about whole trees at once, as git takes long to start in a large repository.
type Survey struct {
	// Isolated leaves out the user's own list of ignored files.
	Isolated bool

	dirs   []string
	states map[string]State
}

func (s *Survey) list(dir string, options ...string) ([]byte, error) {
	args := append([]string{"ls-files", "-z", "--others", "--exclude-standard"}, options...)
	if s.Isolated {
		args = append([]string{"-c", "core.excludesFile="}, args...)
	}
	return run(dir, args...)
}

const localFiles = "/.claude/settings.local.json"

// Add surveys dir, and returns the folders under it that git ignores: none outside a repository.
// A .claude folder is never one, as it is ignored to keep it personal, not unchecked.
func (s *Survey) Add(dir string) (ignored []string) {
	var listing sync.WaitGroup
	defer listing.Wait()
	listing.Go(func() {
		if states, err := s.statesOf(dir, ":(glob)**"+localFiles); err == nil {
			maps.Copy(states, s.states)
			s.dirs, s.states = append(s.dirs, dir), states
		}
	})
	out, _ := s.list(dir, "--ignored", "--directory", "--exclude=!.claude", "--exclude=!**/.claude/settings*")
	for path := range strings.SplitSeq(string(out), "\x00") {
		if strings.HasSuffix(path, "/") {
			ignored = append(ignored, filepath.Join(dir, path))
		}
	}
	return ignored
}

// StateOf is a Tracker that knows the local settings files of the surveyed trees.
func (s *Survey) StateOf(path string) State {
	project, isLocal := strings.CutSuffix(path, filepath.FromSlash(localFiles))
	if isLocal && slices.ContainsFunc(s.dirs, func(dir string) bool { return vfs.Within(project, dir) }) {
		return max(s.states[path], Ignored)
	}
	return s.ask(path)
}
