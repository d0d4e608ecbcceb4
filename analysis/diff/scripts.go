package diff

import (
	"bytes"
	"slices"

	"settings-ls/analysis/settings"
)

// scripts lists the files that unchanged commands run, where their content differs.
func (c *comparison) scripts() {
	old := Scripts(c.before)
	for _, script := range Scripts(c.after) {
		if !slices.ContainsFunc(old, func(other Script) bool { return other.Path == script.Path }) {
			continue
		}
		before, _ := c.before.FS.ReadFile(script.Path) // a missing script counts as empty
		after, _ := c.after.FS.ReadFile(script.Path)
		if unixLines := func(b []byte) []byte { return bytes.ReplaceAll(b, []byte("\r\n"), []byte("\n")) }; !bytes.Equal(unixLines(before), unixLines(after)) {
			c.add(Change{Kind: "script", Span: script.command.Node.Span}, "the script that %s runs has changed", c.mask(script.command.Node.Text))
		}
	}
}

// A Script is a file that a command in force runs.
type Script struct {
	Path    string
	command *settings.Command
}

// Scripts returns the files, each once, that Compare reads from a snapshot's file system.
func Scripts(s *settings.Snapshot) []Script {
	var scripts []Script
	for _, d := range s.Documents {
		for _, command := range d.Commands() {
			for _, script := range command.Scripts {
				path := s.ScriptPath(command, script)
				if path != "" && s.StatusOf(command.Node).InForce() && !slices.ContainsFunc(scripts, func(s Script) bool { return s.Path == path }) {
					scripts = append(scripts, Script{path, command})
				}
			}
		}
	}
	return scripts
}
