// Package device reads the policy that device management delivers, out of the files that it is
// exported to. It gives the JSON that Claude Code would receive, laid out so that each value
// is on the line where the export has it.
package device

import (
	"path"
	"strings"
)

// Where the systems keep Claude Code's policy.
const (
	Domain      = "com.anthropic.claudecode"
	RegistryKey = `SOFTWARE\Policies\ClaudeCode`
	ValueName   = "Settings"
)

// A Policy is the settings in an export.
type Policy struct {
	JSON string
	// OfUser is set if they are for the user's part of the registry, not the machine's.
	OfUser bool
}

// An Error says why an export gives no policy.
type Error string

func (e Error) Error() string { return string(e) }

var readers = map[string]func(text string) (Policy, error){".plist": readPropertyList, ".mobileconfig": readPropertyList, ".reg": readRegistryFile}

// IsExport reports whether a file's name is that of an export.
func IsExport(name string) bool { return readers[suffix(name)] != nil }

// Read returns the policy in the text of the export with this name. Its error is an Error.
func Read(name, text string) (Policy, error) { return readers[suffix(name)](text) }

func suffix(name string) string { return strings.ToLower(path.Ext(name)) }

// A place is a line and a column in bytes, both from 0.
type place struct{ line, column int }

// A layout is a text that is written from place to place.
type layout struct {
	strings.Builder
	at place
}

// put writes a text of one line at a place, or at the end if that has been passed.
func (l *layout) put(at place, text string) {
	if at.line > l.at.line {
		l.WriteString(strings.Repeat("\n", at.line-l.at.line))
		l.at = place{at.line, 0}
	}
	if at.line == l.at.line && at.column > l.at.column {
		text = strings.Repeat(" ", at.column-l.at.column) + text
	}
	l.WriteString(text)
	l.at.column += len(text)
}
