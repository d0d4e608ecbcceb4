package diff

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lazy"
	"settings-ls/analysis/source"
	"settings-ls/schema"
)

var ruleHead = lazy.Compile(`^([^\s:=#][^:=#]*):(?:[^=]*$|[^:=].*;)`)

func holdsTasks(path string) bool {
	return slices.ContainsFunc([]string{"npm", "make", "just", "uv"}, func(program string) bool {
		return slices.Contains(schema.ProgramNamed(program).TaskFiles, filepath.Base(path))
	})
}

// tasksOf splits a file of named tasks. What applies to all of them has the name "".
func tasksOf(path, text string) map[string]string {
	switch filepath.Ext(path) {
	case ".json":
		return packageTasks(jsonc.Parse(source.NewFile(path, text)).Root)
	case ".toml":
		return pythonTasks(text)
	}
	return recipes(text)
}

// packageTasks counts a field as a task too, under the name of the variable in which scripts get it.
func packageTasks(root *jsonc.Node) map[string]string {
	tasks := map[string]string{}
	for n := range root.Walk() {
		if n.Text != "" {
			name := "npm_package_" + strings.Join(n.Path(), "_")
			tasks[name] = name + "\n" + n.Text + "\n"
		}
	}
	for _, script := range root.Get("scripts").Members() {
		for _, prefix := range []string{"", "pre", "post"} {
			if task, ok := strings.CutPrefix(script.Name(), prefix); ok {
				tasks[task] += script.Name() + "\n" + script.Str() + "\n"
			}
		}
	}
	return tasks
}

var tomlKey = lazy.Compile(`^\s*["']?([\w:-]+)["']?(?:\.\w+)?\s*=`)

// pythonTasks reads the tables of scripts in pyproject.toml. An entry point is written as the import that it is.
func pythonTasks(text string) map[string]string {
	tasks, inScripts, current := map[string]string{}, false, ""
	for line := range strings.Lines(withoutRemarks(text)) {
		if line[0] == '[' {
			inScripts = strings.Contains(line, "scripts]")
		} else if key := tomlKey().FindStringSubmatch(line); key != nil {
			current = key[1]
		}
		if line = strings.TrimSpace(line); inScripts && line != "" && line[0] != '[' {
			tasks[current] += "import " + line + "\n"
		}
	}
	return tasks
}

// recipes splits a Makefile or justfile.
func recipes(text string) map[string]string {
	tasks, current := map[string]string{}, []string{""}
	for line := range strings.Lines(text) {
		switch head := ruleHead().FindStringSubmatch(line); {
		case strings.TrimSpace(line) == "" || line[0] == '#' || strings.HasPrefix(line, ".PHONY"):
			continue
		case line[0] == ' ' || line[0] == '\t':
		case head == nil || line[0] == '.' || strings.ContainsAny(head[1], "%$"):
			current = []string{""}
		default:
			current = strings.Fields(strings.TrimPrefix(head[1], "@"))
			tasks[defaultTask] = cmp.Or(tasks[defaultTask], head[1])
		}
		for _, task := range current {
			tasks[task] += line
		}
	}
	return tasks
}

// defaultTask names the task that runs if none is named.
const defaultTask = " "

var taskCall = lazy.Compile(`(?i)\b(?:p?npm|yarn|bun|make|just|run)\b(?:[^\n;&|\\]|\\\n?)*`)

// callsIn returns the parts of a command or script that can name a task.
func callsIn(text string) string {
	return strings.Join(taskCall().FindAllString(withoutRemarks(text), -1), "\n") + "\n"
}

var (
	taskName = lazy.Compile(`[\pL\pN_./-][\pL\pN_./*-]*(?::[\pL\pN_.*-]+)*`)
	// makeCall matches the calls that have a default task, and noTask the arguments that name none.
	makeCall = lazy.Compile(`(?i)\b(?:make|just)\b[^\n;&|]*`)
	noTask   = lazy.Compile(`\S+=\S*|-[Cf] \S+`)
)

// tasksIn returns the names by which a text may start tasks.
func tasksIn(text string, tasks map[string]string) (names []string) {
	for _, name := range taskName().FindAllString(text, -1) {
		prefix, _, isPattern := strings.Cut(strings.TrimPrefix(name, "npm:"), "*")
		if names = append(names, name, prefix); isPattern && prefix != "" {
			names = append(names, slices.DeleteFunc(slices.Sorted(maps.Keys(tasks)), func(task string) bool { return !strings.HasPrefix(task, prefix) })...)
		}
	}
	for _, call := range makeCall().FindAllString(text, -1) {
		if !slices.ContainsFunc(taskName().FindAllString(noTask().ReplaceAllString(call, ""), -1), func(name string) bool { return tasks[name] != "" }) {
			names = append(names, defaultTask)
		}
	}
	return names
}

// neededTasks returns the text of the tasks that caller names, and of those that these name.
func neededTasks(tasks map[string]string, caller string) string {
	var needed strings.Builder
	seen := map[string]bool{}
	for names := append(tasksIn(caller, tasks), ""); len(names) > 0; names = names[1:] {
		if text := tasks[names[0]]; !seen[names[0]] {
			seen[names[0]], names = true, append(names, tasksIn(text, tasks)...)
			needed.WriteString(text)
		}
	}
	return needed.String()
}
