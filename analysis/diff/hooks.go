package diff

import (
	"bytes"
	"slices"

	"settings-ls/analysis/hook"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

// A handler is a hook as it runs, whichever group or file holds it.
type handler struct {
	event, matcher string
	fields         map[string]any
	// text is all of the above in a canonical form.
	text string
	node *jsonc.Node
}

func handlersOf(s *settings.Snapshot) []handler {
	var handlers []handler
	for _, event := range s.Lookup("hooks").Members() {
		for _, group := range event.Elements() {
			matcher := group.Get("matcher").Str()
			if hook.IsWildcard(matcher) {
				matcher = ""
			}
			for _, value := range group.Get("hooks").Elements() {
				fields, _ := value.Plain().(map[string]any)
				h := handler{event.Name, matcher, fields, jsonc.Marshal([]any{event.Name, matcher, fields}), value.Node}
				if s.StatusOf(value.Node).InForce() && !slices.ContainsFunc(handlers, h.equals) {
					handlers = append(handlers, h)
				}
			}
		}
	}
	return handlers
}

func (h handler) equals(other handler) bool { return h.text == other.text }

func (c *comparison) hooks() {
	before, after := handlersOf(c.before), handlersOf(c.after)
	gone := slices.DeleteFunc(slices.Clone(before), func(h handler) bool { return slices.ContainsFunc(after, h.equals) })
	for _, h := range after {
		if slices.ContainsFunc(before, h.equals) {
			continue
		}
		// A hook runs with the user's rights and asks no one, so any new one loosens.
		change := Change{Kind: "hook", Span: h.node.Span, After: c.showHandler(h)}
		if i := slices.IndexFunc(gone, func(old handler) bool { return old.event == h.event && old.matcher == h.matcher }); i >= 0 {
			change.Before = c.showHandler(gone[i])
			gone = slices.Delete(gone, i, i+1)
			c.add(change, "changed hook on %s: %s becomes %s", c.trigger(h), change.Before, change.After)
		} else {
			c.add(change, "new hook on %s: %s", c.trigger(h), change.After)
		}
	}
	for _, h := range gone {
		change := Change{Direction: Neutral, Kind: "hook", Span: h.node.Span, Removed: true, Before: c.showHandler(h)}
		if event := schema.LookupEvent(h.event); event.Guard || event.Blocks != "" {
			change.Direction = Looser
		}
		c.add(change, "hook on %s no longer runs: %s", c.trigger(h), change.Before)
	}
}

func (c *comparison) trigger(h handler) string {
	if h.matcher == "" {
		return h.event
	}
	return h.event + " " + c.mask(h.matcher)
}

func (c *comparison) showHandler(h handler) string {
	if len(h.fields) == 2 && h.fields["type"] == "command" {
		return c.show("command", h.fields["command"])
	}
	return c.show("", h.fields)
}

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
