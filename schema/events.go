package schema

import (
	_ "embed"
	"slices"
	"sync"
)

// An Event is a point in a session at which hooks run.
type Event struct {
	Name        string
	Description string
	// Matches is what a group's matcher is compared with, such as "tool name".
	// It is empty if the event ignores matchers.
	Matches string
	// Values are the known things to match; tool events use [Tools] if it is empty.
	Values []string
	// Open is set if Values can hold more than is listed, such as custom agents.
	Open bool
	// PipesOnly is set if a comma, space or hyphen makes a matcher a regular expression.
	PipesOnly bool
	// Blocks is what exit status 2 stops, such as "the tool call"; empty if nothing.
	Blocks string
	// Guard marks the events that decide whether a call runs.
	Guard bool
	// Types are the handler types that run; empty means all.
	Types []string
	// EnvFile is set if handlers receive CLAUDE_ENV_FILE.
	EnvFile bool
	// Input are the fields that a handler gets besides [CommonInput]; nil if they are not listed.
	Input []string
	// Answer are the members of hookSpecificOutput besides hookEventName; nil if they are not listed.
	Answer []string
	// Since is the first release that has the event, if the oldest does not.
	Since string
}

// CommonInput are the fields that any event's input may have.
var CommonInput = []string{
	"session_id", "transcript_path", "cwd", "hook_event_name", "prompt_id", "permission_mode", "effort", "model", "context_window", "agent_id", "agent_type",
}

//go:embed events.json
var eventsJSON string

var eventTable = sync.OnceValue(func() *table[Event] { return newTable[Event](eventsJSON) })

// EventNames returns the names of all hook events, related ones together. Callers must not change them.
func EventNames() []string { return eventTable().names }

// LookupEvent returns the hook event with exactly this name, or nil.
func LookupEvent(name string) *Event {
	return eventTable().lookup(name, func(name, text string) *Event { return decode(text, &Event{Name: name}) })
}

// In reports whether a release has the event, which may be nil.
func (e *Event) In(version string) bool { return e != nil && !Predates(version, e.Since) }

// AboutTool reports whether the event concerns one tool call. Only then does
// "if" work; elsewhere it silences its handler (hook/if/non-tool-events).
func (e *Event) AboutTool() bool { return e.Matches == "tool name" }

// Runs reports whether handlers of this type run on the event.
func (e *Event) Runs(handlerType string) bool {
	return len(e.Types) == 0 || slices.Contains(e.Types, handlerType)
}
