package schema

import "slices"

// A Holding says what a value is, beyond its JSON type. Checks, completion and
// diff find values by it, so that they need not name keys.
type Holding string

// The holdings.
const (
	HoldsRule      Holding = "rule"      // a permission rule
	HoldsHooks     Holding = "hooks"     // events, each with its groups of handlers
	HoldsMatcher   Holding = "matcher"   // what selects a group of hooks
	HoldsVariables Holding = "variables" // environment variables by name
	HoldsCommand   Holding = "command"   // a command line, or one of its arguments
	HoldsHelper    Holding = "helper"    // a command line that no POSIX shell reads on Windows
	HoldsProgram   Holding = "program"   // a server's program or one of its arguments: no shell, but ${VAR} is expanded
	HoldsPath      Holding = "path"
	HoldsDomain    Holding = "domain"
	HoldsVersion   Holding = "version" // a release of Claude Code

	// These are names of things that are defined elsewhere.

	HoldsAgent    Holding = "agent"
	HoldsModel    Holding = "model"
	HoldsServer   Holding = "server"
	HoldsSkill    Holding = "skill"
	HoldsStyle    Holding = "style"
	HoldsTool     Holding = "tool" // a whole tool, even if it is written like a rule
	HoldsVariable Holding = "variable"
)

// Contains reports whether k, or a key below it, has one of the holdings. What
// is inside hooks does not count: it means something only with its handler.
func (k *Key) Contains(holdings ...Holding) bool {
	return k != nil && slices.ContainsFunc(holdings, func(h Holding) bool { return slices.Contains(k.contained, h) })
}

// IsEntryOf reports whether k is a member of a map that has the holding, such as one variable.
func (k *Key) IsEntryOf(h Holding) bool { return k != nil && k.Parent != nil && k.Parent.Holds == h }

// noteHolding tells k and the keys above it what k holds.
func (k *Key) noteHolding() {
	for above := k; k.Holds != "" && above != nil && (above == k || above.Holds != HoldsHooks); above = above.Parent {
		if !above.Contains(k.Holds) {
			above.contained = append(above.contained, k.Holds)
		}
	}
}
