package diff

import (
	"path/filepath"
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/vfs"
)

// A Checkout is one state of a repository's files.
type Checkout interface {
	vfs.FS
	// ID names the content of a file or submodule. It is "" for anything else.
	ID(path string) string
}

// Scripts compares the files that commands can run, between two states of the checkout at one root.
type Scripts struct {
	before, after *explorer
	showSecrets   bool
	reported      map[string]bool
}

// NewScripts prepares a comparison for any number of projects. It leaves out
// the files in compared, which are judged by their effect.
func NewScripts(root string, before, after Checkout, compared []string, showSecrets bool) *Scripts {
	return &Scripts{newExplorer(root, before, compared), newExplorer(root, after, compared), showSecrets, map[string]bool{}}
}

// Compare lists the commands that are as they were, but whose files are not. Each file is named once.
func (s *Scripts) Compare(before, after *settings.Snapshot) []Change {
	c := &comparison{showSecrets: s.showSecrets}
	existed := map[string]bool{}
	for _, command := range commandsOf(before) {
		existed[command.text] = true
	}
	for _, command := range commandsOf(after) {
		if !existed[command.text] {
			continue
		}
		delete(existed, command.text)
		path, how := difference(s.before.explore(command.text, before), s.after.explore(command.text, after))
		if path != "" && !s.reported[path] {
			s.reported[path] = true
			name := filepath.ToSlash(strings.TrimPrefix(path, s.after.root+string(filepath.Separator)))
			c.add(Change{Kind: "script", Unproven: true, Span: command.node.Span},
				"the script that %s runs has changed: %s "+how, c.mask(command.node.Text), c.mask(name))
		}
	}
	return c.changes
}

// difference returns the first file that differs. Those after it may be reached only because of it.
func difference(before, after *findings) (path, how string) {
	for _, path := range slices.Concat(before.order, after.order) {
		old, was := before.files[path]
		now, is := after.files[path]
		switch {
		case old == now:
		case !is:
			return path, "is gone"
		case !was:
			return path, "is new"
		case old.target != now.target:
			return path, "leads to another file"
		case old.id != now.id:
			return path, "differs"
		case old.executable && !now.executable:
			return path, "lost its execute bit"
		case old.executable != now.executable:
			return path, "became executable"
		case now.crlf:
			return path, "is now checked out with CRLF line ends"
		}
	}
	return "", ""
}

// A command is what a hook, the status line or a helper runs, with its arguments.
type command struct {
	node *jsonc.Node
	text string
}

func commandsOf(s *settings.Snapshot) []command {
	var commands []command
	add := func(value, args *settings.Value) {
		if value.Str() == "" || !s.StatusOf(value.Node).InForce() {
			return
		}
		text, _ := quoteFolders(value.Text)
		for _, arg := range args.Elements() {
			text += ` "` + arg.Text + `"`
		}
		commands = append(commands, command{value.Node, text})
	}
	for _, h := range handlersOf(s) {
		add(h.Get("command"), h.Get("args"))
	}
	for _, value := range s.Holding(settings.CommandHoldings...) {
		add(value, nil)
	}
	return commands
}
