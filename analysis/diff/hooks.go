package diff

import (
	"maps"
	"slices"

	"settings-ls/analysis/hook"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

// A handler is a hook as it runs, whichever group or file holds it.
type handler struct {
	*settings.Value
	event              *schema.Event
	matcher, condition string
	reach              *hook.Reach
	// action is the event and the fields that have an effect, in a canonical form.
	action string
	splits splitSet
}

func handlersOf(s *settings.Snapshot) []*handler {
	var handlers []*handler
	seen := map[[2]string]bool{}
	for _, event := range settings.Events(s.Holding(schema.HoldsHooks)...) {
		for _, group := range event.Elements() {
			for _, value := range group.Get("hooks").Elements() {
				id := [2]string{group.Get("matcher").Str(), jsonc.Marshal([]any{event.Name, value.Plain()})}
				if s.StatusOf(value.Node).InForce() && !seen[id] {
					seen[id] = true
					handlers = append(handlers, newHandler(schema.LookupEvent(event.Name), id[0], value))
				}
			}
		}
	}
	return handlers
}

func newHandler(event *schema.Event, matcher string, value *settings.Value) *handler {
	if hook.IsWildcard(matcher) {
		matcher = ""
	}
	h := &handler{Value: value, event: event, matcher: matcher, condition: value.Get("if").Str(), reach: &hook.Reach{}}
	if event.Runs(value.Get("type").Str()) {
		h.reach = hook.ReachOf(event, matcher, h.condition)
	}
	fields, _ := value.Plain().(map[string]any)
	maps.DeleteFunc(fields, func(name string, field any) bool { return name == "statusMessage" || field == false })
	switch command, ok := fields["command"].(string); {
	case fields["args"] != nil:
		delete(fields, "shell")
	case ok && fields["shell"] != "powershell":
		fields["command"], h.splits = quoteFolders(command)
	}
	h.action = jsonc.Marshal([]any{event.Name, fields})
	return h
}

// blocks reports whether Claude Code waits for the handler, and lets it stop something.
func (h *handler) blocks() bool {
	isSet := func(name string) bool { return h.Get(name) != nil && h.Get(name).Plain() == true }
	return (h.event.Guard || h.event.Blocks != "") && !isSet("async") && !isSet("asyncRewake")
}

// hasLessTimeThan reports whether the handler may time out, and so let a call through, where old would have answered.
func (h *handler) hasLessTimeThan(old *handler) bool {
	now, limited := h.Get("timeout").Plain().(float64)
	was, known := old.Get("timeout").Plain().(float64)
	return limited && (!known || now < was)
}

// unmatched returns the handlers that fire for something for which none of others does the same.
func unmatched(handlers, others []*handler, sameQuoting func(own, other splitSet) bool) []*handler {
	reaches := map[string]map[splitSet]*hook.Reach{}
	for _, h := range others {
		if reaches[h.action] == nil {
			reaches[h.action] = map[splitSet]*hook.Reach{}
		}
		if reaches[h.action][h.splits] == nil {
			reaches[h.action][h.splits] = &hook.Reach{}
		}
		reaches[h.action][h.splits].Add(h.reach)
	}
	return slices.DeleteFunc(slices.Clone(handlers), func(h *handler) bool {
		for splits, reach := range reaches[h.action] {
			if sameQuoting(h.splits, splits) && reach.Covers(h.reach) {
				return true
			}
		}
		return false
	})
}

// pair finds the handler that each fresh one was made from, closest likeness first, and returns those left over.
func pair(gone, fresh []*handler) (origins map[*handler]*handler, removed []*handler) {
	origins, taken := map[*handler]*handler{}, map[*handler]bool{}
	for _, likeness := range []func(*handler) [3]string{
		func(h *handler) [3]string { return [3]string{h.action} },
		func(h *handler) [3]string { return [3]string{h.event.Name, h.matcher, h.Get("command").Str()} },
		func(h *handler) [3]string { return [3]string{h.event.Name, h.matcher, h.condition} },
		func(h *handler) [3]string { return [3]string{h.event.Name, h.Get("command").Str()} },
		func(h *handler) [3]string { return [3]string{h.event.Name, h.matcher} },
		func(h *handler) [3]string { return [3]string{h.event.Name} },
	} {
		waiting := map[[3]string][]*handler{}
		for _, h := range gone {
			waiting[likeness(h)] = append(waiting[likeness(h)], h)
		}
		for _, h := range fresh {
			if queue := waiting[likeness(h)]; len(queue) > 0 && origins[h] == nil {
				origins[h], taken[queue[0]], waiting[likeness(h)] = queue[0], true, queue[1:]
			}
		}
		gone = slices.DeleteFunc(gone, func(h *handler) bool { return taken[h] })
	}
	return origins, gone
}

func (c *comparison) hooks() {
	before, after := handlersOf(c.before), handlersOf(c.after)
	fresh := unmatched(after, before, splitSet.within)
	origins, removed := pair(unmatched(before, after, func(old, now splitSet) bool { return now.within(old) }), fresh)
	existed, kept := actionsOf(before), actionsOf(after)
	for _, h := range fresh {
		// A hook runs with the user's rights and asks no one, so any new one loosens.
		change := Change{Kind: "hook", Span: h.Node.Span, After: c.showHandler(h), Unproven: existed[h.action] || h.reach.Empty()}
		old := origins[h]
		if old == nil {
			c.add(change, "new hook on %s: %s", c.trigger(h), change.After)
			continue
		}
		if !h.reach.Covers(old.reach) || !c.coversCondition(h, old) || old.blocks() && !h.blocks() || old.event.Guard && h.hasLessTimeThan(old) {
			change.Loss = old.loss()
		}
		change.Before, change.Unproven = c.showHandler(old), change.Loss != LostProtection
		if old.matcher == h.matcher {
			c.add(change, "changed hook on %s: %s becomes %s", c.trigger(h), change.Before, change.After)
		} else {
			c.add(change, "changed hook: %s on %s becomes %s on %s", change.Before, c.trigger(old), change.After, c.trigger(h))
		}
	}
	for _, h := range removed {
		change := Change{Direction: Neutral, Kind: "hook", Span: h.Node.Span, Removed: true, Before: c.showHandler(h), Loss: h.loss()}
		if h.blocks() { // one that never fires here may in another version
			change.Direction, change.Unproven = Looser, h.reach.Empty()
		}
		if kept[h.action] {
			c.add(change, "hook on %s runs less often: %s", c.trigger(h), change.Before)
		} else {
			c.add(change, "hook on %s no longer runs: %s", c.trigger(h), change.Before)
		}
	}
}

func actionsOf(handlers []*handler) map[string]bool {
	actions := map[string]bool{}
	for _, h := range handlers {
		actions[h.action] = true
	}
	return actions
}

// loss is what it costs if the handler does less.
func (h *handler) loss() Loss {
	switch {
	case h.reach.Empty():
		return NoLoss
	case h.blocks():
		return LostProtection
	}
	return LostGrant
}

func (c *comparison) coversCondition(h, old *handler) bool {
	if h.condition == "" || h.condition == old.condition {
		return true
	}
	rule := func(text string) *permission.Rule {
		return &permission.Rule{Pattern: permission.Parse(text, permission.Deny).On(c.after.OS), List: permission.Deny, Anchor: c.after.Policy().Dir}
	}
	return old.condition != "" && c.after.Policy().Covers(rule(h.condition), rule(old.condition)).Answer == permission.Yes
}

func (c *comparison) trigger(h *handler) string {
	if h.matcher == "" {
		return h.event.Name
	}
	return h.event.Name + " " + c.mask(h.matcher)
}

func (c *comparison) showHandler(h *handler) string {
	if len(h.Members()) == 2 && h.Get("type").Str() == "command" {
		return c.mask(h.Get("command").Str())
	}
	return c.show(h.Value)
}
