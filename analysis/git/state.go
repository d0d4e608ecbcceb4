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
func StateOf(path string) State {
	// Asked from one folder up, so that a .claude that is a link is seen as git sees it.
	folder := filepath.Dir(path)
	states, err := statesOf(filepath.Dir(folder), ":(literal)"+filepath.Base(folder)+"/"+filepath.Base(path))
	if err != nil {
		return Unknown
	}
	return max(states[path], Ignored)
}

// statesOf lists the files under dir that match a pathspec and are not ignored.
func statesOf(dir, pathspec string) (map[string]State, error) {
	out, err := run(dir, "", "ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard", "--", pathspec)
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
	dirs   []string
	states map[string]State
}

const localFiles = "/.claude/settings.local.json"

// Add surveys dir, and returns the folders under it that git ignores: none outside a repository.
// A .claude folder is never one, as it is ignored to keep it personal, not unchecked.
func (s *Survey) Add(dir string) (ignored []string) {
	var listing sync.WaitGroup
	defer listing.Wait()
	listing.Go(func() {
		if states, err := statesOf(dir, ":(glob)**"+localFiles); err == nil {
			maps.Copy(states, s.states)
			s.dirs, s.states = append(s.dirs, dir), states
		}
	})
	out, _ := run(dir, "", "ls-files", "-z", "--others", "--ignored", "--directory", "--exclude-standard",
		"--exclude=!.claude", "--exclude=!**/.claude/settings*")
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
	return StateOf(path)
}
