package settings

import (
	"cmp"
	"fmt"
	"slices"

	"settings-ls/analysis/jsonc"
)

// A Status says whether a value in a file is in force, and if not, why.
type Status struct {
	Reason Reason
	// Node is the value that the reason is about: the one asked for, or one around it.
	Node *jsonc.Node
	// By is the value that wins, locks or blocks, where there is one, and ByLayer its layer.
	By      *jsonc.Node
	ByLayer Layer

	version string // the release that lacks an UnknownKey
}

// A Reason is why a value has no effect.
type Reason uint8

// The reasons. Those up to Withheld follow from the file alone.
const (
	InForce        Reason = iota
	FileDropped           // Claude Code ignores the whole file
	FileReplaced          // CLAUDE_CONFIG_DIR selects another user file
	Invalid               // a Fault, or a rule that is skipped
	ReadAsAbsent          // null
	UnknownKey            // not in the catalog
	Duplicate             // By has the same name, later in the object
	AliasBesideKey        // By is the key that this one is an alias of
	WrongLayer            // the key or variable is not read from this layer, ByLayer
	NotInPlugin           // the field is not read from a plugin's file
	Outranked             // managed settings from another source win
	Withheld              // a grant, lost with the restriction By
	Overridden            // By wins: it is higher, or more specific
	Stricter              // By wins, although it is lower
	Locked                // By switches this layer's rules, hooks or lists off
	LeftToManaged         // only managed settings may set the key once they hold anything, such as By
	ModeUntrusted         // auto or bypassPermissions in a project or local file
	ModeBlocked           // By disables the mode, or names a model that lacks it
	ModeNotInAgent        // bypassPermissions in an agent's file
	EffortIgnored         // the model, named by By if at all, does not read this effort level
)

// InForce reports whether the value has effect.
func (s Status) InForce() bool { return s.Reason == InForce }

// String says why the value has no effect. It quotes nothing but the names of
// known keys, and leaves it to the caller to say where By is.
func (s Status) String() string {
	switch s.Reason {
	case FileDropped:
		return "Claude Code ignores this whole file"
	case FileReplaced:
		return "CLAUDE_CONFIG_DIR selects another user file"
	case Invalid:
		return "not valid, so Claude Code skips it"
	case ReadAsAbsent:
		return "null is read as if the key were absent"
	case UnknownKey:
		return "not a key that Claude Code " + s.version + " reads here"
	case Duplicate:
		return "replaced by a later key of the same name"
	case AliasBesideKey:
		return "skipped because the file also has " + s.By.Name()
	case WrongLayer:
		return fmt.Sprintf("not read from %s settings", s.ByLayer)
	case NotInPlugin:
		return "not read from a plugin"
	case Outranked:
		return "managed settings from a higher source replace these"
	case Withheld:
		return "withheld because " + s.By.DottedPath() + " cannot be read"
	case Overridden:
		if s.By.Name() != s.Node.Name() {
			return fmt.Sprintf("overridden by %s in %s settings", s.By.Name(), s.ByLayer)
		}
		return fmt.Sprintf("overridden by %s settings", s.ByLayer)
	case Stricter:
		return fmt.Sprintf("the stricter value in %s settings wins", s.ByLayer)
	case Locked, ModeBlocked:
		return fmt.Sprintf("switched off by %s in %s settings", s.By.Name(), s.ByLayer)
	case LeftToManaged:
		return "read only from managed settings, once there are any"
	case ModeUntrusted:
		return "project and local settings cannot choose " + s.Node.Text + " mode"
	case ModeNotInAgent:
		return "an agent cannot choose " + s.Node.Text + " mode"
	case EffortIgnored:
		return "the model in use does not read it"
	}
	return "in force"
}

// statuses are the values that have no effect, each with its first reason.
type statuses map[*jsonc.Node]Status

func (s statuses) add(status Status) {
	if _, known := s[status.Node]; !known {
		s[status.Node] = status
	}
}

// followWinners makes each value that is overridden name the one that wins in the end, not the next that loses too.
func (s statuses) followWinners() {
	for node, status := range s {
		for range len(s) {
			next := s[status.By]
			if status.Reason != Overridden || next.Reason != Overridden && next.Reason != Stricter || next.By == node {
				break
			}
			status.By, status.ByLayer = next.By, next.ByLayer
		}
		s[node] = status
	}
}

// StatusOf says whether a value or member name in one of the documents is in
// force. Of several reasons it gives the one about the outermost value.
func (s *Snapshot) StatusOf(node *jsonc.Node) Status {
	d := s.DocumentOf(node)
	switch {
	case d == nil || d == s.assumed:
	case d.State == Dropped && !d.keepsDespiteFaults(node):
		return Status{Reason: FileDropped, Node: d.Root()}
	case d.State == Replaced:
		return Status{Reason: FileReplaced, Node: d.Root()}
	}
	var status Status
	for ; d != nil && node != nil; node = node.Parent {
		status = cmp.Or(d.ignored[node], s.ignored[node], s.neighbourLock(d, node), status)
	}
	return status
}

// Ignored returns the outermost values of a document that have no effect, in
// the order of the text. It returns nothing for a file that does not load.
func (s *Snapshot) Ignored(d *Document) []Status {
	var ignored []Status
	for _, set := range []statuses{d.ignored, s.ignored} {
		for node, status := range set {
			if node.Span.File == d.File && s.StatusOf(node) == status {
				ignored = append(ignored, status)
			}
		}
	}
	slices.SortFunc(ignored, func(a, b Status) int { return a.Node.Span.Start - b.Node.Span.Start })
	return ignored
}

// ignore notes that value has no effect because of another, unless a reason is known. Both may be nil.
func (s *Snapshot) ignore(value *Value, reason Reason, by *Value) {
	if value == nil {
		return
	}
	status := Status{Reason: reason, Node: value.Node}
	if by != nil {
		status.By, status.ByLayer = by.Node, by.Document.Layer
	}
	s.ignored.add(status)
}

// overrule is ignore for a reason that comes before losing the merge.
func (s *Snapshot) overrule(value *Value, reason Reason, by *Value) {
	if value != nil {
		delete(s.ignored, value.Node)
	}
	s.ignore(value, reason, by)
}
