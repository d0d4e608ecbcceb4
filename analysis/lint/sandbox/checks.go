// Package sandbox checks the sandbox's entries and reach.
package sandbox

import "settings-ls/analysis/lint"

// Checks lists the family, in the order of a [lint.Suite].
var Checks = lint.Suite{
	sandboxPath,
	sandboxCommand,
	sandboxDomain,
	sandboxEscape,
	noSandbox,
	sandboxOff,
	sandboxGap,
}
