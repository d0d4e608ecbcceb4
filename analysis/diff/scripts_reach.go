package diff

import (
	"path/filepath"
	"slices"
	"strings"

	"settings-ls/analysis/lazy"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/vfs"
)

// An explorer finds the files of a checkout that a command may depend on. It knows no wrapper and
// no language: any word that can name a file does, in the command and in each file so reached.
type explorer struct {
	fs       vfs.FS
	id       func(path string) string
	compared map[string]bool
	// What follows is kept from one command to the next.
	files    map[string]*file
	listings map[string]*listing
	namings  map[reading]naming
	leadsIn  func(launch) map[stop][]lead
	*textMemory
}

// launchesKept is how many launches keep their leads. A project's commands start in a few ways, and projects come in turn.
const launchesKept = 16

func newExplorer(checkout Checkout, compared []string, texts *textMemory) *explorer {
	e := &explorer{
		fs: vfs.NewCache(checkout), id: checkout.ID, compared: map[string]bool{}, textMemory: texts,
		files: map[string]*file{}, listings: map[string]*listing{}, namings: map[reading]naming{},
		leadsIn: lazy.Recent(launchesKept, func(launch) map[stop][]lead { return map[stop][]lead{} }),
	}
	for _, path := range compared {
		e.compared[path] = true
	}
	return e
}

// A launch is what decides, beside a file's text, where it leads: the variables, and the folders that it may be started in.
type launch struct {
	snapshot *settings.Snapshot
	folders  string
}

// A stop is a file whose words are followed. In a file of tasks, they are those of the tasks that run.
type stop struct {
	*file
	needed string
}

// A lead is a file that a text names, with those of its tasks that the text calls.
type lead struct {
	*file
	calls []string
}

// A reach is the files that a command may depend on, in the order in which they were found.
type reach struct {
	files map[string]fileState
	order []string
}

// A text is a command or file whose words have yet to be followed.
type text struct {
	content string
	// path is empty for the command.
	path string
	// folders are those that its words may start from.
	folders []string
	// vocabulary is set by leadsOf.
	*vocabulary
}

// data lists names more often than it runs them.
var data = lazy.Compile(`(?i)(?:\.(?:jsonc?|ya?ml|toml|txt|md|csv|lock|sum|html)|ignore)$`)

// isAmbient reports whether a variable chooses what runs without being mentioned.
func isAmbient(name string) bool {
	return strings.HasSuffix(name, "PATH") || name == "BASH_ENV" || name == "NODE_OPTIONS"
}

func (e *explorer) explore(c command, s *settings.Snapshot) *reach {
	found := &reach{files: map[string]fileState{}}
	var queue []*file
	needed := map[*file]map[string]bool{}
	follow := func(leads []lead) {
		for _, l := range leads {
			if l.reachedBy != found {
				l.reachedBy, l.queued, queue = found, true, append(queue, l.file)
				if found.order = append(found.order, l.path); l.tasks != nil {
					needed[l.file] = map[string]bool{}
				}
			}
			if l.tasks != nil && l.tasks.include(needed[l.file], l.calls) && !l.queued {
				l.queued, queue = true, append(queue, l.file)
			}
		}
	}
	start := &text{content: c.text, folders: []string{vfs.RealPath(e.fs, s.Dir), e.root}}
	for _, folder := range c.folders {
		if folder != "" {
			start.folders = append(start.folders, vfs.RealPath(e.fs, folder))
		}
	}
	follow(e.leadsOf(start, s)) // which adds the folders that it names: a script may be started in any of them
	known := e.leadsIn(launch{s, strings.Join(start.folders, "\x00")})
	for ; len(queue) > 0; queue = queue[1:] {
		at, state := stop{file: queue[0]}, queue[0].fileState
		if at.queued = false; at.tasks != nil {
			at.needed = at.tasks.textOf(needed[at.file])
			state.id = at.needed // another task, or a new version number, changes nothing for this command
		}
		found.files[at.path] = state
		leads, ok := known[at]
		if !ok {
			leads = e.leadsOf(e.textAt(at, start.folders), s)
			known[at] = leads
		}
		follow(leads)
	}
	return found
}

func (e *explorer) textAt(at stop, start []string) *text {
	own := []string{filepath.Dir(at.target), vfs.RealPath(e.fs, filepath.Dir(at.path))}
	t := &text{content: at.needed, path: at.target, folders: slices.Concat(own, start)}
	if at.tasks == nil {
		t.content = e.textOf(at.target)
	}
	return t
}

// leadsOf returns where a text leads, each file once.
func (e *explorer) leadsOf(t *text, s *settings.Snapshot) (leads []lead) {
	written := t.content
	for _, v := range s.Variables() {
		if t.path == "" && isAmbient(v.Name) || strings.Contains(written, v.Name) {
			t.content += "\n" + v.Text
		}
	}
	t.vocabulary = e.vocabularyOf(t.content)
	isData := data.In(t.path) && !holdsTasks(t.path)
	for _, f := range e.named(t) {
		if f.namedBy == t || f.passedOver || isData && !f.isScript {
			continue
		}
		l := lead{file: f}
		if f.namedBy = t; f.tasks != nil {
			l.calls = f.tasks.calledBy(t.calls())
		}
		leads = append(leads, l)
	}
	return leads
}
