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

// NewScripts prepares a comparison for any number of projects, given the files of both states.
// It leaves out those in compared, which are judged by their effect.
func NewScripts(root string, before, after Checkout, files, compared []string, showSecrets bool) *Scripts {
	texts := newTextMemory(root, files)
	return &Scripts{newExplorer(before, compared, texts), newExplorer(after, compared, texts), showSecrets, map[string]bool{}}
}

// Compare lists the commands that are as they were, but whose files are not. Each file is named once.
func (s *Scripts) Compare(before, after *settings.Snapshot) []Change {
	c := &comparison{before: before, after: after, showSecrets: s.showSecrets}
	s.compare(c, commandsOf(before), commandsOf(after))
	return c.changes
}

// CompareNeighbours is Compare for their hooks, embedded commands and servers. It adds the files that are not analysed.
func (s *Scripts) CompareNeighbours(n *Neighbours) []Change {
	c := &comparison{before: n.before, after: n.after, showSecrets: s.showSecrets}
	for _, p := range n.couples {
		if p.old != nil && p.now != nil {
			s.compare(c, n.commandsIn(p.old), n.commandsIn(p.now))
		}
	}
	names, servers := n.serverPairs()
	for _, name := range names {
		s.compare(c, serverCommands(servers[name][0]), serverCommands(servers[name][1]))
	}
	s.compare(c, s.before.unreadCommands(n.old), s.after.unreadCommands(n.now))
	s.compareUnread(c, n)
	return c.changes
}

func (s *Scripts) compare(c *comparison, before, after []command) {
	existed := map[string]command{}
	for _, command := range before {
		existed[command.text] = command
	}
	for _, command := range after {
		old, ok := existed[command.text]
		if !ok {
			continue
		}
		delete(existed, command.text)
		now := s.after.explore(command, c.after) // first, as the working tree has a filtered file's real text
		path, how := difference(s.before.explore(old, c.before), now)
		if path != "" && !s.reported[path] {
			s.reported[path] = true
			c.add(Change{Kind: "script", Unproven: true, Span: command.node.Span},
				"the script that %s runs has changed: %s "+how, c.mask(command.node.Text), c.mask(s.after.name(path)))
		}
	}
}

func (e *explorer) name(path string) string {
	return filepath.ToSlash(strings.TrimPrefix(path, e.root+string(filepath.Separator)))
}

// difference returns the first file that differs. Those after it may be reached only because of it.
func difference(before, after *reach) (path, how string) {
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
		case old.id != now.id, old.opacity != now.opacity:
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

// A command is what a hook, the status line, a helper, a server or a skill's text runs, with its arguments.
type command struct {
	node *jsonc.Node
	text string
	// folders are those that its variables may stand for, besides the project's.
	folders []string
}

func newCommand(value *settings.Value, args []*settings.Value) []command {
	if value.Str() == "" {
		return nil
	}
	text, _ := quoteFolders(value.Text)
	for _, arg := range args {
		text += ` "` + arg.Text + `"`
	}
	return []command{{value.Node, text, []string{value.Document.PluginRoot()}}}
}

func commandsOf(s *settings.Snapshot) (commands []command) {
	for _, h := range handlersOf(s) {
		commands = append(commands, newCommand(h.Get("command"), h.Get("args").Elements())...)
	}
	for _, value := range s.Holding(settings.CommandHoldings...) {
		if s.StatusOf(value.Node).InForce() {
			commands = append(commands, newCommand(value, nil)...)
		}
	}
	return commands
}

func serverCommands(server *settings.Value) []command {
	args := slices.Concat(server.Get("args").Elements(), server.Get("env").Members())
	return append(newCommand(server.Get("command"), args), newCommand(server.Get("headersHelper"), nil)...)
}

func (n *Neighbours) commandsIn(d *settings.Document) []command {
	alone := n.now.Alone(d.Kind, d)
	commands := commandsOf(alone)
	for _, entry := range alone.Lookup(settings.ServersKey).Elements() { // an agent's
		for _, server := range entry.Members() {
			commands = append(commands, serverCommands(server)...)
		}
	}
	for _, node := range d.EmbeddedCommands() {
		if !n.onlyReads(n.embeddedCall(d, node)) {
			commands = append(commands, command{node, node.Text, []string{d.PluginRoot(), filepath.Dir(d.Path)}})
		}
	}
	return commands
}
