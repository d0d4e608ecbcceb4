package diff

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/source"
)

// taskFiles are the files that a program reads without being told to.
var taskFiles = map[string][]string{
	"npm": {"package.json"}, "pnpm": {"package.json"}, "yarn": {"package.json"}, "bun": {"package.json"},
	"make": {"GNUmakefile", "makefile", "Makefile"}, "just": {"justfile", "Justfile", ".justfile"},
	"task": {"Taskfile.yml", "Taskfile.yaml"}, "deno": {"deno.json", "deno.jsonc"}, "rake": {"Rakefile"},
	"mise": {"mise.toml", ".mise.toml"}, "pre-commit": {".pre-commit-config.yaml"}, "lefthook": {"lefthook.yml"},
}

var ruleHead = regexp.MustCompile(`^([^\s:=#][^:=#]*):(?:[^=]*$|[^:=].*;)`)

func holdsTasks(path string) bool {
	return slices.Contains(slices.Concat(taskFiles["npm"], taskFiles["make"], taskFiles["just"]), filepath.Base(path))
}

// tasksOf splits a file of named tasks. What applies to all of them has the name "".
func tasksOf(path, text string) map[string]string {
	tasks := map[string]string{}
	if filepath.Ext(path) == ".json" {
		for _, script := range jsonc.Parse(source.NewFile(path, text)).Root.Get("scripts").Members() {
			for _, prefix := range []string{"", "pre", "post"} {
				if task, ok := strings.CutPrefix(script.Name(), prefix); ok {
					tasks[task] += script.Name() + "\n" + script.Str() + "\n"
				}
			}
		}
		return tasks
	}
	current := []string{""}
	for line := range strings.Lines(text) {
		switch head := ruleHead.FindStringSubmatch(line); {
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

var taskCall = regexp.MustCompile(`(?i)\b(?:p?npm|yarn|bun|make|just|run)\b(?:[^\n;&|\\]|\\\n?)*`)

// callsIn returns the parts of a command or script that can name a task.
func callsIn(text string) string {
	return strings.Join(taskCall.FindAllString(remark.ReplaceAllString(text, ""), -1), "\n") + "\n"
}

var taskName = lazyRegexp(`[\pL\pN_./-]+(?::[\pL\pN_.*-]+)*`)

// neededTasks returns the text of the tasks that caller names, and of those that these name.
func neededTasks(tasks map[string]string, caller string) string {
	names := taskName().FindAllString(caller, -1)
	if !slices.ContainsFunc(names, func(name string) bool { return tasks[name] != "" }) {
		names = []string{defaultTask}
	}
	var needed strings.Builder
	seen := map[string]bool{}
	for names = append(names, ""); len(names) > 0; names = names[1:] {
		if text := tasks[names[0]]; !seen[names[0]] {
			seen[names[0]], names = true, append(names, taskName().FindAllString(text, -1)...)
			needed.WriteString(text)
		}
	}
	return needed.String()
}
