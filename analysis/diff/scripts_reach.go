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
	checkout Checkout
	// fs is the checkout, with a memory.
	fs       vfs.FS
	compared map[string]bool
	// What follows is kept from one command to the next.
	files    map[string]*file
	listings map[string]*listing
	namings  map[reading]naming
	leadsIn  func(launch) map[stop][]lead
	walks    int
	*textMemory
}

// launchesKept is how many launches keep their leads. A project's commands start in a few ways, and projects come in turn.
const launchesKept = 16

func newExplorer(checkout Checkout, compared []string, texts *textMemory) *explorer {
	e := &explorer{
		checkout: checkout, fs: vfs.NewCache(checkout), compared: map[string]bool{}, textMemory: texts,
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
	// home is the real path of the file's folder.
	home string
	// folders are those that its words may start from.
	folders []string
	// vocabulary is set by learn.
	*vocabulary
}

// data lists names more often than it runs them.
var data = lazy.Compile(`(?i)(?:\.(?:jsonc?|ya?ml|toml|txt|md|csv|lock|sum|html)|ignore)$`)

// isAmbient reports whether a variable chooses what runs without being mentioned.
func isAmbient(name string) bool {
	return strings.HasSuffix(name, "PATH") || name == "BASH_ENV" || name == "NODE_OPTIONS"
}

func (e *explorer) explore(c command, s *settings.Snapshot) *reach {
	start := &text{content: withVariables(c.text, s, true), folders: []string{vfs.RealPath(e.fs, s.Dir), e.root}}
	for _, folder := range c.folders {
		if folder != "" {
			start.folders = append(start.folders, vfs.RealPath(e.fs, folder))
		}
	}
	e.learn(start)
	e.walks++
	w := &walk{number: e.walks, reach: &reach{files: map[string]fileState{}}, needed: map[*file]map[string]bool{}}
	w.follow(e.leadsOf(start)) // which adds the folders that it names: a script may be started in any of them
	known := e.leadsIn(launch{s, strings.Join(start.folders, "\x00")})
	for len(w.queue) > 0 {
		stops := w.nextStops()
		unknown := slices.DeleteFunc(slices.Clone(stops), func(at stop) bool { return known[at] != nil })
		texts := make([]*text, len(unknown))
		for i, at := range unknown {
			texts[i] = e.textAt(at, s, start.folders)
		}
		e.learn(texts...)
		for i, at := range unknown {
			known[at] = e.leadsOf(texts[i])
		}
		for _, at := range stops {
			w.follow(known[at])
		}
	}
	return w.reach
}

// A walk extends a reach, breadth first.
type walk struct {
	*reach
	number int
	queue  []*file
	// needed holds the tasks that run, for each file of tasks.
	needed map[*file]map[string]bool
}

// follow queues the files that are new, and those in which a new task is called.
func (w *walk) follow(leads []lead) {
	for _, l := range leads {
		isNew := l.reachedBy != w.number
		if isNew {
			if l.reachedBy, w.order = w.number, append(w.order, l.path); l.tasks != nil {
				w.needed[l.file] = map[string]bool{}
			}
		}
		if hasGrown := l.tasks != nil && l.tasks.include(w.needed[l.file], l.calls); (isNew || hasGrown) && !l.queued {
			l.queued, w.queue = true, append(w.queue, l.file)
		}
	}
}

// nextStops empties the queue, and records the state of its files.
func (w *walk) nextStops() (stops []stop) {
	for _, f := range w.queue {
		at, state := stop{file: f}, f.fileState
		if f.queued = false; f.tasks != nil {
			at.needed = f.tasks.textOf(w.needed[f])
			state.id = at.needed // another task, or a new version number, changes nothing for this command
		}
		w.files[f.path], stops = state, append(stops, at)
	}
	w.queue = nil
	return stops
}

func (e *explorer) textAt(at stop, s *settings.Snapshot, start []string) *text {
	content := at.needed
	if at.tasks == nil {
		content = e.textOf(at.path)
	}
	home := filepath.Dir(at.target)
	return &text{content: withVariables(content, s, false), path: at.target, home: home, folders: append([]string{home, at.folder}, start...)}
}

// withVariables adds to a text the values of the variables that it mentions.
func withVariables(content string, s *settings.Snapshot, isCommand bool) string {
	lines := []string{content}
	for _, v := range s.Variables() {
		if isCommand && isAmbient(v.Name) || strings.Contains(content, v.Name) {
			lines = append(lines, v.Text)
		}
	}
	return strings.Join(lines, "\n")
}

// leadsOf returns where a text leads, each file once. It is never nil.
func (e *explorer) leadsOf(t *text) []lead {
	leads := []lead{}
	isData := data.In(t.path) && !holdsTasks(t.path)
	for _, f := range e.named(t) {
		if f.namedBy == t || f.passedOver || isData && !f.mayBeScript {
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
