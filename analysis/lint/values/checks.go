// Package values checks keys and values against the catalog and the other layers.
package values

import "settings-ls/analysis/lint"

// Checks lists the family, in the order of a [lint.Suite].
var Checks = lint.Suite{
	effortIgnored,
	invalidValue,
	invalidHook,
	skippedValue,
	replacedValue,
	duplicateKey,
	misspeltKey,
	misplacedKey,
	foreignKey,
	unknownKey,
	ignoredInLayer,
	modeIgnored,
	lockedOut,
	unusableModel,
	blockedByPolicy,
	deadPlugin,
	unknownName,
	ineffectiveValue,
	autoModeDefaults,
}

// LastChecks are about values that are sound, but lose or are on their way out. Any other finding comes first.
var LastChecks = lint.Suite{overriddenValue, deprecatedKey}
