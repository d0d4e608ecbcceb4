package diff

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"settings-ls/analysis/lazy"
)

// taskCalls are the names by which a text may start tasks.
type taskCalls struct {
	names, prefixes []string
	// ofMake holds the names in each call that runs the default task if none of them is a task.
	ofMake [][]string
}

var (
	restOfCommand = lazy.Compile(`^(?:[^\n;&|\\]|\\\n?)*`)
	taskName      = lazy.Compile(`[\pL\pN_./-][\pL\pN_./*-]*(?::[\pL\pN_.*-]+)*`)
	// makeCall matches the calls that have a default task, and noTask the arguments that name none.
	makeCall = lazy.Compile(`(?i)\b(?:make|just)\b[^\n;&|]*`)
	noTask   = lazy.Compile(`\S+=\S*|-[Cf] \S+`)
)

// callsIn reads the parts of a command or script that can name a task.
func callsIn(text string) taskCalls {
	var calls []string
	text, end := withoutRemarks(text), 0
	for start := range placesOf(text, "npm", "pnpm", "yarn", "bun", "make", "just", "run") {
		if start >= end {
			end = start + len(restOfCommand().FindString(text[start:]))
			calls = append(calls, text[start:end])
		}
	}
	return namesIn(strings.Join(calls, "\n"))
}

func namesIn(text string) (calls taskCalls) {
	for _, name := range taskName().FindAllString(text, -1) {
		prefix, _, isPattern := strings.Cut(strings.TrimPrefix(name, "npm:"), "*")
		if calls.names = append(calls.names, name, prefix); isPattern && prefix != "" {
			calls.prefixes = append(calls.prefixes, prefix)
		}
	}
	slices.Sort(calls.names)
	calls.names = slices.Compact(calls.names)
	for _, call := range makeCall().FindAllString(text, -1) {
		calls.ofMake = append(calls.ofMake, taskName().FindAllString(noTask().ReplaceAllString(call, ""), -1))
	}
	return calls
}

// A taskFile holds the text of each task, and the tasks that each has been found to call.
type taskFile struct {
	texts   map[string]string
	callees map[string][]string
}

func (m *textMemory) taskFileOf(path, content string) *taskFile {
	key := [2]string{filepath.Ext(path), content}
	if m.taskFiles[key] == nil {
		m.taskFiles[key] = &taskFile{tasksOf(path, content), map[string][]string{}}
	}
	return m.taskFiles[key]
}

func (f *taskFile) has(name string) bool { return f.texts[name] != "" }

// calledBy returns the tasks that calls start, and the one that applies to all.
func (f *taskFile) calledBy(calls taskCalls) []string {
	tasks := []string{""}
	for _, name := range calls.names {
		if f.has(name) {
			tasks = append(tasks, name)
		}
	}
	for _, prefix := range calls.prefixes {
		for name := range f.texts {
			if strings.HasPrefix(name, prefix) {
				tasks = append(tasks, name)
			}
		}
	}
	if slices.ContainsFunc(calls.ofMake, func(names []string) bool { return !slices.ContainsFunc(names, f.has) }) {
		tasks = append(tasks, defaultTask)
	}
	return tasks
}

// include adds tasks to needed, with those that they call, and reports whether any was new.
func (f *taskFile) include(needed map[string]bool, tasks []string) bool {
	count := len(needed)
	for _, name := range tasks {
		if needed[name] || !f.has(name) {
			continue
		}
		if needed[name] = true; f.callees[name] == nil {
			f.callees[name] = f.calledBy(namesIn(f.texts[name]))
		}
		f.include(needed, f.callees[name])
	}
	return len(needed) > count
}

// textOf joins the text of tasks.
func (f *taskFile) textOf(tasks map[string]bool) string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(tasks)) {
		text.WriteString(strings.TrimSuffix(f.texts[name], "\n") + "\n")
	}
	return text.String()
}
