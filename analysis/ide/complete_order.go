package ide

import (
	"cmp"
	"slices"

	"settings-ls/analysis/permission"
	"settings-ls/schema"
)

// choices returns a key's listed values or true and false. An editor takes the
// first on Enter, so that one lets Claude do no more than it does without the key.
func choices(key *schema.Key) []string {
	values := key.Choices()
	if len(values) == 0 && slices.Contains(key.Types, "boolean") {
		values = []string{"false", "true"}
	}
	order, usual := key.Safer.Order, "false"
	if text, ok := key.Default.(string); ok {
		usual = text
	} else if key.Default == true {
		usual = "true"
	}
	switch {
	case key.Path == agentModeKey:
		order = modesSafestFirst()
	case key.Safer.Kind == schema.Any && len(key.Enum) == 0:
		order = slices.DeleteFunc(slices.Clone(values), func(value string) bool { return value == usual }) // whoever adds a switch wants to flip it
	case key.Safer.Kind != schema.Any && order == nil:
		order = []string{usual}
	}
	rank := func(value string) uint { return uint(slices.Index(order, cmp.Or(key.ReadAs[value], value))) } // the unranked wrap round to last
	slices.SortStableFunc(values, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	return values
}

const (
	modeKey      = "permissions.defaultMode"
	agentModeKey = "permissionMode"
)

func modesSafestFirst() []string {
	return schema.Settings.Lookup("permissions", "defaultMode").Safer.Order
}

// choicesHere is choices, except that a mode is first the usual one, unless other files set a stricter one.
func (v completer) choicesHere(key *schema.Key) []string {
	values := choices(key)
	if key.Path != modeKey && key.Path != agentModeKey {
		return values
	}
	first := values[slices.IndexFunc(values, func(mode string) bool { return mode == permission.ModeDefault || mode == v.Snapshot.Mode })]
	return append([]string{first}, slices.DeleteFunc(values, func(mode string) bool { return mode == first })...)
}
