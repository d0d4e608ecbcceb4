package settings

import (
	"cmp"
	"slices"
	"strings"

	"settings-ls/analysis/script"
	"settings-ls/analysis/shell"
	"settings-ls/analysis/source"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

// A HookScript is a file that hooks in force run.
type HookScript struct {
	File *source.File
	Runs []Run
	// RealPath is its path without links.
	RealPath string
}

// A Run is a command, and its call of a script.
type Run struct {
	*Command
	shell.Script
}

// HookScripts reads the scripts that the hooks in force run, each once. Those
// that are too large to judge are left out, as are those outside an isolated project.
func (s *Snapshot) HookScripts() (scripts []*HookScript) {
	for _, d := range slices.Concat(s.Documents, s.Neighbours()) {
		if len(d.Hooks) == 0 || d.Kind != SettingsKind && s.AbsenceOf(d).Reason != Present {
			continue
		}
		inForce := s.HooksOf(d)
		for _, c := range d.Commands() {
			for _, call := range c.Scripts {
				path := s.ScriptPath(c, call)
				if path == "" || !slices.Contains(inForce, c.Hook) || s.Isolated && !target.Disk.Within(path, s.Dir) && !target.Disk.Within(path, cmp.Or(d.PluginRoot(), s.Dir)) {
					continue
				}
				realPath := vfs.RealPath(s.FS, path)
				if i := slices.IndexFunc(scripts, func(known *HookScript) bool { return known.RealPath == realPath }); i >= 0 {
					scripts[i].Runs = append(scripts[i].Runs, Run{c, call})
				} else if text, ok := s.scriptText(path); ok && (call.Interpreter != "" || strings.HasPrefix(text, "#!") || target.Disk.Ext(path) == ".sh") {
					scripts = append(scripts, &HookScript{source.NewFile(path, text), []Run{{c, call}}, realPath})
				}
			}
		}
	}
	return scripts
}

func (s *Snapshot) scriptText(path string) (string, bool) {
	data, err := s.FS.ReadFile(path)
	if err != nil || len(data) > script.MaxSize {
		return "", false
	}
	text, _ := source.Decode(data)
	return text, true
}
