// Package hooks checks hooks, and every command that Claude Code runs.
package hooks

import "settings-ls/analysis/lint"

// Checks lists the family, in the order of a [lint.Suite].
var Checks = lint.Suite{
	ifOnGroup,
	deadMatcher,
	ignoredMatcher,
	deadIf,
	oneShellHook,
	narrowIf,
	hookTypeUnsupported,
	hookFieldIgnored,
	millisecondsForSeconds,
	httpHookRestricted,
	commandSyntax,
	idleCommand,
	pluginVariable,
	commandNotExpanded,
	commandBackslashes,
	redirectToNul,
	personalPath,
	assumedVariable,
	unsetVariable,
	missingScript,
	scriptCannotRun,
	relativeScript,
	downloadedCode,
	hookDoesNotBlock,
	hookAnswerIgnored,
	hookReasonLost,
	hookInputField,
	hookApprovesRest,
	stopHookLoops,
	hookStartsClaude,
	worktreePathMissing,
	commandNeedsBash,
	unquotedPath,
}
