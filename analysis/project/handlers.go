package project

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"settings-ls/analysis/hook"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
	"settings-ls/schema"
)

// A Hook is a handler that a call sets off.
type Hook struct {
	Event   string
	Handler *settings.Value
	// Perhaps is set if its matcher or "if" cannot be evaluated for the call.
	Perhaps bool
	// Could lists the verdicts with which it would change the decision. CouldRewrite is set if it may replace the input.
	Could        []hook.Verdict
	CouldRewrite bool
	// Answer is nil unless hooks were run.
	Answer       *hook.Answer
	LeftChildren bool
}

// Type returns the kind of handler, such as "command" or "http".
func (h *Hook) Type() string { return h.text("type") }

// Action returns what the handler runs, requests or asks.
func (h *Hook) Action(showSecrets bool) string {
	handler := h.Handler.Plain()
	if !showSecrets {
		handler = secret.MaskValue("", handler)
	}
	fields, _ := handler.(map[string]any)
	args, _ := fields["args"].([]any)
	var words []string
	for _, word := range append([]any{fields["command"], fields["url"], fields["prompt"], fields["server"], fields["tool"]}, args...) {
		if text, ok := word.(string); ok {
			words = append(words, text)
		}
	}
	return strings.Join(words, " ")
}

func (h *Hook) text(field string) string { return h.Handler.Get(field).Str() }

func (h *Hook) asksModel() bool { return h.Type() == "prompt" || h.Type() == "agent" }

func (h *Hook) inBackground() bool {
	return h.Type() == "command" && (h.Handler.Get("async").IsTrue() || h.Handler.Get("asyncRewake").IsTrue())
}

func (h *Hook) shell() string {
	if h.Handler.Get("args") != nil {
		return ""
	}
	return cmp.Or(h.text("shell"), "bash")
}

// identity is the same for handlers of which only the last runs (hooks/duplicates).
func (h *Hook) identity() string {
	fields := []any{h.Handler.Document.Layer == settings.Managed, h.shell()}
	if d := h.Handler.Document; d.Kind != settings.SettingsKind {
		fields = append(fields, cmp.Or(d.Plugin.Root, d.Path), d.Kind.Markdown) // hook/same-in-each-kind
	}
	for _, name := range []string{"type", "if", "command", "args", "url", "prompt", "server", "tool", "input"} {
		fields = append(fields, h.Handler.Get(name).Plain())
	}
	return fmt.Sprintf("%#v", fields)
}

// hooksFor returns the handlers of an event that a call, as hooks see it, sets off.
func (s Session) hooksFor(event string, call permission.Call) []*Hook {
	return s.matchingHooks(event, call.Tool, func(condition string) (bool, bool) { return hook.Holds(condition, s.Policy, call) })
}

// HooksOn returns the handlers of an event that is about no call, and whose matchers see subject. One with an "if" never fires there.
func (s Session) HooksOn(event, subject string) []*Hook {
	return s.matchingHooks(event, subject, func(condition string) (bool, bool) { return condition == "", true })
}

func (s Session) matchingHooks(event, subject string, holdsIf func(condition string) (holds, decided bool)) []*Hook {
	var hooks []*Hook
	positions := map[string]int{}
	groups := slices.Clip(s.Snapshot.Lookup("hooks", event).Elements())
	for _, d := range s.hookFiles {
		for _, own := range settings.Events(d.Lookup("hooks")) {
			if own.Name == event {
				groups = append(groups, own.Elements()...)
			}
		}
	}
	for _, group := range groups {
		matches, matchDecided := hook.ParseMatcher(group.Get("matcher").Str(), schema.LookupEvent(event)).Matches(subject)
		if !matches && matchDecided {
			continue
		}
		for _, handler := range group.Get("hooks").Elements() {
			holds, decided := holdsIf(handler.Get("if").Str())
			if !holds && decided {
				continue
			}
			h := &Hook{Event: event, Handler: handler, Perhaps: !matches || !holds}
			if i, seen := positions[h.identity()]; seen {
				h.Perhaps = h.Perhaps && hooks[i].Perhaps
				hooks[i] = h
			} else {
				positions[h.identity()] = len(hooks)
				hooks = append(hooks, h)
			}
		}
	}
	return hooks
}
