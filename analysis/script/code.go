// Package script tells what a hook's code does, without running it: how it ends, what it
// prints and what it reads. Shell, Python and JavaScript all come out as the same steps.
package script

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"settings-ls/analysis/shell"
)

// Limits, beyond which nothing is said about code.
const (
	MaxSize  = 64 << 10
	maxDepth = 100
	maxWork  = 500_000 // words and tokens; a function's count at every call
	maxSteps = 1000
)

// Code is what is known about a command or a script.
type Code struct {
	Text string
	// Steps are in the order in which they run. A function's are there once for each call.
	Steps []*Step
	// Reads are the fields taken from the event on standard input.
	Reads []Read
	// Variables are the uses of environment variables that the code does not set itself.
	Variables []shell.VariableUse
	// Arguments are the uses of its own arguments.
	Arguments []shell.Excerpt
	// Downloads are the fetches whose result it runs. Only shell code is searched for them.
	Downloads []shell.Excerpt
	// ReadsInput is set if anything may read standard input.
	ReadsInput bool
	// Borrows is set if it loads other code, which may set any variable.
	Borrows bool
}

// A Kind is a sort of step.
type Kind uint8

// The kinds of step.
const (
	Exit   Kind = iota
	Return      // from a function
	Print
	Run    // of something else, whose standard output is the hook's
	Launch // of another Claude Code session, with the same settings
)

// UnknownStatus is the Status of an exit that computes it.
const UnknownStatus = -1

// A Step is one thing that code does.
type Step struct {
	shell.Excerpt
	Kind Kind
	// In is nil outside all branches.
	In     *Branch
	Status int
	// Swallowed marks an exit that ends only a subshell, whose failure || then hides.
	Swallowed bool
	// Stderr, Words and Answers belong to a print. Words are its constant text.
	Stderr bool
	Words  string
	// Answers are the JSON objects of which it prints one.
	Answers []Answer

	index int
	until int // for a return, the index of the first step after its function
}

// A Read takes a field from the event.
type Read struct {
	shell.Excerpt
	Path []string
	In   *Branch
	// Use is shared by reads that may stand in for each other: it is their variable, or their statement.
	Use string
}

// Parse analyses a script. interpreter is as in [shell.Script]. It returns nil
// for another language, and for text that is too large, too deep or malformed.
func Parse(name, interpreter, text string) *Code {
	if len(text) > MaxSize || strings.Contains(text, "\x00") {
		return nil
	}
	if first, _, _ := strings.Cut(text, "\n"); interpreter == "" && strings.HasPrefix(first, "#!") {
		interpreter = first
	} else if interpreter == "" && slices.Contains([]string{"", ".sh", ".bash"}, path.Ext(name)) {
		interpreter = "sh"
	}
	for _, word := range strings.Fields(strings.TrimPrefix(interpreter, "#!")) {
		switch cmp.Or(strings.TrimRight(path.Base(word), "0123456789."), word) {
		case "sh", "bash", "dash", "ksh", "zsh", "source", ".":
			return OfShell(text, shell.OutlineOf(text))
		case "python", "py", "uv":
			return ofProgram(text, true, new(int))
		case "node", "bun", "deno", "tsx", "ts-node":
			return ofProgram(text, false, new(int))
		}
	}
	return nil
}

// startsSession reports whether the words after "claude" start a session that loads the usual hooks.
func startsSession(words string) bool {
	fields := strings.FieldsFunc(words, func(c rune) bool { return strings.ContainsRune(" \t\n\"'`,[]()=", c) })
	has := func(flags ...string) bool {
		return slices.ContainsFunc(fields, func(field string) bool { return slices.Contains(flags, field) })
	}
	return has("-p", "--print") && !has("--bare", "--safe-mode", "--settings", "--setting-sources", "env", "env:", "cwd", "cwd:")
}

// ContainsAny reports whether a text holds one of the parts.
func ContainsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
