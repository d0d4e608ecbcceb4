// Package files checks a file as a whole: its syntax, encoding, place and credentials.
package files

import "settings-ls/analysis/lint"

// Checks lists the family, in the order of a [lint.Suite].
var Checks = lint.Suite{
	invalidJSON,
	invalidFrontMatter,
	unreadableFile,
	exposedSecret,
	localFileShared,
	misplacedFile,
	neverLoads,
}
