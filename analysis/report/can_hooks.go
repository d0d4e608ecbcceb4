package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/hook"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/project"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
)

// A CanHook is a hook that a call sets off.
type CanHook struct {
	Event string `json:"event"`
	Type  string `json:"type"`
	// Command is what the handler runs, requests or asks.
	Command string `json:"command"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	// Certain is false if the hook may not fire.
	Certain bool `json:"certain"`
	// Could lists the answers that would change something: allow, ask, deny and rewrite.
	Could []string `json:"could"`
	// Answer is null unless hooks were run. Rewrite is the call that the hook put in the place of the given one.
	Answer  *string `json:"answer"`
	Rewrite string  `json:"rewrite,omitempty"`
	// Summary says all that in words, and Message is the hook's own text.
	Summary string `json:"summary"`
	Message string `json:"message,omitempty"`
}

// maxHookMessage limits the characters that are shown of a hook's own text.
const maxHookMessage = 500

func newCanHooks(s *settings.Snapshot, call permission.Call, hooks []*project.Hook, showSecrets bool) []CanHook {
	entries := make([]CanHook, len(hooks))
	for i, h := range hooks {
		entry := CanHook{
			Event: h.Event, Type: h.Type(), Command: h.Action(showSecrets), File: h.Handler.Document.Path, Line: h.Handler.Node.Span.Line(),
			Certain: !h.Perhaps, Could: []string{},
		}
		for _, verdict := range h.Could {
			entry.Could = append(entry.Could, verdict.String())
		}
		if h.CouldRewrite {
			entry.Could = append(entry.Could, "rewrite")
		}
		if a := h.Answer; a != nil {
			entry.Answer, entry.Message = new(a.Verdict.String()), display.Shorten(a.Message, 100*maxHookMessage) // masking takes time
			if a.Remark == hook.NotRun {
				*entry.Answer = hook.Unknown.String()
			}
			rewrite := permission.Call{Tool: call.Tool, Input: a.Input}
			if entry.Rewrite = rewrite.String(); !showSecrets {
				mask := maskerOfEchoes(s, call, hooks)
				entry.Rewrite, entry.Message = mask(maskedCall(rewrite)), mask(entry.Message)
			}
			if entry.Message = display.Shorten(entry.Message, maxHookMessage); a.Input == nil {
				entry.Rewrite = ""
			}
		}
		entry.Summary = hookInWords(h, entry)
		entries[i] = entry
	}
	return entries
}

// maskerOfResult masks quotations from the call that was decided, which a hook may have written.
func maskerOfResult(s *settings.Snapshot, call permission.Call, r project.HookedResult) func(string) string {
	mask := secret.Masker(r.Call.Subject())
	if r.Call.Subject() == call.Subject() {
		return mask
	}
	echoes := maskerOfEchoes(s, call, r.Hooks)
	return func(text string) string { return echoes(mask(text)) }
}

// maskerOfEchoes masks what hooks print, which can repeat any credential that they were given without its name.
func maskerOfEchoes(s *settings.Snapshot, call permission.Call, hooks []*project.Hook) func(string) string {
	var values []string
	collect := func(name, text string) {
		for _, match := range secret.FindNamed(name, text) {
			values = append(values, text[match.Start:match.End])
		}
	}
	for _, h := range hooks {
		collect("", h.Action(true))
	}
	for _, variable := range s.Lookup("env").Members() {
		collect(variable.Name, variable.Text)
	}
	for name, value := range call.Input {
		text, _ := value.(string)
		collect(name, text)
	}
	hide := secret.Hider(values, secret.Redacted)
	return func(text string) string { return hide(secret.Mask(text)) }
}

// hookInWords continues a sentence that starts with the hook.
func hookInWords(h *project.Hook, entry CanHook) string {
	var clauses []string
	if h.Perhaps {
		clauses = append(clauses, "may not fire, as its matcher or `if` cannot be evaluated for this call")
	}
	switch a := h.Answer; {
	case len(entry.Could) == 0 && h.Type() == "command":
		clauses = append(clauses, remarkWords[hook.Background])
	case a == nil && len(entry.Could) == 0:
		clauses = append(clauses, "cannot change the decision")
	case a == nil:
		clauses = append(clauses, "could "+display.Join(entry.Could, "or"))
	default:
		clauses = append(clauses, strings.Replace(remarkWords[a.Remark], "%s", a.Detail, 1))
		if a.Remark != hook.NotRun && a.Remark != hook.Background {
			clauses = append(clauses, verdictWords[a.Verdict])
		}
		if entry.Rewrite != "" {
			clauses = append(clauses, "rewrites the call to "+display.Shorten(entry.Rewrite, maxHookMessage))
		}
	}
	if h.LeftChildren {
		clauses = append(clauses, "left processes running, which were stopped")
	}
	return strings.Join(slices.DeleteFunc(clauses, func(clause string) bool { return clause == "" }), "; ")
}

var verdictWords = map[hook.Verdict]string{
	hook.Silent: "gives no decision", hook.Allow: "allows", hook.Ask: "asks", hook.Deny: "denies", hook.Defer: "defers, which a terminal ignores",
}

// In remarkWords, %s stands for the detail.
var remarkWords = map[hook.Remark]string{
	hook.BadStatus:  "ends with status %s, where only 2 blocks",
	hook.BadField:   "prints JSON with a bad or missing `%s`, which voids all of it",
	hook.TimedOut:   "timed out, and was stopped",
	hook.NotStarted: "cannot start",
	hook.Flooded:    "flooded its output, and was stopped",
	hook.NotRun:     "was not run",
	hook.Blocked:    "ends with status 2",
	hook.Misplaced:  "answers in a form that this event does not read",
	hook.Background: "runs in the background, where it cannot change the call",
	hook.StopsTurn:  "stops Claude after the call, which `\"continue\": false` does not prevent",
}

// NoteStrays says so if the hooks left any processes outside their groups, where it is not known whose they are.
func (c *Can) NoteStrays(count int) {
	c.Notes.addIf(count > 0, "The hooks left processes running outside their process groups; settings-ls stopped %d.", count)
}

func (c *Can) hasUnrunHooks() bool {
	return slices.ContainsFunc(c.Results, func(r CanResult) bool {
		return slices.ContainsFunc(r.Hooks, func(h CanHook) bool { return h.Answer == nil && len(h.Could) > 0 })
	})
}

// hookLines returns the two or three lines of text for a hook. Those after the first are indented.
func (c *Can) hookLines(h CanHook) []string {
	lines := []string{fmt.Sprintf("%s hook at %s: %s", h.Event, placeIn(c.env, h.File, h.Line), cmp.Or(display.Shorten(h.Command, 100), `""`)), "  " + h.Summary}
	if h.Message != "" {
		lines = append(lines, "  message: "+h.Message)
	}
	return lines
}
