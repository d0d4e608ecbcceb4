package spawn

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// WatchStrays makes this process the parent of whatever a hook leaves outside its process group.
// stop kills and counts those. Nothing but hooks may be started in between, and they must have ended.
func WatchStrays() (stop func() int) {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // if it fails, there is none to find
	passed := map[int]bool{}
	newChildren(passed) // a shell can hand on children of its own, as for <(…)
	return func() (stopped int) {
		defer func() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0) }()
		own, _ := unix.Getsid(0)
		// Killing a process hands us its children. A child's ID is no other's until it is reaped.
		for end, found := time.Now().Add(10*lingering), newChildren(passed); found != nil && time.Now().Before(end); found = newChildren(passed) {
			for _, pid := range found {
				if session, _ := unix.Getsid(pid); session != own && kill(pid) { // every hook has a session of its own
					stopped++
				}
			}
		}
		return stopped
	}
}

// newChildren returns our children that are not yet among passed, and adds them.
func newChildren(passed map[int]bool) (found []int) {
	lists, _ := filepath.Glob("/proc/self/task/*/children")
	for _, path := range lists {
		list, _ := os.ReadFile(path) // the thread may have ended
		for word := range strings.FieldsSeq(string(list)) {
			if pid, err := strconv.Atoi(word); err == nil && !passed[pid] {
				found, passed[pid] = append(found, pid), true
			}
		}
	}
	return found
}
