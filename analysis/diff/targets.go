package diff

import (
	"slices"

	"settings-ls/analysis/settings"
	"settings-ls/analysis/source"
	"settings-ls/analysis/target"
)

// CompareOnTargets is CompareLayers, with what loosens only on one of the other targets.
func CompareOnTargets(before, after *settings.Snapshot, others []target.Target, showSecrets bool) []Change {
	changes := CompareLayers(before, after, showSecrets)
	reported := map[source.Span]bool{}
	for i, other := range others {
		if slices.Index(others, other) < i {
			continue
		}
		for _, change := range changes {
			reported[change.Span] = reported[change.Span] || change.Direction == Looser
		}
		for _, change := range CompareLayers(before.On(other), after.On(other), showSecrets) {
			if change.Direction == Looser && !reported[change.Span] {
				change.words = "with Claude Code " + other.Version + " on " + other.OS.Name() + ", " + change.words
				changes = append(changes, change)
			}
		}
	}
	return changes
}
