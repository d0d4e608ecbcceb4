// Package configuration checks settings-ls.jsonc and its expectations.
package configuration

import "settings-ls/analysis/lint"

// Checks lists the family, in the order of a [lint.Suite].
var Checks = lint.Suite{
	strayConfig,
	invalidConfig,
	failedExpectation,
	loosenedExpectation,
	unusedIgnore,
}
