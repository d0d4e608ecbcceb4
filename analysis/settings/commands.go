package settings

import (
	"slices"
	"strings"

	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/lazy"
	"settings-ls/analysis/shell"
	"settings-ls/analysis/source"
	"settings-ls/analysis/target"
	"settings-ls/schema"
)

// ProjectDirVariable holds the start folder when a hook runs.
const ProjectDirVariable = "CLAUDE_PROJECT_DIR"

// A Command is a value that Claude Code runs: a hook's, the status line's or a helper's.
type Command struct {
	// Outline is empty if the command is not for a POSIX shell.
	*shell.Outline
	Node *jsonc.Node
	// Args is a hook's "args" list, with which no shell is involved, or nil.
	Args *jsonc.Node
	// Key is the top-level key that holds the command, or a server's field.
	Key string
	// Hook and Event are nil unless the command is a hook's.
	Hook     *Hook
	Event    *schema.Event
	Document *Document
}

// CommandHoldings are those of the values that Claude Code runs.
var CommandHoldings = []schema.Holding{schema.HoldsCommand, schema.HoldsHelper}

// Commands returns the commands of a document, which are parsed when first asked for.
func (d *Document) Commands() []*Command { return d.commands() }

func (d *Document) parseCommands() []*Command {
	var commands []*Command
	for _, hook := range d.Hooks {
		if hook.Handler.Get("type").Str() != "command" {
			continue
		}
		c := &Command{Node: hook.Handler.Get("command"), Key: hook.Event.Parent.Name(), Hook: hook, Event: schema.LookupEvent(hook.Event.Name()), Document: d}
		switch args := hook.Handler.Get("args"); {
		case args.Is(jsonc.Array):
			words := []string{c.Node.Text}
			for _, arg := range args.Children {
				words = append(words, arg.Text)
			}
			c.Args, c.Outline = args, shell.OutlineOfArgs(words)
		case hook.Handler.Get("shell").Str() == "powershell":
			c.Outline = &shell.Outline{}
		default:
			c.Outline = outlineOf(c.Node)
		}
		commands = append(commands, c)
	}
	for _, node := range d.Holding(CommandHoldings...) {
		forWindows := d.KeyOf(node).Holds == schema.HoldsHelper && strings.ContainsAny(node.Text, `\%`)
		if node.Is(jsonc.String) && !forWindows {
			key := node.Path()[0]
			if key == ServersKey {
				key = node.Name()
			}
			commands = append(commands, &Command{Outline: outlineOf(node), Node: node, Key: key, Document: d})
		}
	}
	return commands
}

// Most keystrokes change no command.
var recentOutline = lazy.Recent(128, shell.OutlineOf)

func outlineOf(command *jsonc.Node) *shell.Outline {
	return recentOutline(strings.Clone(command.Text)) // not to keep the file's text alive
}

// NodeOf returns the string in which a script is named: the command, or one of its args.
func (c *Command) NodeOf(script shell.Script) *jsonc.Node {
	if script.Index > 0 {
		return c.Args.Children[script.Index-1]
	}
	return c.Node
}

// SpanOf returns where a script's path is written.
func (c *Command) SpanOf(script shell.Script) source.Span {
	return c.NodeOf(script).SubSpan(script.Start, script.End)
}

// VariableFor returns the entry of env that a command receives under a name, or nil.
// Managed commands get none from the project and local files (hook/managed-env).
func (s *Snapshot) VariableFor(c *Command, name string) *Value {
	for _, d := range slices.Backward(s.loaded) {
		if value := d.Variable(name); value != nil && (c.Document.Layer != Managed || !d.Layer.InRepository()) {
			return value
		}
	}
	return nil
}

// ScriptPath returns the absolute path that a script has while the session is
// in its start folder, or "" if the files do not determine it. It need not exist.
func (s *Snapshot) ScriptPath(c *Command, script shell.Script) string {
	path := script.Text
	switch script.Variable {
	case "":
		path = s.onDisk(path)
	case ProjectDirVariable:
		path = s.Dir + path
	case PluginRootVariable:
		if c.Document.PluginRoot() == "" {
			return ""
		}
		path = c.Document.PluginRoot() + path
	case "PWD":
		path = "." + path
	case "HOME":
		path = s.Home + path
	default:
		value := s.VariableFor(c, script.Variable)
		if value == nil {
			return ""
		}
		path = s.onDisk(value.Text + path)
	}
	switch {
	case !script.Exact, path == "", script.Variable == "HOME" && s.Home == "":
		return ""
	case target.Disk.IsAbs(path):
		return target.Disk.Clean(path)
	case script.Moved, strings.ContainsAny(path[:1], `/~$%"'\`), strings.Contains(path, ":"):
		return "" // not expanded, or absolute on another system
	}
	return target.Disk.Join(s.Dir, path)
}

// HasPowerShell reports whether Claude has the PowerShell tool on a system, and the value that switches it on or off, if one does.
func (s *Snapshot) HasPowerShell(os target.OS) (has bool, by *Value) {
	if by = s.Variable("CLAUDE_CODE_USE_POWERSHELL_TOOL"); by != nil {
		return SwitchedOn(by.Text), by
	}
	return os == target.Windows, nil
}
