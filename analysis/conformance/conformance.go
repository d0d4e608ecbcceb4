// Package conformance lays recorded cases out in memory, so that tests can hold
// the analysis to what Claude Code did with the same files. The cases and
// their format are in testdata/conformance.
package conformance

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"

	"settings-ls/analysis/settings"
	"settings-ls/analysis/target"
	"settings-ls/analysis/vfs"
)

// LayerPath returns where the file of a layer is in every case.
func LayerPath(layer settings.Layer) string {
	return [...]string{
		settings.User:    "/home/dev/.claude/settings.json",
		settings.Project: "/repo/.claude/settings.json",
		settings.Local:   "/repo/.claude/settings.local.json",
		settings.Flag:    "/flag/settings.json",
		settings.Managed: "/etc/claude-code/managed-settings.json",
	}[layer]
}

// A Case is the input of one recording. A suite embeds it beside its own fields.
type Case struct {
	Name                                string
	User, Project, Local, Flag, Managed json.RawMessage
	Files                               map[string]json.RawMessage
	Skill, Agent                        string
	Cwd, Mode, Surface, Version         string
	OS                                  target.OS
	Git                                 *bool
	Variables                           map[string]string `json:"env"`
}

func (c Case) name() string { return c.Name }

// Env lays the case out as it was recorded, on any host. Its FS is a *vfs.Memory.
func (c Case) Env() settings.Env {
	files, at := vfs.NewMemory(), c.onDisk
	env := settings.Env{FS: files, Target: target.At(c.system(), c.Version), Home: at("/home/dev"), Dir: at(cmp.Or(c.Cwd, "/repo")), ConfigDir: at(c.Variables["CLAUDE_CONFIG_DIR"])}
	env.Machine = env.OS
	if c.Flag != nil {
		env.FlagFile = at(LayerPath(settings.Flag))
	}
	for _, folder := range []string{env.Home, env.Dir, at("/repo"), at("/tmp")} {
		files.MkdirAll(folder)
	}
	if c.Git == nil || *c.Git {
		files.MkdirAll(at("/repo/.git"))
	}
	for layer, content := range []json.RawMessage{c.User, c.Project, c.Local, c.Flag, c.Managed} {
		if content != nil {
			c.write(files, at(LayerPath(settings.Layer(layer))), content)
		}
	}
	for path, content := range c.Files {
		c.write(files, at(path), content)
	}
	return env
}

func (c Case) system() target.OS { return cmp.Or(c.OS, target.Linux) }

// onDisk is OnDisk for one of the case's paths. Under wine, home was C:\users\dev.
func (c Case) onDisk(path string) string {
	if rest, inHome := strings.CutPrefix(path, "/home/"); inHome && c.OS == target.Windows {
		path = "/users/" + rest
	}
	return OnDisk(path)
}

// OnDisk returns where a path of a case or scenario, which is written as on Linux, lies for the host.
func OnDisk(path string) string {
	if rest, managed := strings.CutPrefix(path, target.Linux.ManagedDir()); managed {
		return target.Disk.Join(target.Host.ManagedDir(), rest)
	}
	return target.Linux.ToDisk(path)
}

// AsWritten is the inverse of OnDisk.
func AsWritten(path string) string {
	if rest, managed := strings.CutPrefix(path, target.Host.ManagedDir()); managed {
		return target.Linux.ManagedDir() + target.Disk.ToSlash(rest)
	}
	return target.Linux.FromDisk(path)
}

// write stores raw text, bytes, a link, or any other JSON value, indented.
func (c Case) write(files *vfs.Memory, path string, content json.RawMessage) {
	var text string
	var special struct {
		Symlink string `json:"$symlink"`
		Bytes   []byte `json:"$base64"`
	}
	var data bytes.Buffer
	switch {
	case content[0] == '"' && json.Unmarshal(content, &text) == nil:
		if prefix, pointer, _ := strings.Cut(text, "/"); prefix == "gitdir: " || target.Disk.Base(path) == "gitdir" {
			text = prefix + OnDisk("/"+pointer)
		}
		data.WriteString(text)
	case json.Unmarshal(content, &special) == nil && special.Symlink != "":
		files.Symlink(c.onDisk(special.Symlink), path)
		return
	case special.Bytes != nil:
		data.Write(special.Bytes)
	default:
		if err := json.Indent(&data, content, "", "  "); err != nil {
			panic(fmt.Sprintf("conformance: %s: %v", path, err))
		}
	}
	mode := fs.FileMode(0o644)
	if strings.HasSuffix(path, ".sh") {
		mode = 0o755
	}
	files.WriteFile(path, data.String(), mode)
}
