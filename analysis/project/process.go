package project

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"settings-ls/analysis/hook"
	"settings-ls/analysis/lazy"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
)

var notInFolderName = lazy.Compile(`[^a-zA-Z0-9]`)

// newInput stands for the first call of a new session, so that a hook which remembers sessions answers afresh.
func (s Session) newInput() hook.Input {
	snapshot, in := s.Snapshot, hook.Input{Session: newUUID(), Prompt: newUUID(), Dir: s.Snapshot.Dir, Mode: s.Policy.Mode}
	in.Transcript = target.Disk.Join(snapshot.UserDir(), "projects", notInFolderName().ReplaceAllString(in.Dir, "-"), in.Session+".jsonl")
	if in.AgentType = s.AgentName; s.InSubagent {
		in.Agent = "a" + strings.ReplaceAll(newUUID(), "-", "")[:16]
	}
	if level := snapshot.Effort.Level; level != "" {
		in.Effort = map[string]string{"level": level}
	}
	if model := snapshot.Effort.Model; model != nil {
		in.Model = model.ID
	}
	return in
}

func newUUID() string {
	var b [16]byte
	_, _ = rand.Read(b[:]) // it cannot fail
	b[6], b[8] = b[6]&0x0f|0x40, b[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}

// Timeouts in seconds. The longest is that of a JavaScript timer.
const defaultTimeout, longestTimeout = 600, 1 << 31 / 1000

// process returns what Claude Code starts for a command hook.
func (s Session) process(h *Hook, in hook.Input) hook.Process {
	seconds, _ := h.Handler.Get("timeout").Plain().(float64)
	p := hook.Process{
		Label: h.Event + " hook: " + h.Action(false),
		Shell: h.shell(), Command: h.text("command"), OS: s.Snapshot.OS, Dir: in.Dir, Stdin: in.Bytes(),
		Timeout: time.Duration(min(cmp.Or(seconds, defaultTimeout), longestTimeout) * float64(time.Second)),
	}
	folders := s.foldersFor(h)
	p.Args = h.Handler.Get("args").Strings()
	for name, folder := range folders {
		switch placeholder := "${" + name + "}"; p.Shell {
		case "":
			p.Command = strings.ReplaceAll(p.Command, placeholder, folder)
			for i := range p.Args {
				p.Args[i] = strings.ReplaceAll(p.Args[i], placeholder, folder)
			}
		case "powershell":
			p.Command = strings.ReplaceAll(p.Command, placeholder, "${env:"+name+"}")
		}
	}
	for _, variable := range s.Snapshot.Lookup("env").Members() {
		if value := s.Snapshot.VariableFor(&settings.Command{Document: h.Handler.Document}, variable.Name); value != nil {
			p.Env = append(p.Env, variable.Name+"="+value.Text)
		}
	}
	if level := in.Effort["level"]; level != "" {
		p.Env = append(p.Env, "CLAUDE_EFFORT="+level)
	}
	p.Env = append(p.Env, "CLAUDECODE=1", "CLAUDE_CODE_SESSION_ID="+in.Session)
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		folder := folders[name]
		if p.Shell == "bash" {
			folder = target.Disk.ToSlash(folder) // for Git Bash
		}
		p.Env = append(p.Env, name+"="+folder)
	}
	return p
}

const pluginDataVariable = "CLAUDE_PLUGIN_DATA"

var notInDataName = lazy.Compile(`[^a-zA-Z0-9_-]`)

// foldersFor returns the variables that tell a hook where it is.
func (s Session) foldersFor(h *Hook) map[string]string {
	d, folders := h.Handler.Document, map[string]string{settings.ProjectDirVariable: s.Snapshot.Dir}
	if d.PluginRoot() != "" {
		folders[settings.PluginRootVariable] = d.PluginRoot()
	}
	if d.InPlugin() {
		folders[pluginDataVariable] = target.Disk.Join(s.Snapshot.UserDir(), "plugins", "data", notInDataName().ReplaceAllString(d.Plugin.ID, "-"))
	}
	return folders
}

// consult runs a hook, if it is one that can be run here and whose answer counts, and notes the answer.
func (s Session) consult(h *Hook, in hook.Input, run hook.Runner) {
	var answer hook.Answer
	switch {
	case h.inBackground():
		answer = hook.Answer{Remark: hook.Background}
	case h.asksModel():
		answer = hook.Answer{Verdict: hook.Deny, Perhaps: true, Remark: hook.NotRun}
	case h.Type() != "command", h.Handler.Document.InPlugin() && h.mentions("${user_config."):
		answer = hook.Answer{Verdict: hook.Unknown, Remark: hook.NotRun}
	default:
		p, outcome := s.process(h, in), hook.Outcome{Mishap: hook.NotStarted, Stderr: "only a plugin's hook has the plugin's folders"}
		lacks := func(name string) bool { return s.foldersFor(h)[name] == "" && h.mentions("${"+name+"}") }
		if !lacks(settings.PluginRootVariable) && !lacks(pluginDataVariable) {
			outcome = run(p)
		}
		answer, h.LeftChildren = hook.ReadAnswer(h.Event, outcome, h.text("onFailure") == "block"), outcome.LeftChildren
	}
	answer.Perhaps = answer.Perhaps || h.Perhaps
	h.Answer = &answer
}

func (h *Hook) mentions(text string) bool {
	return strings.Contains(strings.Join(append(h.Handler.Get("args").Strings(), h.text("command")), " "), text)
}
