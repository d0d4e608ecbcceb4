// Package checks puts the families of checks together.
package checks

import (
	"slices"

	"settings-ls/analysis/lint/configuration"
	"settings-ls/analysis/lint/env"
	"settings-ls/analysis/lint/files"
	"settings-ls/analysis/lint/hooks"
	"settings-ls/analysis/lint/rules"
	"settings-ls/analysis/lint/sandbox"
	"settings-ls/analysis/lint/values"
)

// All lists every check.
var All = slices.Concat(files.Checks, values.Checks, rules.Checks, hooks.Checks, env.Checks, sandbox.Checks, values.LastChecks, configuration.Checks)
