package hook

import (
	"time"

	"settings-ls/analysis/target"
)

// A Process is a command hook, ready to start.
type Process struct {
	// Label names it for the user, without credentials.
	Label string
	// Shell is "bash" or "powershell", which is given Command; with "", Command is a program that is given Args.
	Shell   string
	Command string
	Args    []string
	OS      target.OS
	Dir     string
	// Env has the NAME=VALUE entries that go on top of the inherited ones. The last of a name wins.
	Env     []string
	Stdin   []byte
	Timeout time.Duration
}

// A Runner runs a process to its end. It is called for all hooks of an event at once.
type Runner func(Process) Outcome

// An Outcome is how a process ended.
type Outcome struct {
	// Mishap is zero if it ended by itself. Otherwise Stderr may say more.
	Mishap         Remark
	Status         int
	Stdout, Stderr string
	// LeftChildren is set if processes that it started outlived it, and were stopped.
	LeftChildren bool
}
