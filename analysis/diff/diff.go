// Package diff compares two snapshots by what Claude Code would do with them.
// A change that cannot be shown harmless is listed.
package diff

import (
	"fmt"
	"slices"
	"strings"

	"settings-ls/analysis/display"
	"settings-ls/analysis/jsonc"
	"settings-ls/analysis/permission"
	"settings-ls/analysis/secret"
	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
)

// A Direction says whether a change lets the agent do more.
type Direction uint8

// The directions, in the order of a report.
const (
	Looser  Direction = iota // it does, or it may
	Neutral                  // it has an effect, but not on what is permitted
	Tighter
)

func (d Direction) String() string { return [...]string{"looser", "changed", "tighter"}[d] }

// A Loss is what a change takes away from those who relied on the old files.
type Loss uint8

// The losses.
const (
	NoLoss         Loss = iota
	LostGrant           // something that was allowed or that ran no longer does
	LostProtection      // a restriction that worked is gone, or may reach less
)

// A Verdict sums up a list of changes. Only NoLooser passes a gate.
type Verdict string

// The verdicts.
const (
	NoLooser    Verdict = "no looser"
	CannotShow  Verdict = "cannot show"
	ShownLooser Verdict = "looser"
)

// VerdictOf returns the gravest verdict of any of the changes.
func VerdictOf(changes []Change) Verdict {
	verdict := NoLooser
	for _, change := range changes {
		if change.Direction == Looser && !change.Unproven {
			return ShownLooser
		} else if change.Direction == Looser {
			verdict = CannotShow
		}
	}
	return verdict
}

// A Change is one difference in effect. Its texts are masked unless secrets were asked for.
type Change struct {
	Direction Direction
	// Unproven is set if the change counts as Looser only because it cannot be shown harmless.
	Unproven bool
	Loss     Loss
	// Kind is "file", "mode", "call", "rule", "tool", "hook", "command", "script", "server", "setting" or "config".
	Kind string
	// Call is the example that the engine has verified, if Kind is "call".
	Call string
	// Before and After are the call's decisions, or else the values; "" stands for none.
	Before, After string
	// Span is the cause, which is in the old text if Removed is set.
	Span    source.Span
	Removed bool

	// words has a %s for each piece of the user's text in quoted.
	words  string
	quoted []string
}

// Describe returns the change as a sentence, with quote applied to the user's text.
func (c Change) Describe(quote func(string) string) string {
	args := make([]any, len(c.quoted))
	for i, text := range c.quoted {
		args[i] = quote(display.Printable(text))
	}
	return fmt.Sprintf(c.words, args...)
}

// prefix says whose change it is, as in: skill `deploy`.
func (c *Change) prefix(noun, name string) {
	c.words, c.quoted = noun+" %s: "+c.words, append([]string{name}, c.quoted...)
}

type comparison struct {
	before, after *settings.Snapshot
	showSecrets   bool
	// wantsExamples is set for a report; a gate needs only to know.
	wantsExamples bool
	// removed and added are the rules that only one side has.
	removed, added []*permission.Rule
	changes        []Change
	// shown holds the calls that are given as examples already.
	shown map[string]bool
}

func newComparison(before, after *settings.Snapshot) *comparison {
	return &comparison{before: before, after: after, shown: map[string]bool{}}
}

func newReport(before, after *settings.Snapshot, showSecrets bool) *comparison {
	c := newComparison(before, after)
	c.showSecrets, c.wantsExamples = showSecrets, true
	return c
}

// Compare lists what differs in effect between two snapshots of one project.
func Compare(before, after *settings.Snapshot, showSecrets bool) []Change {
	c := newReport(before, after, showSecrets)
	c.all()
	return c.changes
}

func (c *comparison) all() {
	c.files()
	c.mode()
	c.sandboxApproval()
	c.rules()
	c.hooks()
	c.members(nil, c.before.Merged, c.after.Merged)
}

// CompareLayers compares each layer by itself, so that the answer holds for
// people whose other layers differ: no layer makes up for what another loses.
func CompareLayers(before, after *settings.Snapshot, showSecrets bool) []Change {
	var layers [][]Change
	for layer := settings.User; layer <= settings.Managed; layer++ {
		own := func(d *settings.Document) bool { return d.Layer == layer }
		if slices.ContainsFunc(before.Documents, own) || slices.ContainsFunc(after.Documents, own) {
			layers = append(layers, Compare(before.Only(own), after.Only(own), showSecrets))
		}
	}
	if len(layers) == 1 {
		return layers[0]
	}
	changes := slices.Concat(layers...)
	// One layer's ask rule can come before another's deny rule.
	together, reported := newReport(before, after, showSecrets), map[source.Span]bool{}
	for _, change := range changes {
		reported[change.Span] = reported[change.Span] || change.Direction == Looser
	}
	together.rules()
	return append(changes, slices.DeleteFunc(together.changes, func(c Change) bool { return c.Direction != Looser || reported[c.Span] })...)
}

// InOrder returns each change once, loosening first. A policy's change shows in every project under it.
func InOrder(changes []Change) []Change {
	type sentence struct{ path, words, quoted string }
	ordered, seen := make([]Change, 0, len(changes)), make(map[sentence]struct{}, len(changes))
	for direction := Looser; direction <= Tighter; direction++ {
		for i := range changes {
			change := &changes[i]
			if change.Direction != direction {
				continue
			}
			seen[sentence{change.Span.File.Path, change.words, strings.Join(change.quoted, "\x00")}] = struct{}{}
			if len(seen) > len(ordered) {
				ordered = append(ordered, *change)
			}
		}
	}
	return ordered
}

func (c *comparison) add(change Change, words string, quoted ...string) {
	change.words, change.quoted = words, quoted
	c.changes = append(c.changes, change)
}

func (c *comparison) mask(text string) string {
	if c.showSecrets {
		return text
	}
	return secret.Mask(text)
}

// maskFrom masks text that is derived from whole.
func (c *comparison) maskFrom(whole, text string) string {
	if c.showSecrets {
		return text
	}
	return secret.Masker(whole)(text)
}

// show writes a value, masked as it stands in its file.
func (c *comparison) show(v *settings.Value) string {
	value := v.Plain()
	if !c.showSecrets {
		value = secret.MaskAt(v.Node, value)
	}
	if text, ok := value.(string); ok && text != "" {
		return text
	}
	return jsonc.Marshal(value)
}

func (c *comparison) files() {
	for _, d := range c.after.Documents {
		change := Change{Kind: "file", Span: d.File.Span(0, 0), Before: "absent", After: stateOf(c.after, d)}
		if old := c.before.Document(d.Path); old != nil {
			change.Before = stateOf(c.before, old)
		}
		switch loaded := settings.Loaded.String(); {
		case change.Before == change.After, change.Before == "absent" && change.After == loaded:
		case change.After == refused:
			c.add(change, "Claude Code now refuses to start; `settings-ls check` says why")
		case change.After != loaded:
			c.add(change, "the file stops loading: Claude Code ignores all of it; `settings-ls check` says why")
		default:
			change.Direction = Neutral
			c.add(change, "the file starts loading")
		}
	}
}

const refused = "refused"

func stateOf(s *settings.Snapshot, d *settings.Document) string {
	if s.StopsStart(d) {
		return refused
	}
	return d.State.String()
}
