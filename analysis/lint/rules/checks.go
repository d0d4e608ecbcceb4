// Package rules checks permission rules, additional directories and the mode.
package rules

import "settings-ls/analysis/lint"

// Checks lists the family, in the order of a [lint.Suite].
var Checks = lint.Suite{
	skippedRule,
	unknownTool,
	ignoredSpecifier,
	agentTools,
	deadCommand,
	deadPath,
	otherSystemRule,
	deadName,
	misanchoredPath,
	idleException,
	undercutDeny,
	shadowedRule,
	protectedPath,
	redundantRule,
	oneShellRule,
	bareBash,
	unapprovableCommand,
	leakyRestriction,
	flagBypass,
	narrowRule,
	secretUpload,
	arbitraryCode,
	broadWildcard,
	oneOffApproval,
	deadDirectory,
	unsandboxedBypass,
}
