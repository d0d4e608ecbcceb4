package diff

import (
	"cmp"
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
