// Package env checks environment variables.
package env

import "settings-ls/analysis/lint"

// Checks lists the family, in the order of a [lint.Suite].
var Checks = lint.Suite{
	settingInEnv,
	variableIgnored,
	unknownVariable,
	envNotExpanded,
	serverNotExpanded,
	envValue,
	colorVariable,
}
