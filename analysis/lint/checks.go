package lint

// Checks lists every check. A graver or more exact one comes before those that could report the same span.
func Checks() []*Check { return checks }

var checks []*Check

// The list is filled in init because the configuration's checks refer to it.
func init() {
	checks = []*Check{
		// Files.
		invalidJSON,
		unreadableFile,
		exposedSecret,
		localFileShared,
		misplacedFile,

		// Values and keys.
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
		deadPlugin,
		ineffectiveValue,
		autoModeDefaults,

		// Permission rules.
		skippedRule,
		unknownTool,
		ignoredSpecifier,
		deadCommand,
		deadPath,
		deadName,
		misanchoredPath,
		idleException,
		undercutDeny,
		shadowedRule,
		protectedPath,
		redundantRule,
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

		// Hooks and commands.
		ifOnGroup,
		deadMatcher,
		ignoredMatcher,
		deadIf,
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
		personalPath,
		assumedVariable,
		unsetVariable,
		missingScript,
		scriptCannotRun,
		relativeScript,
		hookDoesNotBlock,
		hookReasonLost,
		hookInputField,
		commandNeedsBash,
		unquotedPath,

		// The environment and the sandbox.
		settingInEnv,
		variableIgnored,
		unknownVariable,
		envNotExpanded,
		envValue,
		colorVariable,
		sandboxPath,
		sandboxCommand,
		sandboxDomain,
		sandboxOff,
		sandboxGap,

		// Values that are sound, but lose or are on their way out.
		overriddenValue,
		deprecatedKey,

		// settings-ls.jsonc.
		strayConfig,
		invalidConfig,
		failedExpectation,
		loosenedExpectation,
		unusedIgnore,
	}
}
